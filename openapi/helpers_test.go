package openapi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const v30, v31, v32, v2 = "openapi: 3.0.3\n", "openapi: 3.1.0\n", "openapi: 3.2.0\n", "swagger: 2.0\n"

// folder writes files, given as name and contents in turn.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	root := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(root, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// try loads a document, with an overlay if there are actions.
func try(t testing.TB, document string, actions ...string) (*catalog.Catalog, error) {
	t.Helper()
	source := catalog.Source{Document: []byte(document)}
	if actions != nil {
		overlay := "overlay: 1.1.0\nactions:\n- " + strings.Join(actions, "\n- ")
		source.Overlays = []string{filepath.Join(folder(t, "overlay.yaml", overlay), "overlay.yaml")}
	}
	return openapi.Load(t.Context(), source)
}

func load(t testing.TB, document string, actions ...string) *catalog.Catalog {
	t.Helper()
	cat, err := try(t, document, actions...)
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

func loadAt(t testing.TB, location string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: location})
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

// withBody is a path whose operation takes one field, v, of this schema.
func withBody(schema string) string {
	return "paths: {/a: {post: {requestBody: {required: true, content: {application/json: {schema: {properties: {v: " + schema + "}}}}}}}}\n"
}

func names(tools []*catalog.Tool) string {
	var all []string
	for _, tool := range tools {
		all = append(all, tool.Name)
	}
	return strings.Join(all, " ")
}

// args spells each argument as name:place, with =wire if that differs and ! if required.
func args(tool *catalog.Tool) string {
	var all []string
	for _, a := range tool.Detail().Args {
		text := a.Name + ":" + string(a.In)
		if a.Wire != a.Name && a.Wire != "" {
			text += "=" + a.Wire
		}
		if a.Required {
			text += "!"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func warnings(cat *catalog.Catalog) string {
	all := cat.Warnings
	for _, tool := range cat.Tools {
		all = append(all, tool.Detail().Warnings...)
	}
	return strings.Join(all, "\n")
}

func equal(t testing.TB, got any, want string) {
	t.Helper()
	if text := spell(got); text != want {
		t.Errorf("got  %.2000s\nwant %s", text, want)
	}
}

func contains(t testing.TB, got any, want string) {
	t.Helper()
	if text := spell(got); !strings.Contains(text, want) {
		t.Errorf("got  %.2000s\nwant it to hold %s", text, want)
	}
}

func spell(v any) string {
	if text := fmt.Sprintf("%s", v); !strings.Contains(text, "%!s") {
		return text
	}
	return fmt.Sprint(v)
}

// repeat joins n copies of a text, in which # stands for the copy's number, ^
// for the next, and @ for a #.
func repeat(n int, text string) string {
	var b strings.Builder
	for i := range n {
		if i > 0 {
			b.WriteByte(',')
		}
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "^", fmt.Sprint(i+1)), "@", "#"))
	}
	return b.String()
}
