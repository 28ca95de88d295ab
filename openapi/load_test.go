package openapi_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func ExampleLoad() {
	cat, err := openapi.Load(context.Background(), catalog.Source{Document: []byte(`
openapi: 3.1.0
paths:
  /pets/{id}:
    get:
      operationId: getPet
      parameters: [{name: id, in: path, schema: {type: integer}}]`)})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(cat.Tools[0].Name, string(cat.Tools[0].Detail().Input))
	// Output: get_pet {"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const yaml = "openapi: 3.0.0\npaths:\n  /a:\n    get:\n      summary: Café\n"
	const json = "{\n\t\"openapi\": \"3.0.0\", \"paths\": {\"\\/a\": {\"get\": {\"summary\": \"Caf\\u00e9\"}}}\n}\n"
	wide := func(text string) (out string) {
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			out += string([]byte{byte(unit), byte(unit >> 8)})
		}
		return out
	}
	for name, text := range map[string]string{
		"markers": "# note\n---\n" + yaml + "...\n---\n", "flow": "{openapi: 3.0.0, paths: {/a: {get: {summary: Café}}}}",
		"directive": "%YAML 1.2\n---\n" + yaml,
		"YAML":      yaml, "YAML BOM": "\ufeff" + yaml, "YAML CRLF": strings.ReplaceAll(yaml, "\n", "\r\n"), "YAML UTF-16": wide(yaml),
		"JSON": json, "JSON BOM": "\ufeff" + json, "JSON CRLF": strings.ReplaceAll(json, "\n", "\r\n"), "JSON UTF-16": wide(json),
	} {
		t.Run(name, func(t *testing.T) {
			tool := load(t, text).Tools[0]
			equal(t, tool.Path+" "+tool.Summary, "/a Café")
		})
	}
}

func TestYAMLKeepsWhatWasWritten(t *testing.T) {
	for yaml, want := range map[string]string{
		"1.10": "1.10", "12345678901234567890123": "12345678901234567890123", "2024-01-02": `"2024-01-02"`, "007": `"007"`,
		"[no, on, NO]": `["no","on","NO"]`, "[True, ~, .inf]": `[true,null,".inf"]`, "!!str 5": `"5"`, "12:30": `"12:30"`,
		`"\uD83D\ude00 \\ud83d"`: `"😀 \\ud83d"`, `'\ud83d\ude00'`: `"\\ud83d\\ude00"`,
		"{200: a, true: b}": `{"200":"a","true":"b"}`, "[&a {k: 1}, *a]": `[{"k":1},{"k":1}]`,
		"[&a {k: 1, l: 1}, &b {l: 2, m: 2}, {<<: [*a, *b], k: 3}]": `[{"k":1,"l":1},{"l":2,"m":2},{"k":3,"l":1,"m":2}]`,
	} {
		equal(t, gjson.GetBytes(load(t, v30+"x-v: "+yaml).Document(), "x-v").Raw, want)
	}
}

func TestNoDocumentGetsOneClearLine(t *testing.T) {
	for text, want := range map[string]string{
		" ":                           "the file is empty",
		"```yaml\n" + v30:             "remove the Markdown fence",
		"a:\n\tb: 1":                  "indents with tabs",
		"a:\u00a01\nb: 1":             "no-break spaces",
		"hello":                       "not an OpenAPI document",
		"[1]":                         "not an OpenAPI document",
		"<!doctype html>":             "HTML or XML",
		"overlay: 1.0.0":              "but an overlay",
		"swagger: '1.2'":              `version "1.2" is not supported`,
		"openapi: 4.0.0":              `version "4.0.0" is not supported`,
		v30 + "a: [":                  "not valid YAML",
		v30 + "---\n" + v30:           "line 3: a second YAML document",
		v30 + "a: caf\xe9":            "line 2: not UTF-8",
		"{\"openapi\": \"3\",\n\"a\"": "line 2: not valid JSON: it ends too early",
		"{\"openapi\": \"3\"}\n{}":    "line 2: not valid JSON: text after the end",
		"{\n// note\n\"a\": 1}":       "line 2: not valid JSON",
	} {
		_, err := try(t, text)
		contains(t, err, want)
		if strings.Contains(spell(err), "\n") {
			t.Errorf("more than one line: %v", err)
		}
	}
	_, err := openapi.Load(t.Context(), catalog.Source{Location: filepath.Join(t.TempDir(), "absent.yaml")})
	contains(t, err, "absent.yaml: ")
}

