package diff

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// maxForms bounds unions of unions, whose forms multiply.
const maxForms = 4096

// forms lists the alternatives of a schema, none of which is a union or a reference.
func (c *comparison) forms(s *jsonschema.Schema) []*jsonschema.Schema {
	s = s.Resolve()
	if s.AnyOf == nil {
		return []*jsonschema.Schema{s}
	}
	forms, known := c.unions[s]
	if known {
		return forms
	}
	c.unions[s] = nil // A union that holds itself gains nothing by it.
	seen := map[*jsonschema.Schema]bool{}
	for _, branch := range s.AnyOf {
		for _, form := range c.forms(branch) {
			form = joined(s, form)
			if len(forms) < maxForms && !seen[form] {
				seen[form] = true
				forms = append(forms, form)
			}
		}
	}
	c.unions[s] = forms
	return forms
}

// joined adds what a union says itself to one of its branches.
func joined(union, branch *jsonschema.Schema) *jsonschema.Schema {
	if union.Types == nil && union.Names == nil && union.Enum == nil {
		return branch
	}
	both := *branch
	if both.Types == nil {
		both.Types = union.Types
	}
	if both.Enum == nil {
		both.Enum = union.Enum
	}
	both.Additional = cmp.Or(branch.Additional, union.Others())
	both.Items = cmp.Or(branch.Items, union.Items)
	both.Pattern = cmp.Or(branch.Pattern, union.Pattern)
	both.Unique = branch.Unique || union.Unique
	both.Limits = slices.Concat(branch.Limits, union.Limits)
	both.Required = slices.Concat(branch.Required, union.Required)
	both.Names, both.Properties = nil, nil
	for _, name := range slices.Concat(union.Names, branch.Names) {
		if both.Properties[name] == nil {
			both.Add(name, cmp.Or(union.Properties[name], branch.Properties[name]))
		}
	}
	return &both
}

// formsOf lists the forms that allow a type.
func (c *comparison) formsOf(s *jsonschema.Schema, kind string) []*jsonschema.Schema {
	return slices.DeleteFunc(slices.Clone(c.forms(s)), func(form *jsonschema.Schema) bool { return !form.Allows(kind) })
}

// kinds lists the types that any form of the schema names.
func (c *comparison) kinds(s *jsonschema.Schema) []string {
	var all []string
	for _, form := range c.forms(s) {
		all = append(all, form.Types...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
