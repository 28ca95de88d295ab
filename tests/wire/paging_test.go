package wire

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var (
	byPage   = params("name: page, in: query, schema: {type: integer, default: 1}", "name: limit, in: query, schema: {type: integer}", "name: q, in: query")
	byCursor = params("name: cursor, in: query, schema: {type: string}")
	pageTwo  = `Link: </x?page=2&q=a>; rel="next"`
)

func TestAReadWithMorePagesSaysSo(t *testing.T) {
	keyed := "security: [{k: []}]\ncomponents: {securitySchemes: {k: {type: apiKey, in: query, name: next_sesame}}}"
	withKey := bridge.Options{Credentials: bridge.Credentials{Key: "open-sesame-1234"}}
	play(t, map[string]scene{
		"a link":   {op: byPage, args: `{"q":"a"}`, api: ok(jsonType, "[1]", pageTwo), says: list{`Next page: call again with the same arguments plus {"page":2}`}, omits: list{"/x?"}},
		"a total":  {op: byPage, api: ok(jsonType, "[1]", "X-Total-Count: 2"), says: list{`Next page: call again with the same arguments plus {"page":2}`}},
		"a header": {op: byCursor, api: ok(jsonType, "[1]", "X-Next-Cursor: a"), says: list{`{"cursor":"a"}`}, omits: list{"X-Next-Cursor"}},
		"a text":   {op: byPage, api: ok("text/csv", "a,b", pageTwo), says: list{`{"page":2}`}},
		"a cursor that _fields drops": {
			op: byCursor, args: `{"_fields":"items"}`, api: ok(jsonType, `{"items":[1],"next_cursor":9007199254740993}`),
			text: `{"items":[1]}`, says: list{`{"cursor":"9007199254740993"}`},
		},
		"a full page":      {op: byPage, args: `{"limit":2,"page":4}`, api: ok(jsonType, "[1,2]"), says: list{`Next page, if any: call again with the same arguments plus {"page":5}`}},
		"after an _offset": {op: byPage, args: `{"_offset":1}`, api: ok(jsonType, "[1,2]", pageTwo), says: list{`{"page":2,"_offset":0}`}},
		"an unknown first page": {
			op: params("name: page, in: query"), api: ok(jsonType, `{"items":[1],"has_more":true}`), says: list{`{"page":2} (1 if pages count from 0)`},
		},
		"unclear items": {op: byCursor, api: ok(jsonType, `{"a":[1],"b":[2],"next_cursor":"c"}`), says: list{`{"cursor":"c"}`}},
		"a read-only POST": {
			route: "POST /x", op: "x-mcp: {readOnly: true}, " + takes(jsonType, object("NextToken: {type: string}")),
			api: ok(jsonType, `{"Things":[],"NextToken":"a"}`), says: list{`{"NextToken":"a"}`},
		},
		"a link that cannot be sent": {
			op: "x-ms-pageable: {nextLinkName: nextLink}", args: `{"_fields":"value"}`, api: ok(jsonType, `{"value":[1],"nextLink":"/x?$skiptoken=a"}`),
			says: list{"This is not the last page", "$skiptoken"},
		},
		"a credential in a link": {
			op: byCursor, root: keyed, options: withKey, api: ok(jsonType, "[1]", `Link: </x?next_sesame=open-sesame-1234&cursor=a>; rel="next"`),
			says: list{`{"cursor":"a"}`}, omits: list{"sesame", "masked"},
		},
		"a credential in a link that stays": {
			root: keyed, options: withKey, api: ok(jsonType, "[1]", `Link: </x?next_sesame=open-sesame-1234&page=2>; rel="next"`),
			says: list{"Next page: /x?page=2"}, omits: list{"sesame"},
		},
	})
}