func TestOneBadOperationCostsNoOther(t *testing.T) {
	for _, c := range [][3]string{ // a path item, its tools, the warning
		{"null", "", "/a is left out: it is not a path item"},
		{"{get: 5}", "", "GET /a is left out: it is not an operation object"},
		{"{get: {}, GET: {}}", "get_a ", "GET /a stands twice"},
		{"{additionalOperations: {'a b': {}}}", "", `"a b" is not an HTTP method`},
		{"{$ref: '#/none'}", "", `/a: its contents are left out: $ref "#/none": nothing is there`},
		{"{get: {$ref: '#/paths/~1a/get'}}", "", "leads back to itself"},
		{"{get: {parameters: [{$ref: '#/none'}]}}", "get_a ", "GET /a: a parameter is left out"},
		{"{get: {parameters: [{name: q}]}}", "get_a ", `"q" lacks "name" or "in"`},
		{"{get: {parameters: [{name: q, in: path}]}}", "get_a ", "the path has no place for it"},
		{"{get: {parameters: [{name: q, in: air}]}}", "get_a ", `"air" is no place for one`},
		{"{get: {parameters: [{name: q, in: query, schema: {$ref: '#/none'}}]}}", "get_a ", "a schema accepts any value"},
		{"{put: {requestBody: {$ref: '#/none'}}}", "put_a ", "the body is taken as any JSON"},
	} {
		cat := load(t, v30+"paths: {x-note: 1, /a: "+c[0]+", /b: {get: {}}}")
		equal(t, names(cat.Tools), c[1]+"get_b")
		contains(t, warnings(cat), c[2])
	}
}

func TestMethodsAndHints(t *testing.T) {
	cat := load(t, v32+`
webhooks: {w: {post: {}}}
paths: {/a: {get: {}, head: {}, options: {}, query: {}, post: {}, put: {}, patch: {}, delete: {}, additionalOperations: {COPY: {}}}}`)
	var got []string
	for _, tool := range cat.Tools {
		got = append(got, fmt.Sprintf("%s %t %t %t", tool.Method, tool.ReadOnly, tool.Destructive, tool.Idempotent))
	}
	equal(t, strings.Join(got, ","), "GET true false true,HEAD true false true,OPTIONS true false true,QUERY true false true,"+
		"POST false true false,PUT false true true,PATCH false true false,DELETE false true true,COPY false true false")
}

func TestServers(t *testing.T) {
	for document, want := range map[string]string{
		v30: "/",
		v30 + "servers: [{url: /v1}, {url: 'https://b.test'}]":                                                     "/v1",
		v30 + "servers: [{url: 'https://{a}.test:{p}/{x}', variables: {a: {enum: [eu, us]}, p: {default: 8443}}}]": "https://eu.test:8443/{x}",
		v30 + "servers: [{url: '/{a}', variables: {a: {default: '{b}'}, b: {default: c}}}]":                        "/{b}",
		v2 + "host: a.test\nbasePath: v1":                                                                          "https://a.test/v1",
		v2 + "host: a.test\nschemes: [http]":                                                                       "http://a.test",
		v2 + "host: a.test\nschemes: [http,https]":                                                                 "https://a.test",
		v2 + "host: http://a.test/\nbasePath: /v1":                                                                 "http://a.test/v1",
		v2 + "basePath: /v1": "/v1",
	} {
		equal(t, load(t, document).Server, want)
	}
	cat := load(t, v30+"paths: {/a: {servers: [{url: /item}], get: {}, put: {servers: [{url: /own}]}}}")
	equal(t, cat.Tools[0].Detail().Server+cat.Tools[1].Detail().Server, "/item/own")
}

