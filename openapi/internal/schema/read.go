package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/internal/tree"
)

// first returns the nearest value of a keyword.
func first(parts []*tree.Node, key string) *tree.Node {
	for _, part := range parts {
		if n := part.Get(key); n != nil {
			return n
		}
	}
	return nil
}

// all returns every value of a keyword that is of the kind.
func all(parts []*tree.Node, key string, kind tree.Kind) []*tree.Node {
	var found []*tree.Node
	for _, part := range parts {
		if n := part.Get(key); n.Kind() == kind {
			found = append(found, n)
		}
	}
	return found
}

func (s *Schema) readType(parts []*tree.Node) {
	s.Format = first(parts, "format").Str()
	s.Nullable = first(parts, "nullable").True() || first(parts, "x-nullable").True()
	declared := first(parts, "type")
	names := declared.Strings()
	if declared.Kind() == tree.Null {
		names = []string{"null"}
	}
	for _, name := range names {
		switch name = strings.ToLower(name); name {
		case "null", "": // YAML reads an unquoted null as no string at all
			s.Nullable = true
		case "file":
			s.Types, s.Format = append(s.Types, "string"), "binary"
		case "string", "number", "integer", "boolean", "array", "object":
			s.Types = append(s.Types, name)
		}
	}
	slices.Sort(s.Types)
	s.Types = slices.Compact(s.Types)
	switch {
	case s.Types != nil:
	case len(names) == 1 && (names[0] == "null" || names[0] == ""):
		s.Types = []string{"null"}
	case first(parts, "properties") != nil:
		s.Types = []string{"object"}
	case first(parts, "items") != nil:
		s.Types = []string{"array"}
	}
	encoded := first(parts, "contentEncoding").Str()
	if encoded == "base64" {
		s.Format = "byte"
	}
	media := first(parts, "contentMediaType").Str()
	s.Binary = s.allows("string") && (s.Format == "binary" || media != "" && media != "application/json" && encoded == "")
}

func (s *Schema) readText(parts []*tree.Node) {
	s.Description = Tidy(first(parts, "description").Str())
	if title := Tidy(first(parts, "title").Str()); strings.Contains(title, " ") && !s.Is("object") {
		s.title = title
	}
	if first(parts, "deprecated").True() {
		s.Description = MarkDeprecated(s.Description)
	}
}

func (s *Schema) readObject(c *Converter, parts []*tree.Node) {
	if !s.allows("object") {
		return
	}
	var names []string
	sources, required := map[string][]*tree.Node{}, map[string]bool{}
	for _, properties := range all(parts, "properties", tree.Object) {
		for _, m := range cmp.Or(c.doc.Follow(properties), properties).Members() {
			if sources[m.Key] == nil {
				names = append(names, m.Key)
			}
			sources[m.Key] = append(sources[m.Key], m.Value)
			required[m.Key] = required[m.Key] || m.Value.Get("required").True()
		}
	}
	for _, list := range all(parts, "required", tree.Array) {
		for _, name := range list.Strings() {
			if !required[name] && sources[name] == nil {
				s.required = append(s.required, name)
			}
			required[name] = true
		}
	}
	for _, name := range names {
		if own, _ := c.flatten(sources[name]); !first(own, c.omit).True() {
			s.Properties = append(s.Properties, Property{name, c.of(sources[name]...), required[name]})
		}
	}
	other := cmp.Or(first(parts, "additionalProperties"), first(parts, "unevaluatedProperties"))
	switch {
	case cmp.Or(first(parts, "patternProperties"), first(parts, "then"), first(parts, "else"), first(parts, "dependentSchemas")) != nil,
		s.problems != nil, other.True():
		s.Additional = &Schema{}
	case other.Kind() == tree.Object:
		s.Additional = c.of(other)
	case other.Kind() == tree.Bool:
		s.Closed = len(s.Properties) == len(names) && len(names) > 0
	}
}

func (s *Schema) readArray(c *Converter, parts []*tree.Node) {
	if !s.allows("array") {
		return
	}
	if items := all(parts, "items", tree.Object); items != nil {
		s.Items = c.of(items...)
	}
	if tuple := first(parts, "prefixItems"); tuple != nil {
		for _, item := range tuple.Items() {
			s.Prefix = append(s.Prefix, c.of(item.Value))
		}
	}
}

// readUnion reads oneOf as anyOf: real documents' branches often overlap.
func (s *Schema) readUnion(c *Converter, parts []*tree.Node) {
	for _, union := range slices.Concat(all(parts, "oneOf", tree.Array), all(parts, "anyOf", tree.Array)) {
		// A subtype inherits its parent's list of subtypes, which says nothing.
		if slices.ContainsFunc(union.Items(), func(m tree.Member) bool { return slices.Contains(parts, c.doc.Follow(m.Value)) }) {
			continue
		}
		for _, item := range union.Items() {
			if isNull(item.Value) {
				s.Nullable = true
			} else {
				s.AnyOf = append(s.AnyOf, c.of(item.Value))
			}
		}
	}
	if s.AnyOf != nil {
		s.Closed = false
	}
	// "A or null" is A, nullable.
	if len(s.AnyOf) == 1 && s.Properties == nil {
		only := *s.AnyOf[0].Load()
		only.Nullable = only.Nullable || s.Nullable
		only.Description, only.title = cmp.Or(s.Description, only.Description), cmp.Or(s.title, only.title)
		only.Keywords = slices.Clone(only.Keywords)
		for _, k := range s.Keywords {
			only.Set(k.Key, k.Value)
		}
		only.name, only.problems = s.name, slices.Concat(s.problems, only.problems)
		*s = only
	}
}

func isNull(n *tree.Node) bool {
	return n.Get("type").Str() == "null" || n.Get("type").Kind() == tree.Null
}
