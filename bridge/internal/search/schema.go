package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// A schema is one node of a JSON Schema, parsed once so that it can be
// rendered at several depths. References are links, and may form cycles.
type schema struct {
	// keywords holds the node's members in order, as written.
	keywords []keyword
	// ref is the definition that "$ref" names.
	ref *schema
	// raw is the text of a schema that is true or false.
	raw string
}

// A keyword has subschemas, or else a plain value.
type keyword struct {
	name  string
	value gjson.Result
	subs  []property
}

// A property is a subschema. It has a name only under "properties".
type property struct {
	name string
	*schema
}

func parseSchema(data []byte) *schema {
	root := gjson.ParseBytes(data)
	p := parser{map[string]gjson.Result{}, map[string]*schema{}}
	for name, def := range root.Get("$defs").ForEach {
		p.defs["#/$defs/"+name.Str] = def
	}
	return p.parse(root, &schema{})
}

type parser struct {
	defs   map[string]gjson.Result
	parsed map[string]*schema
}

func (p parser) parse(node gjson.Result, s *schema) *schema {
	if !node.IsObject() {
		s.raw = node.Raw
		return s
	}
	for key, value := range node.ForEach {
		k := keyword{name: key.Str, value: value}
		switch k.name {
		case "$defs":
			continue
		case "$ref":
			if s.ref = p.parsed[value.Str]; s.ref == nil {
				s.ref = &schema{}
				p.parsed[value.Str] = s.ref
				p.parse(p.defs[value.Str], s.ref)
			}
			continue
		case "properties", "anyOf", "prefixItems":
			for name, sub := range value.ForEach {
				k.subs = append(k.subs, property{name.Str, p.parse(sub, &schema{})})
			}
		case "items", "additionalProperties", "not":
			k.subs = []property{{"", p.parse(value, &schema{})}}
		}
		s.keywords = append(s.keywords, k)
	}
	return s
}

func (s *schema) get(name string) keyword {
	for _, k := range s.keywords {
		if k.name == name {
			return k
		}
	}
	return keyword{}
}

// forms lists s and all that it may stand for: its definition, and the
// subschemas under the given keywords.
func (s *schema) forms(through ...string) []*schema {
	all, seen := []*schema{s}, map[*schema]bool{s: true, nil: true}
	add := func(next *schema) {
		if !seen[next] {
			all, seen[next] = append(all, next), true
		}
	}
	for i := 0; i < len(all); i++ {
		add(all[i].ref)
		for _, name := range through {
			for _, sub := range all[i].get(name).subs {
				add(sub.schema)
			}
		}
	}
	return all
}

// fields lists the properties of s, looking through arrays and alternatives.
// A map's values stand under "*".
func (s *schema) fields() []property {
	var all []property
	at := map[string]int{}
	for _, form := range s.forms("anyOf", "items", "prefixItems") {
		own := form.get("properties").subs
		if values := form.get("additionalProperties").subs; values != nil && (values[0].keywords != nil || values[0].ref != nil) {
			own = append(slices.Clip(own), property{"*", values[0].schema})
		}
		for _, p := range own {
			if i, ok := at[p.name]; ok {
				all[i].schema = &schema{keywords: []keyword{{name: "anyOf", subs: []property{{"", all[i].schema}, {"", p.schema}}}}}
				continue
			}
			at[p.name] = len(all)
			all = append(all, p)
		}
	}
	return all
}

// open follows field names down from s, which stands at the given part.
func (s *schema) open(part string, steps []string) (*schema, error) {
	if len(steps) == 0 {
		return s, nil
	}
	fields := s.fields()
	for _, f := range fields {
		// A field's own name may hold dots.
		n := strings.Count(f.name, ".") + 1
		if n <= len(steps) && strings.Join(steps[:n], ".") == f.name {
			return f.open(part+"."+f.name, steps[n:])
		}
	}
	if fields == nil {
		return nil, fmt.Errorf("%s has no fields to open", part)
	}
	return nil, fmt.Errorf("%s has no field %q; it has %s", part, clip.Within(steps[0], maxSummary), s.fieldList(budget/2))
}
