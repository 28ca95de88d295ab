package openapi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func manyOperations(count int) []byte {
	var paths []string
	for i := range count {
		paths = append(paths, fmt.Sprintf(`"/p%d":{"get":{"operationId":"op%d","parameters":[{"name":"q%d","in":"query"}]}}`, i, i, i))
	}
	return []byte(`{"openapi":"3.1.0","paths":{` + strings.Join(paths, ",") + `}}`)
}

func writeOverlay(t testing.TB, path string, actions []string) []string {
	err := os.WriteFile(path, []byte("overlay: 1.0.0\nactions:\n- "+strings.Join(actions, "\n- ")), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	return []string{path}
}

func TestAKeyOutsideTheExtensionIsWarnedOf(t *testing.T) {
	overlays := writeOverlay(t, filepath.Join(t.TempDir(), "overlay.yaml"), []string{
		`{target: "$", update: {compounds: {}, x-mine: 1}}`,
		`{target: "$.paths.*.get", update: {hide: true, summary: Fine}}`,
		`{target: "$.paths.*.get.parameters[0]", update: {required: true}}`,
	})
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: manyOperations(2), Overlays: overlays})
	if err != nil || len(cat.Warnings) != 2 || !strings.Contains(cat.Warnings[1], `"hide" has no effect`) {
		t.Errorf("got %v, %v", cat, err)
	}
}

// An overlay must do the same whether or not its filters can be looked up in an index.
func TestIndexedFiltersMatchWhatTheLibraryDoes(t *testing.T) {
	actions := []string{
		`{target: "$.paths.*[?@.operationId IS 'op#']", update: {tags: [t#]}}`,
		`{target: "$.paths.*[?(@.operationId IS 'op#' || @.operationId IS 'op1')]", update: {operationId: op2}}`,
		`{target: "$.paths.*[?@.operationId IS 'op#' && @.tags].operationId", update: op3}`,
		`{target: "$.paths.*[?@.operationId IS 'op#']", remove: true}`,
		`{target: "$.paths[?@.get.operationId IS 'op#']", update: {post: {operationId: op1}}}`,
		`{target: "$..[?@.operationId IS 'op#']", update: {parameters: [{name: q1, in: header}]}}`,
		`{target: "$..[?@.name IS 'q#']", update: {enum: [#]}}`,
		`{target: "$.paths.*.*.parameters[?@.name IS 'q#']", remove: true}`,
		`{target: "$.paths['/p#'].get", update: {parameters: null}}`,
		`{target: "$.paths['/p#'].get.operationId", remove: true}`,
		`{target: "$.paths['/p#']", remove: true}`,
		`{target: "$.paths", update: {/p#: {put: {operationId: op#, parameters: [{name: q#, in: query}]}}}}`,
	}
	document, path := manyOperations(70), filepath.Join(t.TempDir(), "overlay.yaml")
	apply := func(chosen []string) string {
		source := catalog.Source{Document: document, Overlays: writeOverlay(t, path, chosen), OnMisfit: func(catalog.Misfit) {}}
		cat, err := openapi.Load(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		return string(cat.Document())
	}
	comparison := regexp.MustCompile(`(@[\w.]+) IS ('\w+')`)
	rapid.Check(t, func(r *rapid.T) {
		var indexed, scanned []string
		for _, action := range rapid.SliceOfN(rapid.SampledFrom(actions), 10, 20).Draw(r, "actions") {
			action = strings.ReplaceAll(action, "#", fmt.Sprint(rapid.IntRange(1, 3).Draw(r, "number")))
			indexed = append(indexed, comparison.ReplaceAllString(action, "$1 == $2"))
			scanned = append(scanned, comparison.ReplaceAllString(action, "$2 == $1"))
		}
		if got, want := apply(indexed), apply(scanned); got != want {
			r.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func BenchmarkFilterTargets(b *testing.B) {
	document := manyOperations(5000)
	for name, action := range map[string]string{
		"operations": `{target: "$.paths.*[?(@.operationId == 'op%d')]", update: {x-mcp: {hide: true}}}`,
		"renaming":   `{target: "$.paths.*[?@.operationId == 'op%d']", update: {operationId: new%[1]d}}`,
		"anywhere":   `{target: "$..[?@.operationId == 'op%d']", update: {summary: Found}}`,
		"parameters": `{target: "$.paths.*.*.parameters[?@.name == 'q%d' && @.in == 'query']", remove: true}`,
	} {
		var actions []string
		for i := range 500 {
			actions = append(actions, fmt.Sprintf(action, 10*i))
		}
		source := catalog.Source{Document: document, Overlays: writeOverlay(b, filepath.Join(b.TempDir(), "overlay.yaml"), actions)}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := openapi.Load(b.Context(), source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
