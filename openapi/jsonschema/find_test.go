package jsonschema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func find(t *testing.T, schema, text string) string {
	t.Helper()
	path, err := tree.ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	finding := jsonschema.Parse([]byte(schema)).Find(path)
	switch finding.Verdict {
	case jsonschema.Declared:
		return finding.Schema.Source.String()
	case jsonschema.Undeclared:
		return fmt.Sprintf("no %s in %v", finding.Rest, finding.Keys)
	case jsonschema.Unknown:
	}
	return "unknown"
}

func TestFind(t *testing.T) {
	const schema = `{"type":"object","properties":{
		"items":{"type":"array","items":{"$ref":"#/$defs/Item"}},
		"@odata":{"type":"null"},
		"@odata.nextLink":{"type":"string"},
		"pair":{"type":"array","prefixItems":[{"const":1},{"const":2}]},
		"either":{"anyOf":[{"properties":{"a":{"const":1}}},{"properties":{"a":{"const":2},"b":{}}},{"type":"null"}]},
		"map":{"type":"object","additionalProperties":{"$ref":"#/$defs/Item"}},
		"codes":{"properties":{"200":{"const":200}}},
		"open":{"properties":{"a":{}},"additionalProperties":{}},
		"object":{"type":"object"},
		"list":{"type":"array","items":{}}},
		"$defs":{"Item":{"properties":{"id":{"type":"integer"},"parent":{"$ref":"#/$defs/Item"}}}}}`
	const id = `{"type":"integer"}`
	for path, want := range map[string]string{
		"items.0.id":             id,
		"items[0].id":            id,
		"items.id":               id,
		"items.parent.parent.id": id,
		"map.anything.id":        id,
		"map.*.id":               id,
		"@odata.nextLink":        `{"type":"string"}`,
		"pair[1]":                `{"const":2}`,
		"codes.200":              `{"const":200}`,
		"either.a":               `{"anyOf":[{"const":1},{"const":2}]}`,
		"items.i*":               id,
		"codes.**.200":           `{"const":200}`,
		"items.**.id":            id,
		"items.**.parent.**.id":  id,
		"@odata.*Link":           `{"type":"string"}`,
		"map.x*.id":              id,
		"items.x*":               "no x* in [id parent]",
		"items.**.x":             "no x in [id parent]",
		"open.**.x":              "unknown",
		"either.c":               "no c in [a b]",
		"items.0.ib.x":           "no ib.x in [id parent]",
		"items.id.x":             "no x in []",
		"codes[0]":               "no [0] in [200]",
		"either.b.x":             "unknown",
		"open.b":                 "unknown",
		"object.a":               "unknown",
		"list.0.a":               "unknown",
		"list.a":                 "unknown",
	} {
		got := find(t, schema, path)
		if got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	if find(t, "", "a") != "unknown" || find(t, "", "**.a") != "unknown" {
		t.Error("a missing schema ruled a path out")
	}
}

func TestFindEndsInSchemasThatHoldThemselves(t *testing.T) {
	const self = `{"$ref":"#/$defs/a"}`
	const schema = `{"$ref":"#/$defs/a","$defs":{"a":{"anyOf":[` + self + `],"items":` + self + `,"properties":{"l":` + self + `,"r":` + self + `}}}}`
	got := find(t, schema, strings.Repeat("*.0.**.l*.", 50)+"x")
	if got != "no x in [l r]" {
		t.Error(got)
	}
}
