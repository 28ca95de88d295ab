package mock

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A rule is a schema to read a value by, and one to check it against. They
// differ only for a form's field that a union's branch declares.
type rule struct {
	shape *jsonschema.Schema
	check *validate.Schema
	// binary marks the contents of a file.
	binary bool
}

func newRule(schemas *schema.Converter, node *tree.Node) rule {
	converted := schemas.Convert(node)
	shape := jsonschema.Parse(schema.Deep(converted))
	return rule{shape: shape, check: (*validate.Schema)(shape), binary: converted.Binary}
}

// best returns the first reading of a text that fits, with its numbers and
// booleans unquoted, or else the problems of the first.
func (r rule) best(readings []*tree.Node, label string) (*tree.Node, []validate.Problem) {
	var first []validate.Problem
	for _, reading := range readings {
		mended, problems := r.check.Run(string(reading.JSON()), label, validate.Leniency{Mend: true, MendUntyped: true})
		if problems == nil {
			return tree.Raw(mended), nil
		}
		if first == nil {
			first = problems
		}
	}
	return readings[0], first
}

// takes reports whether the schema or one of its branches names such a type.
func takes(s *jsonschema.Schema, kinds ...string) bool {
	return slices.ContainsFunc(s.Forms(), func(form *jsonschema.Schema) bool {
		return slices.ContainsFunc(kinds, form.Suggests)
	})
}

// firstOf returns the first schema that pick finds in a schema or its branches.
func firstOf(s *jsonschema.Schema, pick func(*jsonschema.Schema) *jsonschema.Schema) *jsonschema.Schema {
	for _, form := range s.Forms() {
		found := pick(form)
		if found != nil {
			return found.Resolve()
		}
	}
	return nil
}

func property(s *jsonschema.Schema, name string) *jsonschema.Schema {
	return firstOf(s, func(form *jsonschema.Schema) *jsonschema.Schema { return form.Properties[name] })
}

func additional(s *jsonschema.Schema) *jsonschema.Schema {
	return firstOf(s, (*jsonschema.Schema).Others)
}

func member(s *jsonschema.Schema, name string) *jsonschema.Schema {
	return cmp.Or(property(s, name), additional(s))
}

func item(s *jsonschema.Schema) *jsonschema.Schema {
	return firstOf(s, func(form *jsonschema.Schema) *jsonschema.Schema { return form.Items })
}
