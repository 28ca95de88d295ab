package diff

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// Undescribed returns the served tools whose answers Drift cannot compare, because they
// have a schema and the live document says nothing. A nil live catalog says nothing at all.
func Undescribed(cat *catalog.Catalog, served []*catalog.Tool, live *catalog.Catalog, baseURL string) []*catalog.Tool {
	var counterparts map[*catalog.Tool]*catalog.Tool
	if live != nil {
		counterparts = align(cat, live, baseURL)
	}
	return slices.DeleteFunc(slices.Clone(served), func(t *catalog.Tool) bool {
		if t.Parts != nil || t.AliasOf != "" || !DescribesAnswer(t) {
			return true
		}
		actual := counterparts[t]
		return live != nil && (actual == nil || DescribesAnswer(actual))
	})
}

// DescribesAnswer reports whether a tool's schema names any field of its answer.
func DescribesAnswer(t *catalog.Tool) bool {
	isNamed := func(field jsonschema.Field) bool { return field.Name != jsonschema.AnyField }
	return t.Shapes().Output != nil && slices.ContainsFunc(jsonschema.Parse(t.Shapes().Output).Fields(), isNamed)
}