func TestALastPageSaysNothing(t *testing.T) {
	quiet := list{"page"}
	play(t, map[string]scene{
		"no evidence":     {op: byPage, api: ok(jsonType, "[1,2]"), omits: quiet},
		"a short page":    {op: byPage, args: `{"limit":3}`, api: ok(jsonType, "[1,2]"), omits: quiet},
		"full, by total":  {op: byPage, args: `{"limit":2}`, api: ok(jsonType, "[1,2]", "X-Total-Count: 2"), omits: quiet},
		"later, by total": {op: byPage, args: `{"limit":2,"page":3}`, api: ok(jsonType, "[1,2]", "X-Total-Count: 6"), omits: quiet},
		"a capped size":   {op: byPage, args: `{"limit":9,"page":3}`, api: ok(jsonType, "[1]", "X-Total-Count: 5"), omits: quiet},
		"full, by links":  {op: byPage, args: `{"limit":1,"page":2}`, api: ok(jsonType, "[1]", `Link: </x?page=1>; rel="prev"`), omits: quiet},
		"full, by a flag": {op: byPage, args: `{"limit":1}`, api: ok(jsonType, `{"data":[1],"has_more":false}`), omits: quiet},
		"a blank cursor":  {op: byCursor, api: ok(jsonType, `{"data":[1],"next_cursor":""}`), omits: quiet},
		"turned off":      {op: byCursor + ", x-mcp: {paging: {off: true}}", api: ok(jsonType, `{"data":[1],"next_cursor":"a"}`), omits: quiet},
		"a write":         {route: "POST /x", op: byCursor, api: ok(jsonType, `{"data":[1],"next_cursor":"a"}`), omits: quiet},
	})
}

func TestOnePageOfAListFeedsNoWrite(t *testing.T) {
	const (
		more = `{"items":[{"id":1,"tags":["a"]}],"total":2,"next_cursor":"c"}`
		last = `{"items":[{"id":1,"tags":["a"]}],"total":1}`
		lost = `{"items":[{"id":1}],"next":"/elsewhere?at=2"}`
	)
	for _, c := range []struct {
		page, reference, tool string
		isSent                bool
	}{
		{page: more, reference: ".items", tool: "put"},
		{page: more, reference: ".items.id", tool: "put"},
		{page: more, reference: ".items[*].tags.0", tool: "put"},
		{page: more, reference: "", tool: "put"},
		{page: lost, reference: ".items.id", tool: "put"},
		{page: more, reference: ".items.0.id", tool: "put", isSent: true},
		{page: more, reference: ".items.0.tags", tool: "put", isSent: true},
		{page: more, reference: ".total", tool: "put", isSent: true},
		{page: more, reference: ".items.id", tool: "look", isSent: true},
		{page: last, reference: ".items.id", tool: "put", isSent: true},
	} {
		body := takes(jsonType, object("v: {}"))
		s := scene{op: byCursor, api: ok(jsonType, c.page), root: `  /y: {put: {operationId: put, ` + body + `}, post: {operationId: look, x-mcp: {readOnly: true}, ` + body + `}}
x-mcp: {compounds: {both: {description: d, parts: {list: {tool: op}, use: {tool: ` + c.tool + `, arguments: {v: "$parts.list` + c.reference + `"}}}}}}`}
		api, client := s.start(t)
		r := client.callTool("both", "")
		equal(t, c.reference+" is sent", len(api.requests()) == 2, c.isSent)
		equal(t, c.reference+" is explained", strings.Contains(r.all, "is one page of several"), !c.isSent)
		if c.page == more && c.isSent && !strings.Contains(r.all, `list: Next page: call op with {"cursor":"c"}`) {
			t.Errorf("no note in %s", r.all)
		}
	}
}

func TestAScriptIsToldOfThePagesThatCallLeft(t *testing.T) {
	s := startTracker(t, bridge.Options{}, openIssues(5))
	says(t, s.read(`return (await call("list")).length`), false, "list has more pages than call gave")
}

func TestPagingSettingsAreCheckedAtLoad(t *testing.T) {
	for settings, want := range map[string]string{
		"cursor: cursr":             `paging.cursor: op has no argument "cursr"`,
		"size: rows":                `paging.size: op has no argument "rows"`,
		"next: $.next":              "paging.next: ",
		"page: cursor, offset: o":   "only one of page, offset and cursor",
		"next: a, nextHeader: B":    "only one of next, nextHeader and last",
		"last: id":                  "last needs cursor",
		"off: true, items: a":       "off leaves no use",
		"page: cursor, first: 2":    "x-mcp.paging.first: it must be 0 or 1",
		"cursor: cursor, token: at": `unknown key "token"`,
	} {
		document := scene{op: byCursor + ", x-mcp: {paging: {" + settings + "}}"}.document()
		_, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %s", settings, err, want)
		}
	}
}
