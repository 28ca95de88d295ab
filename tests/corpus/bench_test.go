//go:build external

package corpus

import (
	"os"
	"path/filepath"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func BenchmarkLoad(b *testing.B) {
	overlay := write(b, "overlay.yaml", []byte(`{overlay: 1.0.0, actions: [{target: "$.paths.*.delete", update: {x-mcp: {hide: true}}}]}`))
	for _, c := range []struct {
		name   string
		source catalog.Source
		list   bool
	}{
		{"GitHub", catalog.Source{Location: locate(gitHub)}, false},
		{"GitHub listed", catalog.Source{Location: locate(gitHub)}, true},
		{"GitHub overlaid", catalog.Source{Location: locate(gitHub), Overlays: []string{overlay}}, false},
		{"GitHub as YAML", catalog.Source{Location: asYAML(b, gitHub)}, false},
		{"Graph", catalog.Source{Location: locate(graphBeta)}, false},
		{"Graph listed", catalog.Source{Location: locate(graphBeta)}, true},
		{"Graph overlaid", catalog.Source{Location: locate(graphBeta), Overlays: []string{overlay}}, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				cat, err := openapi.Load(b.Context(), c.source)
				if err != nil {
					b.Fatal(err)
				}
				for i := 0; c.list && i < len(cat.Tools); i++ {
					cat.Tools[i].Detail()
				}
			}
		})
	}
}

func asYAML(b *testing.B, name string) string {
	var doc any
	data, err := os.ReadFile(locate(name))
	if err == nil {
		err = yaml.Unmarshal(data, &doc)
	}
	if err == nil {
		data, err = yaml.Marshal(doc)
	}
	if err != nil {
		b.Fatal(err)
	}
	return write(b, "openapi.yaml", data)
}

func write(b *testing.B, name string, data []byte) string {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}
