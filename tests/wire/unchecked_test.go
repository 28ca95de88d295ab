package wire

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const wayOn = "add _unchecked: true"

func unchecked(args string) string { return `{"_unchecked":true,` + args[1:] }

func TestTheChecksRefuseLess(t *testing.T) {
	field := func(schema, value string) scene {
		return post(jsonType, object("f: "+schema), `{"f":`+value+`}`, `{"f":`+value+`}`)
	}
	pets := func(mapping, value string) scene {
		s := field("{$ref: '#/components/schemas/Pet'}", value)
		s.root = `components: {schemas: {
  Pet: {type: object, properties: {kind: {type: string}}, discriminator: {propertyName: kind` + mapping + `}},
  Cat: {allOf: [$ref: '#/components/schemas/Pet', properties: {lives: {type: integer}, size: {type: integer}, mate: {$ref: '#/components/schemas/Pet'}}]},
  Dog: {allOf: [$ref: '#/components/schemas/Pet', {required: [bark], properties: {bark: {}, size: {type: string}}}]}}}`
		return s
	}
	const version = "name: V, in: header, required: true, schema: {const: '2026'}"
	const pageable = "name: p, in: query, required: true, schema: {type: object, properties: {page: {}}}"
	playWithMock(t, map[string]scene{
		"int":                field("{type: string, format: int-or-string}", "80"),
		"or string":          field("{type: integer, x-kubernetes-int-or-string: true}", `"80"`),
		"neither":            field("{type: string, format: int-or-string}", "true").refusing("an integer or a string"),
		"wide space":         field(`{pattern: '^a\sb[\s-]c[^\S]$'}`, "\"a\u00a0b\u3000c\u2028\""),
		"not a non-space":    field(`{pattern: '^\S+$'}`, "\"a\u00a0b\"").refusing("must match"),
		"anything":           field(`{pattern: '^[\s\S]+\\s$'}`, "\"é\u00a0\\\\s\""),
		"only properties":    field("{properties: {a: {type: integer}}}", `"text"`),
		"only items":         field("{items: {type: integer}}", `7`),
		"they still apply":   field("{properties: {a: {type: integer}}}", `{"a":"x"}`).refusing("f.a: must be"),
		"and are mended":     post(jsonType, object("f: {items: {}}"), `{"f":"[1]"}`, `{"f":[1]}`),
		"a subtype's field":  pets(", mapping: {cat: Cat}", `{"kind":"cat","mate":{"lives":"many"}}`).refusing("f.mate.lives"),
		"with no mapping":    pets("", `{"kind":"Cat","lives":"many"}`).refusing("f.lives"),
		"as either has it":   pets("", `{"kind":"Dog","size":"big"}`),
		"Pageable":           {op: params(pageable), target: "/x"},
		"Pageable in a POST": {route: "POST /x", op: params(pageable), target: "/x"},
		"a write's filter":   {route: "DELETE /x", op: params(pageable), refused: "p: is required"},
		"a required key":     {op: params("name: p, in: query, required: true, schema: {type: object, required: [a]}"), refused: "p: is required"},
		"one value":          {op: params(version), headers: list{"V: 2026"}},
		"given anyway":       {op: params(version), args: `{"V":2026}`, headers: list{"V: 2026"}},
		"another value":      {op: params(version), args: `{"V":"1"}`, refused: `must be one of "2026"`},
		"an optional header": {op: params("name: V, in: header, schema: {const: a}"), headers: list{"V: "}},
		"Accept":             {op: params("name: accept, in: header, schema: {enum: [a/b+json]}"), headers: list{"Accept: a/b+json"}},
		"a whole query": {
			version: "3.2.0", op: params("name: q, in: querystring, content: {" + formType + ": {" + object("a: {type: array}") + ", encoding: {a: {explode: false}}}}"),
			args: `{"q":{"a":[1,2]}}`, target: "/x?a=1,2",
		},
	})
}