func TestSecurity(t *testing.T) {
	const schemes = `components: {securitySchemes: {k: {type: apiKey, in: query, name: key}, b: {type: http, scheme: basic}, m: {type: mutualTLS}}}` + "\n"
	for _, c := range [][3]string{ // the root, the operation, its alternatives
		{"", "", "[[bearer]]"},
		{"", "security: []", "[]"},
		{"security: [{missing: []}]", "", "[[bearer]]"},
		{schemes, "", "[[k] [b]]"},
		{schemes + "security: [{k: []}]", "", "[[k]]"},
		{schemes + "security: [{k: []}]", "security: null", "[[k]]"},
		{schemes + "security: [{k: []}]", "security: []", "[]"},
		{schemes + "security: [{k: []}]", "security: [{}, {b: [], k: [], m: []}]", "[[b k]]"},
		{schemes + "security: [{m: []}]", "", "[]"},
	} {
		equal(t, load(t, v31+c[0]+"\npaths: {/a: {get: {"+c[1]+"}}}").Tools[0].Detail().Security, c[2])
	}
	basic := catalog.Scheme{Name: "b", In: catalog.Header, Key: "Authorization", Prefix: "Basic"}
	equal(t, load(t, v31+schemes).Schemes, fmt.Sprint([]catalog.Scheme{{Name: "k", In: catalog.Query, Key: "key"}, basic}))
	upgraded := load(t, v2+"securityDefinitions: {b: {type: basic}, o: {type: oauth2, flow: application, tokenUrl: /t}}").Schemes
	equal(t, upgraded[0], fmt.Sprint(basic))
	equal(t, []string{upgraded[1].Prefix, upgraded[1].TokenURL, upgraded[1].Flows.Client.TokenURL}, "[Bearer /t /t]")
}

func TestSwagger(t *testing.T) {
	cat := load(t, v2+`
produces: [application/xml, application/json]
definitions: {Pet: {properties: {name: {type: string, x-nullable: true}}, required: [name]}}
parameters: {id: {name: id, in: path, type: integer, minimum: 1}}
paths:
  /a/{id}:
    parameters: [$ref: '#/parameters/id']
    get:
      parameters:
      - {name: csv, in: query, type: array, items: {type: string}}
      - {name: multi, in: query, type: array, collectionFormat: multi}
      - {name: tsv, in: header, type: array, collectionFormat: tsv}
      responses: {200: {schema: {properties: {n: {type: integer}}}}}
    put: {parameters: [{name: pet, in: body, required: true, schema: {$ref: '#/definitions/Pet'}}]}
    post: {parameters: [{name: f, in: formData, type: file, required: true}, {name: note, in: formData, type: string}]}
    patch: {parameters: [{name: note, in: formData, type: string}]}
    delete: {x-mcp: {name: gone}, parameters: [{name: b, in: body, schema: {$ref: '#/paths/~1a~1{id}/get/responses/200/schema'}}]}`)
	get, put, post, patch := cat.Tools[0].Detail(), cat.Tools[1].Detail(), cat.Tools[2].Detail(), cat.Tools[3].Detail()
	equal(t, []any{get.Args[1].Style, get.Args[1].Explode, get.Args[2].Explode, get.Args[3].Style, get.Accept}, "[form false true tabDelimited application/json]")
	equal(t, put.Input, `{"type":"object","properties":{"id":{"type":"integer","minimum":1},"name":{"type":["string","null"]}},"required":["id","name"]}`)
	equal(t, []any{post.Body.MediaType, post.Body.Encodings["f"].File, patch.Body.MediaType}, "[multipart/form-data true application/x-www-form-urlencoded]")
	equal(t, args(cat.Tools[4]), "id:path! n:field")
	equal(t, args(load(t, string(cat.Document())).Tool("gone")), "id:path! n:field")
}
