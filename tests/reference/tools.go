package main

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/gen/officium"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const toolsOpening = `# The built-in tools

Required arguments are bold. ` + "`logos-mcp tools NAME`" + ` prints a full schema. For other routes,
[join the API's own document](mounts.md#several-documents).
`

const hiding = `
## Showing a hidden tool

Running an agent, listing queries and the other hidden routes are not served, whatever a filter or joined document says.
To serve one, pass an overlay:

` + "```yaml" + `
overlay: 1.0.0
info: {title: More tools, version: "1"}
actions:
  - {target: "$.paths['/agents/{name}/run'].post", update: {x-mcp: {hide: false}}}
` + "```\n"

func toolsPage() string {
	return toolsOpening + apiSection("Council", council.Catalog()) + apiSection("Officium", officium.Catalog()) + hiding
}

func apiSection(name string, cat *catalog.Catalog) string {
	served, _ := catalog.Filter{}.Apply(cat)
	var text strings.Builder
	fmt.Fprintf(&text, "\n## %s\n\n%d tools, at `%s` by default.\n\n| Tool | Calls | Does |\n|---|---|---|\n", name, len(served), cat.Server)
	for _, t := range served {
		fmt.Fprintf(&text, "| `%s`%s | %s | %s%s |\n", t.Name, arguments(t.Detail()), calls(t), kind(t), t.Detail().Description)
	}
	var hidden []string
	for _, t := range cat.Tools {
		if t.Hidden {
			hidden = append(hidden, "`"+t.Name+"` ("+calls(t)+")")
		}
	}
	fmt.Fprintf(&text, "\nHidden: %s.\n", strings.Join(hidden, ", "))
	return text.String()
}

func kind(t *catalog.Tool) string {
	switch {
	case t.ReadOnly:
		return ""
	case t.Destructive:
		return "*Destructive.* "
	}
	return "*Write.* "
}

func calls(t *catalog.Tool) string {
	if t.Parts == nil {
		return "`" + t.Route() + "`"
	}
	var parts []string
	for _, part := range t.Parts {
		parts = append(parts, "`"+part.Tool+"`")
	}
	return strings.Join(parts, ", ")
}

func arguments(detail *catalog.Detail) string {
	if len(detail.Args) == 0 {
		return ""
	}
	var all []string
	for _, arg := range detail.Args {
		text := arg.Name
		if arg.Required {
			text = "**" + text + "**"
		}
		var values []string
		for _, value := range gjson.GetBytes(detail.Input, "properties."+arg.Name+".enum").Array() {
			values = append(values, value.String())
		}
		if values != nil {
			text += ": " + strings.Join(values, "/")
		}
		if arg.Default != nil {
			text += "=`" + string(arg.Default) + "`"
		}
		all = append(all, text)
	}
	return " (" + strings.Join(all, ", ") + ")"
}