func TestUncheckedWaivesTheDocument(t *testing.T) {
	const body = "schema: {type: object, required: [a], properties: {a: {type: integer}, e: {enum: [x]}}}"
	query := params("name: q, in: query, required: true, schema: {type: boolean}")
	for name, s := range map[string]scene{
		"type":             post(jsonType, body, `{"a":"x"}`, `{"a":"x"}`),
		"null":             post(jsonType, body, `{"a":null}`, `{"a":null}`),
		"enum":             post(jsonType, body, `{"a":"7","e":"y"}`, `{"a":"7","e":"y"}`),
		"required":         post(jsonType, body, `{"e":"x"}`, `{"e":"x"}`),
		"masked":           post(jsonType, object("s: {}"), `{"s":"[masked]"}`, `{"s":"[masked]"}`),
		"unknown field":    post(jsonType, body, `{"a":1,"method":"POST"}`, `{"a":1,"method":"POST"}`),
		"in a form":        post(formType, body, `{"a":1,"b":2}`, "a=1&b=2"),
		"a list for it":    post(jsonType, body, `{"body":[1]}`, `[1]`),
		"beside the whole": {route: "POST /x", op: params("name: a, in: query") + "," + takes(jsonType, body), args: `{"body":{"a":1},"b":2}`, body: `{"a":1,"b":2}`},
		"no body declared": {route: "PUT /x", args: `{"a":1}`, body: `{"a":1}`, headers: list{"Content-Type: " + jsonType}},
		"a DELETE's body":  {route: "DELETE /x", op: takes(jsonType, object("a: {}")), args: `{"b":1}`, target: "/x", body: `{"b":1}`},
		"unknown filter":   {args: `{"a b":[1,2],"o":{"k":"v"},"method":"card"}`, target: "/x?a%20b=1&a%20b=2&o%5Bk%5D=v&method=card"},
		"never a header":   {route: "DELETE /x", args: `{"X-Admin":"1"}`, target: "/x?X-Admin=1", headers: list{"X-Admin: "}},
		"parameter":        {op: query, args: `{"q":1}`, target: "/x?q=1"},
		"missing":          {op: query, args: `{"_fields":"ok"}`, target: "/x"},
		"path type":        {route: "GET /x/{id}", op: params("name: id, in: path, schema: {type: integer}"), args: `{"id":"a/b"}`, target: "/x/a%2Fb"},
		"empty items":      {route: "DELETE /x", op: params("name: f, in: query"), args: `{"f":[{}]}`, target: "/x?f=%7B%7D"},
		"a sent filter":    {route: "DELETE /x", op: params("name: f, in: query, content: {application/json: {}}"), args: `{"f":[]}`, target: "/x?f=%5B%5D"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, c := s.start(t)
			scene{refused: wayOn}.checkResult(t, c.call(s.args))
			s.checkResult(t, c.call(unchecked(s.args)))
			s.checkRequests(t, a)
		})
	}
}

func TestWhatUncheckedNeverWaives(t *testing.T) {
	guarded := func(s scene, settings string) scene {
		s.op += ", x-mcp: {arguments: {" + settings + "}}"
		return s
	}
	limit := scene{op: params("name: limit, in: query, required: true, schema: {type: integer}", "name: o, in: query, schema: {type: string}")}
	withLimit := func(args string) scene {
		s := guarded(limit, "limit: {name: most, schema: {maximum: 5}}")
		s.args = args
		return s
	}
	const role = "body: {schema: {properties: {role: {enum: [user]}}}}"
	const key = "components: {securitySchemes: {k: {type: apiKey, in: query, name: api_key}}}"
	const override = "could change the request's method"
	byID := func(args string) scene { return scene{route: "DELETE /x/{id}", args: args} }
	for name, s := range map[string]scene{
		"a missing path value":  byID(`{"_fields":"a"}`).refusing("id: is required"),
		"an empty one":          byID(`{"id":""}`).refusing("cannot be empty"),
		"dots":                  byID(`{"id":".."}`).refusing(`".." segment`),
		"a line break":          {op: params("name: h, in: header, schema: {type: integer}"), args: `{"h":"a\nb"}`, refused: "control character"},
		"a guard":               withLimit(`{"most":6}`).refusing("at most 5"),
		"its type":              withLimit(`{"most":"6 "}`).refusing("most: must be"),
		"its absence":           withLimit(`{"o":"a"}`).refusing("most: is required"),
		"its API name":          withLimit(`{"most":1,"LIMIT[]":6}`).refusing("LIMIT"),
		"inside another":        withLimit(`{"most":1,"o":{"limit":6}}`).refusing("through the argument most"),
		"beside a guarded body": guarded(post(jsonType, "schema: {type: object}", `{"body":{},"role":"admin"}`, ""), role).refusing("role: unknown argument"),
		"a list past a guard":   guarded(patch(offers("schema: {type: object}", mergePatch, jsonPatch), `{"body":`+operations+`}`, ""), role).refusing("must be an object"),
		"text past a guard": guarded(post(jsonType, object("role: {}"), `{"body":"role=admin","_content_type":"text/plain"}`, ""), "role: {schema: {enum: [user]}}").
			refusing("_content_type"),
		"a credential":       {root: key, options: bridge.Options{Credentials: bridge.Credentials{Key: "secret-key"}}, args: `{"API_KEY":"mine"}`, refused: "API_KEY"},
		"a supplied header":  {op: params("name: T, in: header"), options: bridge.Options{Headers: map[string]string{"T": "a"}}, args: `{"T":"b"}`, refused: "T"},
		"the path's query":   {route: "GET /x?action=list", args: `{"action":"purge"}`, refused: "action"},
		"the base's query":   {base: "?tenant=a", args: `{"tenant":"b"}`, refused: "tenant"},
		"_method":            {args: `{"_method":"DELETE"}`, refused: "_method"},
		"as PHP reads it":    {route: "POST /x", args: `{".method":"DELETE"}`, refused: ".method"},
		"as Google does":     {args: `{"$httpMethod":"DELETE"}`, refused: "$httpMethod"},
		"a plain method":     {args: `{"method":"delete"}`, refused: "method"},
		"inside a parameter": {op: limit.op, args: `{"limit":{"_method":"DELETE"}}`, refused: override},
		"inside a body":      {route: "POST /x", args: `{"body":{"_method":"DELETE"}}`, refused: override},
		"in another type":    post(jsonType, "schema: {type: object}", `{"body":{"_method":"DELETE"},"_content_type":"`+formType+`"}`, "").refusing(override),
		"a declared one":     {op: params("name: X-HTTP-Method-Override, in: header, schema: {enum: [GET]}"), args: `{"X-HTTP-Method-Override":"DELETE"}`, refused: "must be"},
		"a dropped part":     {route: "DELETE /x", op: params("name: f, in: query"), args: `{"f":{"a":1,"ids":[]}}`, refused: "would not narrow"},
		"a dropped filter":   {route: "DELETE /x", op: params("name: ids, in: query"), args: `{"ids":[]}`, refused: "would not narrow"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, c := s.start(t)
			s.checkResult(t, c.call(unchecked(s.args)))
			equal(t, "a way on is named", strings.Contains(c.call(s.args).all, wayOn), false)
			s.checkRequests(t, a)
		})
	}
}

