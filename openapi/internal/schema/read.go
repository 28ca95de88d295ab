package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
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

func (s *Schema) readType(c *Converter, parts, binding []*tree.Node) {
	s.Format = first(parts, "format").Str()
	s.Nullable = first(parts, "nullable").True() || first(parts, "x-nullable").True()
	declared := first(binding, "type")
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
	if s.Format == "int-or-string" || first(parts, "x-kubernetes-int-or-string").True() {
		s.Types, s.Format = []string{"integer", "string"}, ""
	}
	slices.Sort(s.Types)
	s.Types = slices.Compact(s.Types)
	switch {
	case s.Types != nil:
	case len(names) == 1 && (names[0] == "null" || names[0] == ""):
		s.Types = []string{"null"}
	case first(parts, "properties") != nil && !c.hasOtherBranch(parts, "object"):
		s.Types, s.guessed = []string{"object"}, c.isForRequests()
	case first(parts, "items") != nil && !c.hasOtherBranch(parts, "array"):
		s.Types, s.guessed = []string{"array"}, c.isForRequests()
	}
	encoded := first(parts, "contentEncoding").Str()
	if encoded == "base64" {
		s.Format = "byte"
	}
	if encoded == "binary" {
		s.Format = "binary"
	}
	media := first(parts, "contentMediaType").Str()
	s.Binary = s.Allows("string") && (s.Format == "binary" || media != "" && media != "application/json" && encoded == "")
}

func unions(parts []*tree.Node) []*tree.Node {
	return slices.Concat(all(parts, "oneOf", tree.Array), all(parts, "anyOf", tree.Array))
}

// hasOtherBranch reports a union's branch that names another type than this.
func (c *Converter) hasOtherBranch(parts []*tree.Node, kind string) bool {
	for _, union := range unions(parts) {
		for _, item := range union.Items() {
			branch, _ := c.flatten([]*tree.Node{item.Value})
			if slices.ContainsFunc(first(branch, "type").Strings(), func(name string) bool { return name != kind && name != "null" }) {
				return true
			}
		}
	}
	return false
}

func (s *Schema) readText(c *Converter, parts []*tree.Node) {
	s.Description = c.Text(first(parts, "description"))
	if title := c.Text(first(parts, "title")); strings.Contains(title, " ") && !s.Is("object") {
		s.title = title
	}
	if first(parts, "deprecated").True() {
		s.Description = MarkDeprecated(s.Description)
	}
}

func (s *Schema) readObject(c *Converter, parts []*tree.Node) {
	if !s.Allows("object") {
		return
	}
	var names []string
	sources, required := map[string][]*tree.Node{}, map[string]bool{}
	for _, properties := range all(parts, "properties", tree.Object) {
		members := cmp.Or(c.doc.Follow(properties), properties).Members()
		if c.fuel -= len(members); c.fuel < 0 {
			return
		}
		for _, m := range members {
			if sources[m.Key] == nil {
				names = append(names, m.Key)
			}
			sources[m.Key] = append(sources[m.Key], m.Value)
			required[m.Key] = required[m.Key] || m.Value.Get("required").True()
		}
	}
	for _, list := range all(parts, "required", tree.Array) {
		c.fuel -= len(list.Items())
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
	s.findSubtypes(c, parts)
	other := cmp.Or(first(parts, "additionalProperties"), first(parts, "unevaluatedProperties"))
	switch {
	case cmp.Or(first(parts, "patternProperties"), first(parts, "then"), first(parts, "else"), first(parts, "dependentSchemas")) != nil,
		s.problems != nil, other.True(),
		// Subtypes bring keys of their own, and so may a union's branches.
		first(parts, "discriminator") != nil && unions(parts) == nil,
		other.Kind() == tree.Object && first(parts, "additionalProperties") == nil && unions(parts) != nil:
		s.Additional = &Schema{}
	case other.Kind() == tree.Object:
		s.Additional = c.of(other)
	case other.Kind() == tree.Bool:
		s.Closed = len(s.Properties) == len(names) && first(parts, "properties") != nil
	}
}

func (s *Schema) readArray(c *Converter, parts []*tree.Node) {
	if !s.Allows("array") {
		return
	}
	tuple := first(parts, "prefixItems")
	c.fuel -= len(tuple.Items())
	for _, item := range tuple.Items() {
		s.Prefix = append(s.Prefix, c.of(item.Value))
	}
	// "items" begins where its own schema's tuple ends.
	if items := all(parts, "items", tree.Object); items != nil && len(all(parts, "prefixItems", tree.Array)) < 2 {
		s.Items = c.of(items...)
	}
}

// readUnion reads oneOf as anyOf: real documents' branches often overlap.
func (s *Schema) readUnion(c *Converter, parts []*tree.Node) {
	lists := unions(parts)
	if lists == nil {
		return
	}
	own := map[*tree.Node]bool{}
	for _, part := range parts {
		own[part] = true
	}
	for _, union := range lists {
		c.fuel -= len(union.Items())
		// A subtype inherits its parent's list of subtypes, which says nothing.
		if slices.ContainsFunc(union.Items(), func(m tree.Member) bool { return own[c.doc.Follow(m.Value)] }) {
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
	s.Closed = s.Closed && s.AnyOf == nil
	switch {
	case len(s.AnyOf) > 1:
		s.nameKinds(first(parts, "discriminator"))
	case len(s.AnyOf) == 1 && s.Properties == nil && s.Items == nil && s.Additional == nil:
		s.become(s.AnyOf[0].Load())
	}
}

// become turns "A or null" into A, nullable.
func (s *Schema) become(branch *Schema) {
	if branch.Types == nil && s.Types != nil {
		return
	}
	only := *branch.Copy()
	only.Nullable = only.Nullable || s.Nullable
	only.Description, only.title = cmp.Or(s.Description, only.Description), cmp.Or(s.title, only.title)
	only.Format = cmp.Or(only.Format, s.Format)
	for _, k := range s.Keywords {
		only.Set(k.Key, k.Value)
	}
	only.name, only.sources = s.name, s.sources
	if s.problems != nil {
		only.problems = s.problems
	}
	*s = only
}

// nameKinds says which values choose the branches, if the branches do not.
func (s *Schema) nameKinds(discriminator *tree.Node) {
	name := discriminator.Get("propertyName").Str()
	if name == "" || slices.ContainsFunc(slices.Concat(s.Properties, s.AnyOf[0].Load().Properties), func(p Property) bool {
		return p.Name == name && p.Schema.Load().has("enum")
	}) {
		return
	}
	var kinds []string
	for _, m := range discriminator.Get("mapping").Members() {
		kinds = append(kinds, m.Key)
	}
	if kinds == nil {
		for _, branch := range s.AnyOf {
			kinds = append(kinds, branch.name)
		}
	}
	if !slices.Contains(kinds, "") {
		s.Description = strings.TrimSpace(s.Description + " `" + name + "` is one of: " + clip.Prose(strings.Join(kinds, ", "), 2*briefText))
	}
}

func isNull(n *tree.Node) bool {
	return n.Get("type").Str() == "null" || n.Get("type").Kind() == tree.Null
}
