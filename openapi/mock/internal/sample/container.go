package sample

import (
	"slices"
	"strconv"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func (m *maker) object(parts []*tree.Node, at place) *tree.Node {
	v := tree.NewObject()
	names, needed := keys(parts, at.hint)
	add := func(name string, must bool) {
		var schemas []*tree.Node
		for _, s := range parts {
			if !must && !m.fits(tree.Text(name), s.Get("propertyNames")) {
				return
			}
			schemas = append(schemas, m.memberSchemas(s, name)...)
		}
		inner := at.inside(parts, name, at.hint.Get(name))
		if v.Get(name) != nil || m.writeOnly(schemas...) || !must && inner.hint == nil && m.recurs(schemas, inner) {
			return
		}
		if member := m.value(schemas, inner); must || m.fits(member, schemas...) {
			v.Set(name, member)
		}
	}
	// An example shows which optional members belong together.
	full := at.levels > 0 && (at.hint.Kind() != tree.Object || first(parts, "discriminator") != nil)
	room := count(parts, "maxProperties", maxCount) - len(needed)
	for _, name := range names {
		if needed[name] {
			add(name, true)
		} else if room > 0 && (full || at.levels > 0 && at.hint.Get(name) != nil) {
			add(name, false)
			room--
		}
	}
	least := count(parts, "minProperties", 0)
	if names == nil && full && room > 0 && (first(parts, "additionalProperties").Members() != nil || first(parts, "patternProperties") != nil) {
		least = max(least, 1)
	}
	for i := 0; len(v.Members()) < least && i < len(names)+2*least && !m.spent(); i++ {
		if i < len(names) {
			add(names[i], false)
		} else {
			add(m.freeKey(parts, i-len(names)), false)
		}
	}
	for _, s := range parts {
		for _, name := range required(v, s) {
			add(name, true)
		}
	}
	return v
}

// keys lists an object's keys, in the example's order and then the schema's.
func keys(parts []*tree.Node, hint *tree.Node) (names []string, needed map[string]bool) {
	members := hint.Members()
	needed = map[string]bool{}
	for _, s := range parts {
		members = slices.Concat(members, s.Get("properties").Members())
		for _, name := range s.Get("required").Strings() {
			needed[name], members = true, append(members, tree.Member{Key: name})
		}
	}
	seen := map[string]bool{}
	for _, member := range members {
		if !seen[member.Key] {
			seen[member.Key], names = true, append(names, member.Key)
		}
	}
	return names, needed
}

// freeKey makes up a key of a map.
func (m *maker) freeKey(parts []*tree.Node, variant int) string {
	rule := tree.Raw(`{"type":"string"}`)
	if patterns := first(parts, "patternProperties").Members(); patterns != nil {
		rule.Set("pattern", tree.Text(patterns[0].Key))
	}
	key := m.value([]*tree.Node{rule, first(parts, "propertyNames")}, place{name: "key", variant: variant}).Str()
	if key == "" {
		return "key" + strconv.Itoa(variant)
	}
	return key
}

func (m *maker) array(parts []*tree.Node, at place) *tree.Node {
	v, hints, seen := tree.NewArray(), at.hint.Items(), map[string]bool{}
	contained := 0
	if first(parts, "contains") != nil {
		contained = count(parts, "minContains", 1)
	}
	least := max(count(parts, "minItems", 0), contained)
	wanted := least
	if at.levels > 0 {
		wanted = max(least, len(hints), 1)
		for _, s := range parts {
			wanted = max(wanted, len(tuple(s)))
		}
	}
	wanted = min(wanted, count(parts, "maxItems", maxCount))
	for try := 0; len(v.Items()) < wanted && try < 4*wanted && !m.spent(); try++ {
		i := len(v.Items())
		inner := at.inside(nil, at.name, nil)
		if inner.variant += try; try < len(hints) {
			inner.hint = hints[try].Value
		}
		var schemas []*tree.Node
		for _, s := range parts {
			if schemas = append(schemas, itemSchema(s, i)); i < contained {
				schemas = append(schemas, s.Get("contains"))
			}
		}
		if i >= least && inner.hint == nil && m.recurs(schemas, inner) {
			break
		}
		item := m.value(schemas, inner)
		if i >= least && !m.fits(item, schemas...) {
			break
		}
		if text := string(item.JSON()); !seen[text] {
			seen[text] = first(parts, "uniqueItems").True()
			v.Append(item)
		}
	}
	return v
}