func TestUncheckedIsOffUnderAnOverlayUnlessTurnedOn(t *testing.T) {
	const on, off = "update: {x-mcp: {unchecked: true}}}", "update: {x-mcp: {unchecked: false}}}"
	const root, operation = "{target: $, ", "{target: $.paths.*.get, "
	for actions, isOn := range map[string]bool{
		root + "update: {info: {title: u}}}": false,
		root + on:                            true,
		operation + on:                       true,
		root + on + ", " + operation + off:   false,
	} {
		overlay := filepath.Join(t.TempDir(), "overlay.yaml")
		equal(t, "error", os.WriteFile(overlay, []byte("{overlay: 1.0.0, actions: ["+actions+"]}"), 0o600), nil)
		overlaid := must(openapi.Load(t.Context(), catalog.Source{Document: []byte(scene{}.document()), Overlays: []string{overlay}}))
		// Generated code is compiled from the catalog's document, without the overlay.
		for _, cat := range []*catalog.Catalog{overlaid, load(t, string(overlaid.Document()))} {
			c := connect(t, cat, bridge.Options{BaseURL: newAPI(t).URL})
			equal(t, actions+" names it", strings.Contains(c.call(`{"a":1}`).all, wayOn), isOn)
			equal(t, actions+" waives", !c.call(unchecked(`{"a":1}`)).IsError, isOn)
		}
	}
}

func TestUncheckedDoesNotReachACompoundsPart(t *testing.T) {
	document := strings.Replace(compoundOf("post", "{a: x, _unchecked: $args.given}"), "{schema: {}}", "{schema: {properties: {a: {type: integer}}, additionalProperties: true}}", 1)
	for args, want := range map[string]string{`{"given":true}`: "_unchecked: is off", `{"_unchecked":true}`: "_unchecked: unknown argument"} {
		r, write := callCompound(t, document, args, bridge.Options{}, done)
		if write != nil || !strings.Contains(r.all, want) || strings.Contains(r.all, wayOn) {
			t.Errorf("%s: sent %v, and got %s", args, write, r.all)
		}
	}
}

func TestUncheckedStillNeedsApproval(t *testing.T) {
	play(t, map[string]scene{
		"no one to ask": {route: "POST /x", options: bridge.Options{Confirm: bridge.ConfirmWrites}, args: unchecked(`{"a":1}`), refused: "approv"},
	})
}
