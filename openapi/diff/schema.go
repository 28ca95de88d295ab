package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// cutSize is the size past which a catalog's schemas leave structure out.
const cutSize = 256 << 10

// A schema is one of a catalog's, with its references followed.
type schema struct {
	// types is nil for any type.
	types      []string
	enum       []gjson.Result
	names      []string
	properties map[string]*schema
	required   map[string]bool
	additional *schema
	closed     bool
	items      *schema
	prefix     []*schema
	anyOf      []*schema
	keywords   map[string]gjson.Result
	// vague marks a schema that may say less than its document does.
	vague bool

	flattened []*schema
}

func newObject() *schema {
	return &schema{types: []string{"object"}, properties: map[string]*schema{}, required: map[string]bool{}}
}

func (s *schema) add(name string, value *schema, required bool) {
	s.names = append(s.names, name)
	s.properties[name], s.required[name] = value, required
}

type parser struct {
	definitions map[string]gjson.Result
	named       map[string]*schema
	cut         bool
}

func parse(data []byte) *schema {
	root := gjson.ParseBytes(data)
	p := parser{root.Get("$defs").Map(), map[string]*schema{}, len(data) >= cutSize}
	return p.read(root, newObject())
}

func (p *parser) child(source gjson.Result) *schema {
	// A catalog writes nothing beside a reference.
	name, ok := strings.CutPrefix(source.Get("$ref").Str, "#/$defs/")
	if !ok {
		return p.read(source, newObject())
	}
	if p.named[name] == nil {
		p.named[name] = newObject()
		p.read(p.definitions[name], p.named[name])
	}
	return p.named[name]
}

func (p *parser) children(list gjson.Result) (all []*schema) {
	for _, item := range list.Array() {
		all = append(all, p.child(item))
	}
	return all
}

func (p *parser) read(source gjson.Result, s *schema) *schema {
	s.types, s.keywords = nil, source.Map()
	for _, name := range s.keywords["type"].Array() {
		s.types = append(s.types, name.Str)
	}
	for name, value := range s.keywords["properties"].ForEach {
		s.add(name.Str, p.child(value), false)
	}
	for _, name := range s.keywords["required"].Array() {
		s.required[name.Str] = true
	}
	if other := s.keywords["additionalProperties"]; other.IsObject() {
		s.additional = p.child(other)
	} else {
		s.closed = other.Type == gjson.False
	}
	if items := s.keywords["items"]; items.IsObject() {
		s.items = p.child(items)
	}
	if s.enum = s.keywords["enum"].Array(); s.keywords["const"].Exists() {
		s.enum = []gjson.Result{s.keywords["const"]}
	}
	s.prefix, s.anyOf = p.children(s.keywords["prefixItems"]), p.children(s.keywords["anyOf"])
	s.vague = p.cut && s.names == nil && s.anyOf == nil && s.additional == nil && (s.allows("object") || s.allows("array"))
	return s
}

func (s *schema) allows(kind string) bool {
	return s.types == nil || slices.Contains(s.types, kind) || kind == "integer" && slices.Contains(s.types, "number")
}

func (s *schema) isFreeText() bool {
	return slices.Contains(s.types, "string") && len(s.enum) == 0 && tightened(&schema{}, s, "string") == nil
}

// forms lists the alternatives of a schema, none of which is a union.
func (s *schema) forms() []*schema {
	if s.anyOf == nil {
		return []*schema{s}
	}
	if s.flattened == nil {
		s.flattened = []*schema{} // a union that holds itself gains nothing by it
		var all []*schema
		for _, branch := range s.anyOf {
			for _, form := range branch.forms() {
				if form = s.narrowedTo(form); !slices.Contains(all, form) && len(all) < maxForms {
					all = append(all, form)
				}
			}
		}
		s.flattened = append(s.flattened, all...)
	}
	return s.flattened
}

// maxForms bounds unions of unions, whose forms multiply.
const maxForms = 4096

// narrowedTo joins what a union says itself with one of its branches.
func (s *schema) narrowedTo(branch *schema) *schema {
	if s.types == nil && s.names == nil && len(s.enum) == 0 {
		return branch
	}
	both := newObject()
	both.types, both.enum, both.prefix = branch.types, branch.enum, branch.prefix
	if both.types == nil {
		both.types = s.types
	}
	if len(both.enum) == 0 {
		both.enum = s.enum
	}
	both.additional, both.items = cmp.Or(branch.additional, s.additional), cmp.Or(branch.items, s.items)
	both.closed, both.vague, both.keywords = branch.closed, branch.vague, map[string]gjson.Result{}
	for _, part := range []*schema{s, branch} {
		maps.Copy(both.keywords, part.keywords)
		for _, name := range part.names {
			if both.properties[name] == nil {
				both.add(name, part.properties[name], false)
			}
		}
	}
	for _, part := range []*schema{s, branch} {
		for name, required := range part.required {
			both.required[name] = both.required[name] || required
		}
	}
	return both
}

// kinds lists the types that any form of the schema names.
func (s *schema) kinds() []string {
	var all []string
	for _, form := range s.forms() {
		all = append(all, form.types...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
