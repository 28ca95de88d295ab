package paging

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// readOutline returns an answer with every field that the document declares, so that
// a schema can be read in the same way as an answer. It is nil if there is no schema.
func (p *Plan) readOutline() *tree.Node {
	if p.tool.Shapes == nil || p.tool.Shapes().Output == nil {
		return nil
	}
	return outlineOf(jsonschema.Parse(p.tool.Shapes().Output), maxDepth)
}

func outlineOf(s *jsonschema.Schema, depth int) *tree.Node {
	forms := s.Forms()
	takes := func(kind string) bool {
		return slices.ContainsFunc(forms, func(form *jsonschema.Schema) bool { return form.Takes(kind) })
	}
	for _, form := range forms {
		if form.Takes("array") || form.Items != nil {
			return tree.Raw("[" + itemOutline(form.Items).String() + "]")
		}
	}
	switch {
	case takes("integer") || takes("number"):
		return tree.Raw("1")
	case takes("boolean"):
		return tree.Raw("true")
	case takes("string") || s == nil || !takes("object") && s.Fields() == nil:
		return tree.Text("text")
	}
	object := tree.NewObject()
	if depth == 0 {
		return object
	}
	for _, field := range s.Fields() {
		if field.Name != jsonschema.AnyField {
			object.Set(field.Name, outlineOf(field.Schema, depth-1))
		}
	}
	return object
}

// itemOutline has only an item's keys, which is all that paging looks at.
func itemOutline(s *jsonschema.Schema) *tree.Node {
	fields := s.Fields()
	if fields == nil && !slices.ContainsFunc(s.Forms(), func(form *jsonschema.Schema) bool { return form.Takes("object") }) {
		return tree.Text("text")
	}
	item := tree.NewObject()
	for _, field := range fields {
		item.Set(field.Name, tree.Text("text"))
	}
	return item
}
