package codegen

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const embedDirective = "//go:embed " + documentFile

// catalogSource writes Catalog, and apart from it the bulky shapes. Details
// and shapes are functions, so a tool costs nothing until it is used.
func catalogSource(cat *catalog.Catalog, bound map[string]string) (source, shapes string) {
	var tools, details, deep strings.Builder
	names, goNames := newScope(), map[string]string{}
	for _, tool := range cat.Tools {
		name := names.claim(exported(tool.Name))
		goNames[tool.Name] = name
		fmt.Fprintf(&details, "\nfunc detail%s() *catalog.Detail {\nreturn &%s\n}\n", name, structLiteral(*tool.Detail(), code{"Bind": bound[tool.Route()]}))
		shared := name
		if tool.AliasOf != "" {
			shared = goNames[tool.AliasOf]
		} else {
			fmt.Fprintf(&deep, "\nfunc shapes%s() *catalog.Shapes {\nreturn &%s\n}\n", name, structLiteral(*tool.Shapes(), nil))
		}
		tools.WriteString(fields(reflect.ValueOf(*tool), code{
			"Detail": "sync.OnceValue(detail" + name + ")",
			"Shapes": "sync.OnceValue(shapes" + shared + ")",
		}, true) + ",\n")
	}
	whole := structLiteral(*cat, code{
		"Files":    "",
		"Tools":    "[]*catalog.Tool{\n" + tools.String() + "}",
		"Document": "func() []byte { return openAPIDocument }",
	})
	return fmt.Sprintf(`// If this line does not compile, regenerate the package.
const _ = catalog.SupportsV1

%s
var openAPIDocument []byte

// Catalog returns the API's tools, bound to the typed client. Each call makes a
// new one, which the caller may change.
func Catalog() *catalog.Catalog {
return &%s
}
%s`, embedDirective, whole, &details), deep.String()
}
