package codegen

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/codegen"
	"github.com/logosmcp/logos-mcp/tests/codegen/depot"
)

func TestGeneratedCodeIsCurrent(t *testing.T) {
	for _, p := range packages {
		out, err := codegen.Generate(t.Context(), codegen.Options{Source: p.source, Name: p.name})
		if err != nil {
			t.Fatal(err)
		}
		if stale, err := out.Stale(p.dir); err != nil || stale != nil {
			t.Errorf("run go generate ./api ./tests/codegen; stale: %q, %v", stale, err)
		}
	}
}

// data returns all of a catalog but its functions and its files.
func data(cat *catalog.Catalog) []any {
	var all []any
	for _, tool := range cat.Tools {
		detail, plain := *tool.Detail(), *tool
		detail.Bind, plain.Detail, plain.Shapes = nil, nil, nil
		all = append(all, plain, detail, *tool.Shapes())
	}
	rest := *cat
	rest.Tools, rest.Files, rest.Document = nil, nil, nil
	return append(all, rest)
}

func TestGeneratedCatalogIsTheCompiledOne(t *testing.T) {
	for _, p := range packages {
		got := data(p.catalog())
		for from, source := range map[string]catalog.Source{"its sources": p.source, "its embedded document": {Document: p.catalog().Document()}} {
			want := data(load(t, source))
			for i := range max(len(got), len(want)) {
				if i >= min(len(got), len(want)) {
					t.Fatalf("%s has other tools than %s", p.name, from)
				}
				if !reflect.DeepEqual(got[i], want[i]) {
					t.Errorf("%s differs from %s:\n got %+v\nwant %+v", p.name, from, got[i], want[i])
				}
			}
		}
	}
}

func TestModelsChangeNoValue(t *testing.T) {
	for _, text := range []string{
		`{"count":9007199254740993,"price":1234567.890,"made":"2024-05-01 10:00","note":null,"serial":"x","name":"bolt"}`,
		`{"name":"bolt"}`,
	} {
		var part depot.Part
		if err := json.Unmarshal([]byte(text), &part); err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(part); string(got) != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func BenchmarkCatalog(b *testing.B) {
	for b.Loop() {
		for _, tool := range council.Catalog().Tools {
			tool.Detail()
		}
	}
}
