package wire

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func TestPathsKeepSlashesWhereServersWantThem(t *testing.T) {
	const kept, escaped = "/x/a/b%20c", "/x/a%2Fb%20c"
	path := func(template, parameter, target string) scene {
		return scene{route: "GET " + template, op: params("in: path, " + parameter), args: `{"p":"a/b c"}`, target: target}
	}
	matching := func(pattern, target string) scene {
		return path("/x/{p}", "name: p, schema: {type: string, pattern: '"+pattern+"'}", target)
	}
	optional := func(route, args, target string) scene {
		return scene{route: route, op: params("name: p, in: path, required: false"), args: args, target: target}
	}
	playWithMock(t, map[string]scene{
		"format":         path("/x/{p}", "name: p, schema: {type: string, format: path}", kept),
		"Gin":            path("/x/*p", "name: p", kept),
		"Go":             path("/x/{p...}", "name: p", kept),
		"ASP.NET":        path("/x/{**p}", "name: p", kept),
		"Express":        path("/x/:p*", "name: p", kept),
		"RFC 6570":       path("/x{/p*}", "name: p", kept),
		"one segment":    path("/x{/p}", "name: p", escaped),
		"named *":        path("/x/{p}", "name: '*'", kept),
		"written *":      {route: "GET /x/*", op: params("name: '*', in: path"), args: `{"arg":"a/b c"}`, target: kept},
		"a list":         {route: "GET /x{/p*}", op: params("name: p, in: path, schema: {type: array}"), args: `{"p":["a","b/c"]}`, target: "/x/a/b%2Fc"},
		"resource name":  matching(`^a/[^/]+$`, kept),
		"escaped in it":  matching(`(a|z)\/[^\/]+`, kept),
		"anything":       matching(`^.*$`, escaped),
		"a prefix":       matching(`^a/.+$`, escaped),
		"an ARN":         matching(`^(arn:aws:)?a/[^/]+$`, escaped),
		"left out":       optional("GET /x/{p}", "", "/x"),
		"with its slash": optional("GET /x/{p}/", "", "/x/"),
		"as a router's":  path("/x/{p?}", "name: p, required: true", "/x").given(""),
		"not empty":      optional("GET /x/{p}", `{"p":""}`, "").refusing("cannot be empty"),
		"not in a write": optional("DELETE /x/{p}", "", "").refusing("p: is required"),
		"not the last":   optional("GET /x/{p}/y", "", "").refusing("p: is required"),
		"WebDAV":         {route: "MOVE /x"},
	})
}

func (s scene) given(args string) scene {
	s.args = args
	return s
}

const branches = `openapi: 3.1.0
paths:
  /b: {get: {operationId: list, x-mcp: {hide: true}}}
  /b/{name}:
    parameters: [{name: name, in: path, required: false, schema: {format: path}}]
    get: {operationId: get}
    delete: {operationId: remove}
  /b/{name}/lock:
    parameters: [{name: name, in: path, schema: {format: path}}]
    get: {operationId: get_lock}
    delete: {operationId: unlock}
  /b/{name}/keys/{key}: {delete: {operationId: hidden, x-mcp: {hide: true}}}
  /b/{name}/hooks: {delete: {operationId: removed}}
  /b/{name}/copy: {post: {operationId: copy}}
  /n/{id}: {get: {operationId: by_number, parameters: [{name: id, in: path, schema: {type: integer}}]}}
  /n/all: {get: {operationId: all, x-mcp: {hide: true}}}
  /v1/{book}: {get: {operationId: book, parameters: [{name: book, in: path, schema: {pattern: 'shelves/[^/]+/books/[^/]+'}}]}}
  /v1/{shelf}: {get: {operationId: shelf, parameters: [{name: shelf, in: path, schema: {pattern: '^shelves/[^/]+$'}}]}}
`

