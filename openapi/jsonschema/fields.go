package jsonschema

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Forms lists the schema and all that it may stand for through references and
// anyOf, the nearest first. A nil schema has none.
func (s *Schema) Forms() []*Schema {
	if s != nil && s.Ref == nil && s.AnyOf == nil {
		return []*Schema{s}
	}
	return s.reach(func(form *Schema) []*Schema { return form.AnyOf })
}

// formsAndItems is Forms, except that it looks through arrays too, as a key in a path does.
func (s *Schema) formsAndItems() []*Schema {
	return s.reach(func(form *Schema) []*Schema {
		return slices.Concat(form.AnyOf, []*Schema{form.Items}, form.Prefix)
	})
}

// reach lists each schema once that references and next lead to.
func (s *Schema) reach(next func(*Schema) []*Schema) []*Schema {
	var found []*Schema
	seen := map[*Schema]bool{}
	add := func(form *Schema) {
		if form != nil && !seen[form] {
			seen[form] = true
			found = append(found, form)
		}
	}
	add(s)
	for i := 0; i < len(found); i++ {
		add(found[i].Ref)
		for _, form := range next(found[i]) {
			add(form)
		}
	}
	return found
}

// AnyField is the name of the field that stands for a map's values.
const AnyField = "*"

// A Field is a key that a value may have.
type Field struct {
	Name   string
	Schema *Schema
}

// Fields lists the schema's keys in order, looking through references, anyOf
// and arrays. A key that several forms declare has the union of their schemas.
func (s *Schema) Fields() []Field {
	var fields []Field
	positions := map[string]int{}
	add := func(name string, value *Schema) {
		i, known := positions[name]
		if known {
			fields[i].Schema = union(fields[i].Schema, value)
			return
		}
		positions[name] = len(fields)
		fields = append(fields, Field{Name: name, Schema: value})
	}
	for _, form := range s.formsAndItems() {
		for _, name := range form.Names {
			add(name, form.Properties[name])
		}
		if form.Additional != nil && len(form.Additional.Source.Members()) > 0 {
			add(AnyField, form.Additional)
		}
	}
	return fields
}

// union returns a schema that allows what either does. One of them may be nil.
func union(a, b *Schema) *Schema {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	source := tree.NewObject().Set("anyOf", tree.NewArray(a.Source, b.Source))
	return &Schema{Source: source, AnyOf: []*Schema{a, b}}
}
