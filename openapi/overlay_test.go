package openapi_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const data = v31 + "v: {a: {n: 1, list: [1, 2]}, b: {n: 2}}"

func TestOverlayActions(t *testing.T) {
	for actions, want := range map[string]string{
		`{target: $.v.a, update: {n: 1.10, list: [3], s: x}}`:                   `{"a":{"n":1.10,"list":[1,2,3],"s":"x"},"b":{"n":2}}`,
		`{target: $.v.a.list, update: {k: 1}}`:                                  `{"a":{"n":1,"list":[1,2,{"k":1}]},"b":{"n":2}}`,
		`{target: $..n, update: x}`:                                             `{"a":{"n":"x","list":[1,2]},"b":{"n":"x"}}`,
		`{target: "$.v[?@.n > 1]", remove: true}`:                               `{"a":{"n":1,"list":[1,2]}}`,
		`{target: "$.v[?@.n == $.v.a.n]", remove: true}`:                        `{"b":{"n":2}}`,
		`{target: "$.v.a.list[*]", remove: true}`:                               `{"a":{"n":1,"list":[]},"b":{"n":2}}`,
		`{target: $.v.b, copy: $.v.a};{target: $.v.a, remove: true}`:            `{"b":{"n":1,"list":[1,2]}}`,
		`{target: $.v.a.list, remove: true};{target: $.v.b, copy: $.v.a}`:       `{"a":{"n":1},"b":{"n":1}}`,
		`{target: $.v.a, remove: true};{target: $, update: {v: {a: {}}}}`:       `{"b":{"n":2},"a":{}}`,
		`{target: $.v.*, update: {o: {}}};{target: $.v.a.o, update: {k: 1}}`:    `{"a":{"n":1,"list":[1,2],"o":{"k":1}},"b":{"n":2,"o":{}}}`,
		`{target: $.v.*.n, update: 5};{target: "$.v[?@.n == 5]", remove: true}`: `{}`,

		`{target: "$.v.a.list[0]", remove: true};{target: "$.v.a.list[0]", update: 9}`: `{"a":{"n":1,"list":[9]},"b":{"n":2}}`,
	} {
		equal(t, gjson.GetBytes(load(t, data, strings.Split(actions, ";")...).Document(), "v").Raw, want)
	}
}

func TestOverlayErrors(t *testing.T) {
	for actions, want := range map[string]string{
		`{target: $.v.c, update: {}}`:                                "overlay.yaml: action 1 ($.v.c): the target matches nothing",
		`{target: $.v.a, remove: true};{target: $.v.a.n, update: 1}`: "action 2 ($.v.a.n): the target matches nothing",
		`{target: $.paths./a, update: {}}`:                           "not a JSONPath",
		`{target: $.v}`:                                              "no update, copy or remove",
		`{target: $.v, updates: {}}`:                                 `unknown key "updates"`,
		`{target: $.v, x-mcp: {}}`:                                   `unknown key "x-mcp"`,
		`{target: $.v, update: {}, update: {}}`:                      "stands twice",
		`{target: $.v, update: 1}`:                                   "cannot be merged",
		`{target: $, remove: true}`:                                  "the root cannot be removed",
		`{target: $.v, copy: $.v.*}`:                                 "exactly one node",
	} {
		_, err := try(t, data, strings.Split(actions, ";")...)
		contains(t, err, want)
	}
}

func TestOverlayRemovesAForeignExtension(t *testing.T) {
	cat := load(t, v31+"x-mcp: {tools: []}\npaths: {/a: {x-mcp: 1, get: {}, put: {deprecated: true}}}",
		`{target: "$..['x-mcp']", remove: true}`, `{target: "$.paths.*[?@.deprecated == true]", remove: true}`)
	equal(t, names(cat.Tools), "get_a")
}

func TestOverlayFiles(t *testing.T) {
	root := folder(t,
		"1.json", `{"overlay": "1.0.0", "actions": [{"target": "$.paths['/a'].get", "update": {"x-mcp": {"name": "first", "pin": true}}}]}`,
		"2.yaml", "overlay: 1.1\nactions: [{target: \"$.paths.*.get['x-mcp'].name\", update: second}]",
		"3.yaml", "overlay: 2.0.0\nactions: []")
	source := catalog.Source{Document: []byte(v2 + "paths: {/a: {get: {}}}"), Overlays: []string{filepath.Join(root, "1.json"), filepath.Join(root, "2.yaml")}}
	cat, err := openapi.Load(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, []any{cat.Tools[0].Name, cat.Tools[0].Pinned, len(cat.Files)}, "[second true 2]")
	source.Overlays = []string{filepath.Join(root, "3.yaml")}
	_, err = openapi.Load(t.Context(), source)
	contains(t, err, "not an overlay")
}

func TestOverlaysMeetReferencedPathItems(t *testing.T) {
	const document = v31 + "components: {pathItems: {p: {get: {x-mcp: {pin: true}}}}}\npaths: {/a: {$ref: '#/components/pathItems/p'}}"
	cat := load(t, document,
		`{target: "$.paths['/a'].get", update: {x-mcp: {name: first}}}`,
		`{target: $.paths, update: {/b: {put: {$ref: '#/components/pathItems/p/get'}}}}`)
	equal(t, names(cat.Tools), "first put_b")
	_, err := try(t, document, `{target: $.components.pathItems.p.get, update: {x-mcp: {hide: true}}}`)
	contains(t, err, "components.pathItems.p.get.x-mcp would have no effect")
}
