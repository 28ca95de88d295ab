// Package layout_test holds the packages to the directions in docs/architecture.md.
package layout_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

const module = "github.com/logosmcp/logos-mcp/"

// mayImport lists, for each folder, the folders of ours that it may import
// besides itself. The longest matching folder counts.
var mayImport = map[string][]string{
	"api":                      {},
	"openapi/tree":             {},
	"openapi/clip":             {},
	"openapi/words":            {},
	"openapi/jsonschema":       {},
	"openapi/catalog":          {},
	"openapi/catalog/validate": {},
	"openapi/paging":           {"openapi/catalog"},
	"openapi/diff":             {"openapi/catalog", "openapi/catalog/validate"},
	"openapi":                  {"openapi/catalog", "openapi/paging", "openapi/catalog/validate"},
	"openapi/join":             {"openapi", "openapi/catalog"},
	"openapi/prune":            {"openapi", "openapi/catalog"},
	"openapi/codegen":          {"openapi", "openapi/prune", "openapi/catalog", "openapi/catalog/validate"},
	"openapi/mock":             {"openapi", "openapi/catalog", "openapi/paging", "openapi/catalog/validate"},
	"gen":                      {"openapi/catalog"},
	"compound":                 {"openapi/paging", "openapi/catalog", "openapi/paging", "bridge/call"},
	"bridge/call":              {"openapi/paging", "openapi/catalog", "bridge/internal"},
	"bridge/internal":          {"openapi/catalog", "openapi/paging", "openapi/catalog/validate", "bridge/call", "bridge/internal/address", "bridge/transport", "compound"},
	"bridge/internal/address":  {"openapi/catalog"},
	"bridge/transport":         {"openapi/catalog", "bridge/internal/address"},
	"bridge":                   {"openapi/catalog", "openapi/prune", "openapi/paging", "bridge/call", "bridge/internal", "bridge/transport", "compound"},
	"bridge/cli":               {"bridge", "bridge/call", "bridge/internal", "bridge/internal/address", "bridge/transport", "openapi/catalog", "openapi/catalog/validate", "openapi/join", "openapi/diff"},
	"cmd/logos-mcp":            {"bridge/cli", "gen", "openapi", "openapi/catalog", "openapi/diff", "openapi/mock"},
	"cmd/logos-mcp-gen":        {"openapi/codegen", "openapi", "openapi/catalog", "bridge/cli"},
}

// anyoneMayImport lists the small packages at the bottom, which import only each other.
var anyoneMayImport = []string{"openapi/tree", "openapi/clip", "openapi/words", "openapi/jsonschema"}

func folderOf(pkg string) string {
	folder := ""
	for candidate := range mayImport {
		if strings.HasPrefix(pkg+"/", module+candidate+"/") && len(candidate) > len(folder) {
			folder = candidate
		}
	}
	return folder
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Dir = harness.Root()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestImportsPointOneWay(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		fields := strings.Fields(line)
		pkg, folder := fields[0], folderOf(fields[0])
		if strings.HasPrefix(pkg, module+"tests/") {
			continue
		} else if folder == "" {
			t.Errorf("%s is in no known folder", pkg)
		}
		for _, imported := range fields[1:] {
			host, _, _ := strings.Cut(imported, "/")
			ours := strings.HasPrefix(imported, module)
			if ours && folderOf(imported) != folder && !slices.Contains(slices.Concat(mayImport[folder], anyoneMayImport), folderOf(imported)) ||
				folder == "openapi/catalog" && strings.Contains(host, ".") {
				t.Errorf("%s must not import %s", pkg, imported)
			}
		}
	}
}

// These would each add megabytes, or milliseconds at every start.
func TestTheServerLinksNoHeavyPackage(t *testing.T) {
	for pkg := range strings.Lines(goList(t, "-deps", "./cmd/logos-mcp")) {
		for _, heavy := range []string{"testing\n", "github.com/oapi-codegen/oapi-codegen", "github.com/getkin/", "github.com/santhosh-tekuri/"} {
			if strings.HasPrefix(pkg, heavy) {
				t.Errorf("the server links %s", pkg)
			}
		}
	}
}
