package openapi_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// frugal fails if the work allocates more than any of these inputs should need.
// Unbounded, each would take many gigabytes.
func frugal(t *testing.T, work func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 1200 {
		t.Errorf("%d MiB were allocated", used)
	}
}

func TestTooLarge(t *testing.T) {
	path := filepath.Join(folder(t, "big.json", ""), "big.json")
	if err := os.Truncate(path, 128<<20+1); err != nil {
		t.Fatal(err)
	}
	endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for chunk, err := make([]byte, 1<<20), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	}))
	defer endless.Close()
	for _, location := range []string{path, endless.URL} {
		frugal(t, func() {
			_, err := openapi.Load(t.Context(), catalog.Source{Location: location})
			contains(t, err, "larger than the limit of 128 MiB")
		})
	}
}

func TestRefusals(t *testing.T) {
	big := strings.Repeat("x", 200_000)
	deep := strings.Repeat("[", 300) + strings.Repeat("]", 300)
	for name, c := range map[string]struct {
		document string
		actions  []string
		want     string
	}{
		"JSON nesting": {`{"a":` + strings.Repeat("[", 1e6), nil, "nested more than 256"},
		"YAML nesting": {"a: " + deep, nil, "nested more than 256"},
		"YAML abyss":   {"a: " + strings.Repeat("[", 1e6), nil, "not valid YAML"},
		"alias loop":   {"a: &a [*a]", nil, "nested more than 256"},
		"aliases":      {"a: [&a0 [x], " + repeat(60, "&a^ [*a#, *a#]") + "]", nil, "YAML aliases expand"},
		"merges":       {"a: [&a0 {}, " + repeat(60, "&a^ {<<: [*a#, *a#]}") + "]", nil, "YAML aliases expand"},
		"copies":       {v31 + "v: {list: [" + big + "]}", strings.Split(repeat(60, "target: $.v\n  copy: $.v"), ","), "grow the document past"},
		"updates":      {v31 + "v: [" + repeat(20_000, "{}") + "]", []string{"{target: $.v.*, update: {a: " + big + "}}"}, "grow the document past"},
		"Swagger": {v2 + "r: {description: " + big + "}\npaths: {" + repeat(5000, "/a#: {get: {responses: {200: {$ref: '@/r'}}}}") + "}",
			nil, "grow the document past"},
	} {
		t.Run(name, func(t *testing.T) {
			frugal(t, func() {
				_, err := try(t, c.document, c.actions...)
				contains(t, err, c.want)
			})
		})
	}
}

func TestBombsAreSummarised(t *testing.T) {
	chain := func(n int, link string) string {
		return v31 + withBody("{$ref: '#/s/0'}") + "s: [" + repeat(n, strings.ReplaceAll(link, "NEXT", "{$ref: '@/s/^'}")) + ", {type: string}]"
	}
	body := func(schema string) string {
		return v31 + "paths: {/a: {post: {requestBody: {content: {multipart/form-data: {schema: " + schema + "}}}}}}\n"
	}
	wide := "w: {properties: {" + repeat(5000, "p#: {}") + "}}"
	for name, c := range map[string][2]string{ // the document and any warning
		"fan-out":          {chain(100, "{properties: {a: NEXT, b: NEXT, c: NEXT}}")},
		"allOf":            {chain(100, "{allOf: [NEXT, NEXT], properties: {a: NEXT, b: NEXT}}")},
		"anyOf":            {chain(100, "{anyOf: [NEXT, NEXT, {items: NEXT}]}")},
		"long chain":       {chain(20_000, "NEXT")},
		"nullable chain":   {chain(30_000, "{anyOf: [NEXT, {type: 'null'}]}"), "merges too many schemas"},
		"wide merges":      {body("{properties: {"+repeat(900, "a#: {allOf: [$ref: '@/w']}")+"}}") + wide},
		"wide union":       {body("{anyOf: ["+repeat(5000, "{allOf: [$ref: '@/w']}")+"]}") + wide},
		"shared enum":      {body("{properties: {"+repeat(900, "a#: {$ref: '@/e'}")+"}}") + "e: {enum: [" + repeat(20_000, "v#") + "]}"},
		"one property":     {v31 + withBody("{allOf: ["+repeat(10_000, "{properties: {a: {}}}")+"]}")},
		"required":         {body("{properties: {a: {}}, required: [" + repeat(50_000, "r#") + "]}")},
		"parameters":       {v31 + "paths: {/a: {get: {parameters: [" + repeat(10_000, "{name: é#, in: query}") + "]}}}", "after the first 2000"},
		"path":             {v31 + "paths:\n  ? '/" + repeat(20_000, "{v#}") + "'\n  : {get: {}}", "longer than 4096 bytes"},
		"shared path item": {v31 + "i: {get: {description: " + strings.Repeat("x", 1e6) + "}}\npaths: {" + repeat(5000, "/a#: {$ref: '@/i'}") + "}", "grow the document past"},
	} {
		t.Run(name, func(t *testing.T) {
			frugal(t, func() {
				cat := load(t, c[0])
				contains(t, warnings(cat), c[1])
				for _, tool := range cat.Tools {
					if listed, deep := len(tool.Detail().Input), len(tool.Shapes().Input); listed > 256<<10 || deep > 1<<20 {
						t.Errorf("%d bytes listed and %d in depth", listed, deep)
					}
				}
			})
		})
	}
}

func TestABombCostsNoOtherTool(t *testing.T) {
	const content = "requestBody: {content: {application/json: {schema: {properties: {%s}}}}}"
	cat := load(t, v31+"w: {properties: {"+repeat(5000, "p#: {}")+"}}\nn: {type: integer}\npaths: {/a: {"+
		"put: {"+fmt.Sprintf(content, repeat(900, "a#: {allOf: [$ref: '@/w']}")+", n: {$ref: '#/n'}")+"}, "+
		"post: {"+fmt.Sprintf(content, "n: {$ref: '#/n'}")+"}}}")
	contains(t, warnings(cat), "PUT /a: a schema accepts any value")
	equal(t, cat.Tools[1].Detail().Input, `{"type":"object","properties":{"n":{"type":"integer"}}}`)
}

func TestManyOverlayActionsCostLittle(t *testing.T) {
	actions := repeat(5000, "target: $.paths['/a#']\n  remove: true,target: $.paths['/b#'].get\n  update: {x-mcp: {pin: true}}")
	frugal(t, func() {
		cat := load(t, v31+"paths: {"+repeat(5000, "/a#: {get: {}}, /b#: {get: {}}")+"}", strings.Split(actions, ",")...)
		equal(t, len(cat.Tools), "5000")
	})
}

func TestEndlessReferencesEnd(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var n int
		_, _ = fmt.Sscanf(r.URL.Path, "/%d", &n)
		_, _ = fmt.Fprintf(w, `{"openapi": "3.1.0", "s": {"$ref": "/%d#/s"}}`, n+1)
	}))
	defer server.Close()
	equal(t, len(loadAt(t, server.URL+"/0").Files), "10001")
}