func TestAPathValueNeverLandsOnAnotherRoute(t *testing.T) {
	overlay := filepath.Join(t.TempDir(), "overlay.yaml")
	const actions = `{overlay: 1.0.0, actions: [{target: "$.paths['/b/{name}/hooks']", remove: true}, {target: $, update: {x-mcp: {unchecked: true}}}]}`
	equal(t, "error", os.WriteFile(overlay, []byte(actions), 0o600), nil)
	cat := must(openapi.Load(t.Context(), catalog.Source{Document: []byte(branches), Overlays: []string{overlay}}))
	a := newAPI(t)
	c := connect(t, cat, bridge.Options{BaseURL: a.URL, Filter: catalog.Filter{Exclude: list{"unlock"}}})
	const unserved = "which is not served here"
	for _, refused := range [][3]string{
		{"get", `{"name":"main/lock"}`, "a call of get_lock"},
		{"get", `{"name":"a/b//LOCK/"}`, "a call of get_lock"},
		{"get", `{}`, unserved},
		{"remove", `{"name":"main/lock"}`, unserved},
		{"remove", `{"name":"main/lock","_unchecked":true}`, unserved},
		{"remove", `{"name":"main/keys/7"}`, unserved},
		{"remove", `{"name":"main/hooks"}`, unserved},
		{"by_number", `{"id":"all","_unchecked":true}`, unserved},
		{"book", `{"book":"shelves/1","_unchecked":true}`, "a call of shelf"},
	} {
		scene{refused: refused[2]}.checkResult(t, c.callTool(refused[0], refused[1]))
	}
	equal(t, "requests", len(a.requests()), 0)
	for _, sent := range [][3]string{
		{"get", `{"name":"fix/locks"}`, "/b/fix/locks"},
		{"get", `{"name":"fix/copy"}`, "/b/fix/copy"},
		{"get_lock", `{"name":"fix/lock"}`, "/b/fix/lock/lock"},
		{"book", `{"book":"shelves/1/books/2"}`, "/v1/shelves/1/books/2"},
		{"shelf", `{"shelf":"shelves/1"}`, "/v1/shelves/1"},
	} {
		scene{}.checkResult(t, c.callTool(sent[0], sent[1]))
		equal(t, "target", a.last().RequestURI, sent[2])
	}
}

func TestA404NamesAMissingBasePath(t *testing.T) {
	const advice = "lacks the document's base path, /api/v1."
	missing := reply(404, "text/plain", "no")
	at := func(base string) scene {
		return scene{root: "servers: [{url: 'https://example.com/api/v1/'}]", base: base, api: answers{missing}, fails: "HTTP 404", omits: list{advice}}
	}
	lacking := at("")
	lacking.says, lacking.omits = list{advice, "HINT: base URL"}, nil
	play(t, map[string]scene{"lacking": lacking, "present": at("/api/v1"), "behind a proxy": at("/git/api/v1/")})

	proven := at("/mounted")
	proven.api = answers{done, missing}
	_, c := proven.start(t)
	c.call("")
	proven.checkResult(t, c.call(""))
}

func TestANameThatEndsInAHashFindsItsOperation(t *testing.T) {
	const long = "readCertificatesV1beta1CertificateSigningRequest"
	const paths = "openapi: 3.1.0\npaths: {/a: {get: {operationId: " + long + "Status}}, /b: {get: {operationId: " + long + "Approval}}}\n"
	tools := load(t, paths).Tools
	first, second := "v1beta1_status_"+tools[0].Hash, "v1beta1_approval_"+tools[1].Hash
	cat := load(t, paths+"x-mcp: {compounds: {op: {parts: {a: {tool: "+first+"}}}}}")
	for _, mode := range []bridge.Mode{bridge.Tools, bridge.Search} {
		a := newAPI(t)
		c := connect(t, cat, bridge.Options{BaseURL: a.URL, Mode: mode, Filter: catalog.Filter{Exclude: list{second}}})
		scene{}.checkResult(t, c.call(""))
		if mode == bridge.Tools {
			scene{}.checkResult(t, c.callTool(first, ""))
		} else {
			scene{}.checkResult(t, c.callTool("call_read", `{"name":"`+first+`"}`))
			scene{refused: "there is no tool"}.checkResult(t, c.callTool("call_read", `{"name":"`+second+`"}`))
		}
		equal(t, "requests", len(a.requests()), 2)
		equal(t, "target", a.last().RequestURI, "/a")
	}
}

func TestA404NamesAPathValueThatWasAlreadyEncoded(t *testing.T) {
	advice := list{"page looks percent-encoded; pass it unencoded"}
	answered := func(status int, page string, says, omits list) scene {
		return scene{route: "GET /wiki/{page}", args: `{"page":"` + page + `"}`, api: answers{reply(status, "", "")}, fails: "HTTP 4", says: says, omits: omits}
	}
	play(t, map[string]scene{
		"encoded":       answered(404, "Ops%2FRun-book", advice, nil),
		"plain":         answered(404, "Ops/Run-book", nil, advice),
		"a percentage":  answered(404, "100% sure", nil, advice),
		"another error": answered(403, "Ops%2FRun-book", nil, advice),
	})
}
