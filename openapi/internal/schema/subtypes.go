package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A family is the subtypes that a discriminator chooses among, where no union lists them.
type family struct {
	tag     string
	members []Property
	// added and note are worked out when they are first shown, since a subtype
	// may hold its own base.
	added  []Property
	note   string
	isRead bool
}

// These bound what one discriminator adds to a schema: subtypes, and bytes of its note.
const (
	maxSubtypes = 32
	maxKinds    = 400
)

func (s *Schema) findSubtypes(c *Converter, parts []*tree.Node) {
	i := slices.IndexFunc(parts, func(n *tree.Node) bool { return n.Get("discriminator") != nil })
	if i < 0 || !c.isForRequests() || unions(parts) != nil {
		return
	}
	base := parts[i]
	// What extends the base is one of the subtypes, and has no siblings' fields.
	for _, child := range c.childrenOf(base) {
		if slices.Contains(parts, child.Value) {
			return
		}
	}
	discriminator := base.Get("discriminator")
	f := &family{tag: cmp.Or(discriminator.Get("propertyName").Str(), discriminator.Str())}
	for _, subtype := range c.subtypesOf(base) {
		f.members = append(f.members, Property{Name: subtype.Key, Schema: c.of(subtype.Value)})
	}
	if len(f.members) > 0 && len(f.members) <= maxSubtypes {
		s.family = f
	}
}

// subtypesOf returns the subtypes by the values that choose them.
func (c *Converter) subtypesOf(base *tree.Node) []tree.Member {
	var subtypes []tree.Member
	for _, m := range base.Get("discriminator", "mapping").Members() {
		target := c.doc.Root.Get("components", "schemas", m.Value.Str())
		if target == nil {
			target, _ = c.doc.Lookup(m.Value.Str()) // A broken entry adds no fields.
		}
		if target != nil && target != base {
			subtypes = append(subtypes, tree.Member{Key: m.Key, Value: target})
		}
	}
	for _, child := range c.childrenOf(base) {
		isMapped := slices.ContainsFunc(subtypes, func(m tree.Member) bool { return m.Value == child.Value })
		if !isMapped && len(subtypes) <= maxSubtypes {
			name := cmp.Or(child.Value.Get("x-ms-discriminator-value").Str(), child.Key)
			subtypes = append(subtypes, tree.Member{Key: name, Value: child.Value})
		}
	}
	return subtypes
}

func (c *Converter) childrenOf(base *tree.Node) []tree.Member {
	if c.children != nil {
		return c.children[base]
	}
	c.children = map[*tree.Node][]tree.Member{}
	for _, named := range slices.Concat(c.doc.Root.Get("components", "schemas").Members(), c.doc.Root.Get("definitions").Members()) {
		if !named.Value.MayHold("allOf") {
			continue
		}
		for _, item := range named.Value.Get("allOf").Items() {
			parent := c.doc.Follow(item.Value)
			c.children[parent] = append(c.children[parent], named)
		}
	}
	return c.children[base]
}

// SubtypeFields returns the fields that subtypes add, none of them required, and
// a sentence on which subtype has which.
func (s *Schema) SubtypeFields() ([]Property, string) {
	f := s.family
	if f == nil {
		return nil, ""
	}
	if !f.isRead {
		f.read(s)
	}
	return f.added, f.note
}

// Discriminator returns the field that chooses among the subtypes, if there are any.
func (s *Schema) Discriminator() string { return cmp.Or(s.family, &family{}).tag }

func (f *family) read(base *Schema) {
	f.isRead = true
	var kinds []string
	for _, subtype := range f.members {
		var names []string
		for _, p := range subtype.Schema.Load().Properties {
			if base.Property(p.Name) == nil {
				names = append(names, p.Name)
				f.add(p)
			}
		}
		if names == nil {
			kinds = append(kinds, subtype.Name)
		} else {
			kinds = append(kinds, subtype.Name+" ("+strings.Join(names, ", ")+")")
		}
	}
	f.note = "`" + f.tag + "` is one of: " + clip.Prose(strings.Join(kinds, ", "), maxKinds)
}

// add lets a field that several subtypes have take the values of any of them.
func (f *family) add(field Property) {
	i := slices.IndexFunc(f.added, func(p Property) bool { return p.Name == field.Name })
	if i < 0 {
		f.added = append(f.added, Property{Name: field.Name, Schema: field.Schema})
		return
	}
	known := f.added[i].Schema
	branches := []*Schema{known}
	if known.sources == nil {
		branches = known.AnyOf
	}
	if !slices.ContainsFunc(branches, field.Schema.isSpeltAs) {
		f.added[i].Schema = &Schema{AnyOf: append(branches, field.Schema)}
	}
}

func (s *Schema) isSpeltAs(other *Schema) bool {
	return slices.EqualFunc(s.sources, other.sources, func(a, b *tree.Node) bool { return a == b || a.String() == b.String() })
}
