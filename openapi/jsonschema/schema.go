// Package jsonschema is the one model of the JSON Schemas that a catalog holds:
//
//	output := jsonschema.Parse(tool.Shapes().Output)
//	finding := output.Find(path)
//
// It knows the keywords that a catalog uses, and no others. Package validate
// checks values against the model.
package jsonschema

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// CutSize is the size in bytes past which a catalog's schemas leave structure out.
const CutSize = 256 << 10

// A Schema is one node of a JSON Schema. Its zero value allows anything.
// References are links, so schemas may form cycles. Reading is safe for
// concurrent use.
type Schema struct {
	// Source is the schema as it was written.
	Source *tree.Node
	// Never marks a schema that no value fits, such as false.
	Never bool
	// Partial marks a container whose members may have been left out at CutSize.
	Partial bool

	// Types is nil if any type is allowed.
	Types []string
	// Enum holds the values that both enum and const allow.
	Enum    []*tree.Node
	Limits  []Limit
	Pattern *Pattern

	// Names lists the keys of Properties in order.
	Names      []string
	Properties map[string]*Schema
	Required   []string
	Additional *Schema

	Prefix []*Schema
	Items  *Schema
	Unique bool

	Ref   *Schema
	AnyOf []*Schema
	Not   *Schema
}

// A Limit is a keyword that takes a number, such as minimum or maxItems.
type Limit struct {
	Keyword string
	// Digits is the number as it was written, which Value may have rounded.
	Digits string
	Value  float64
}

// Add declares a property.
func (s *Schema) Add(name string, value *Schema) {
	if s.Properties == nil {
		s.Properties = map[string]*Schema{}
	}
	s.Names = append(s.Names, name)
	s.Properties[name] = value
}

// Takes reports whether the schema names the type.
func (s *Schema) Takes(kind string) bool { return s != nil && slices.Contains(s.Types, kind) }

// Suggests is Takes, except that properties or items stand in for a missing type.
func (s *Schema) Suggests(kind string) bool {
	if s == nil || s.Types != nil {
		return s.Takes(kind)
	}
	return kind == "object" && s.Properties != nil || kind == "array" && s.Items != nil
}

// Allows reports whether the schema's types leave room for this one.
func (s *Schema) Allows(kind string) bool {
	return s.Types == nil || s.Takes(kind) || kind == "integer" && s.Takes("number")
}

// Limit returns the limit that a keyword sets, and whether there is one.
func (s *Schema) Limit(keyword string) (Limit, bool) {
	for _, limit := range s.Limits {
		if limit.Keyword == keyword {
			return limit, true
		}
	}
	return Limit{}, false
}

// Property returns the schema of an object's key, or nil if any value is allowed.
func (s *Schema) Property(name string) *Schema {
	property, declared := s.Properties[name]
	if declared {
		return property
	}
	return s.Additional
}

// Closed reports whether undeclared keys are refused.
func (s *Schema) Closed() bool { return s.Additional != nil && s.Additional.Never }

// Others returns the schema of undeclared keys. It is nil if they are refused
// or not described.
func (s *Schema) Others() *Schema {
	if s.Closed() {
		return nil
	}
	return s.Additional
}

// Item returns the schema of an array's item, or nil if there is none.
func (s *Schema) Item(index int) *Schema {
	if index < len(s.Prefix) {
		return s.Prefix[index]
	}
	return s.Items
}

// Resolve returns the definition that the schema refers to, or else the schema.
// Nothing is lost by it in a catalog, which writes nothing beside a reference.
func (s *Schema) Resolve() *Schema {
	if s == nil || s.Ref == nil {
		return s
	}
	return s.Ref
}
