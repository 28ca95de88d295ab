// Package abridge shortens an input schema for a client that takes only small ones.
// The short schema allows whatever the whole one does.
package abridge

import (
	"encoding/json"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A level says how much of a schema is written.
type level struct {
	// depth is how far below the root a schema keeps more than its outline.
	depth int
	// These bound, in bytes, an argument's description, a deeper one, and any other
	// keyword, such as a list of values.
	prose, innerProse, keyword int
}

// The levels give up the arguments' own descriptions last.
var levels = []level{
	{depth: 8, prose: 1000, innerProse: 200, keyword: 2000},
	{depth: 8, prose: 300, innerProse: 80, keyword: 1000},
	{depth: 4, prose: 200, innerProse: 50, keyword: 500},
	{depth: 4, prose: 120, keyword: 500},
	{depth: 3, prose: 120, keyword: 300},
	{depth: 2, prose: 120, keyword: 300},
	{depth: 2, prose: 70, keyword: 200},
	{depth: 1, prose: 120, keyword: 200},
	{depth: 1, prose: 70, keyword: 200},
	{depth: 1, prose: 40, keyword: 100},
	{depth: 1, prose: 20},
	{depth: 1},
}

// Schema returns the schema in at most limit bytes, with as much detail as fits.
func Schema(whole json.RawMessage, limit int) json.RawMessage {
	root := jsonschema.Parse(whole)
	for _, l := range levels {
		w := writer{level: l, schemasLeft: limit / len(`"":{},`)}
		short := w.schema(root, 0).JSON()
		if w.schemasLeft >= 0 && len(short) <= limit {
			return short
		}
	}
	return someArguments(root, limit)
}

// A writer is one try at one level.
type writer struct {
	level
	// schemasLeft ends a try that cannot fit, since references can multiply a schema.
	schemasLeft int
}

// schema writes references out in place.
func (w *writer) schema(s *jsonschema.Schema, depth int) *tree.Node {
	if s.Source.Kind() != tree.Object {
		return s.Source
	}
	w.schemasLeft--
	if depth >= w.depth || w.schemasLeft < 0 {
		return w.outline(s, depth)
	}
	short := tree.NewObject()
	if s.Ref != nil {
		// This counts as a step down, so that references in a circle come to an end.
		short = w.schema(s.Ref, depth+1).Clone()
	}
	for _, keyword := range s.Source.Members() {
		short.Set(keyword.Key, w.value(s, keyword, depth))
	}
	return short
}

// value returns what is written for a keyword, or nil to leave it out.
func (w *writer) value(s *jsonschema.Schema, keyword tree.Member, depth int) *tree.Node {
	switch keyword.Key {
	case "type", "required":
		return keyword.Value
	case "$ref", "$defs", "not":
		// A shortened "not" would refuse more than the whole one.
		return nil
	case "description":
		return w.description(s, depth)
	case "properties":
		properties := tree.NewObject()
		for _, name := range s.Names {
			properties.Set(name, w.schema(s.Properties[name], depth+1))
		}
		return properties
	case "items":
		return w.schema(s.Items, depth+1)
	case "additionalProperties":
		return w.schema(s.Additional, depth+1)
	case "anyOf":
		return w.each(s.AnyOf, depth+1)
	case "prefixItems":
		return w.each(s.Prefix, depth+1)
	}
	return w.ifShort(keyword.Value)
}

func (w *writer) each(schemas []*jsonschema.Schema, depth int) *tree.Node {
	list := tree.NewArray()
	for _, s := range schemas {
		list.Append(w.schema(s, depth))
	}
	return list
}

func (w *writer) description(s *jsonschema.Schema, depth int) *tree.Node {
	limit := w.prose
	if depth > 1 {
		limit = w.innerProse
	}
	text := clip.Within(s.Source.Get("description").Str(), limit)
	if text == "" {
		return nil
	}
	return tree.Text(text)
}

func (w *writer) ifShort(value *tree.Node) *tree.Node {
	if len(value.String()) > w.keyword {
		return nil
	}
	return value
}

// outline says what kind of value a schema takes, and nothing of what is inside it.
func (w *writer) outline(s *jsonschema.Schema, depth int) *tree.Node {
	short := typeOf(s)
	if s.Items != nil && s.Prefix == nil && s.AnyOf == nil && !s.Items.Takes("array") {
		short.Set("items", typeOf(s.Items))
	}
	short.Set("description", w.description(s, depth))
	short.Set("enum", w.ifShort(s.Source.Get("enum")))
	return short
}

// typeOf returns a schema with the types of all the forms that a value may take.
func typeOf(s *jsonschema.Schema) *tree.Node {
	var types []string
	for _, form := range s.Forms() {
		if form.Types == nil && form.Ref == nil && form.AnyOf == nil {
			return tree.NewObject()
		}
		types = append(types, form.Types...)
	}
	slices.Sort(types)
	types = slices.Compact(types)

	short := tree.NewObject()
	if len(types) == 1 {
		short.Set("type", tree.Text(types[0]))
	} else if len(types) > 1 {
		short.Set("type", textList(types))
	}
	if slices.Contains(types, "array") {
		short.Set("items", tree.NewObject()) // Some clients refuse an array without it.
	}
	return short
}

func textList(texts []string) *tree.Node {
	list := tree.NewArray()
	for _, text := range texts {
		list.Append(tree.Text(text))
	}
	return list
}

// someArguments is for a schema whose names alone are too long. It lists those that
// fit, the required ones first, and allows any other.
func someArguments(root *jsonschema.Schema, limit int) json.RawMessage {
	short := tree.Raw(`{"type":"object","properties":{},"required":[],"additionalProperties":true}`)
	properties := short.Get("properties")
	for _, name := range slices.Concat(root.Required, root.Names) {
		argument := root.Properties[name]
		if argument == nil || properties.Get(name) != nil {
			continue
		}
		kind := typeOf(argument)
		// A required name is written twice.
		cost := 2*len(tree.Quote(name)) + len(kind.JSON()) + len(":,,")
		if len(short.JSON())+cost > limit {
			break
		}
		properties.Set(name, kind)
		if slices.Contains(root.Required, name) {
			short.Get("required").Append(tree.Text(name))
		}
	}
	return short.JSON()
}
