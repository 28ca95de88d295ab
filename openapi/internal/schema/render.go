package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Sizes in bytes past which schemas are summarised.
const (
	listedSize = 8 << 10
	deepSize   = jsonschema.CutSize
	briefText  = 120
	maxLevels  = 48
)

// A summary leaves out longer enums, and lengths that a model will not reach.
const (
	briefList = 100
	farLength = 5000
)

func isLongList(k tree.Member) bool { return k.Key == "enum" && len(k.Value.Items()) > briefList }

// Listed renders a tool's input for the tool list: references inlined, "$defs"
// only for recursion, and the deepest levels summarised until it fits. It also
// returns the broken references that it met.
func Listed(s *Schema) ([]byte, []error) {
	r := render(s, renderer{levels: maxLevels, wordy: maxLevels, size: listedSize})
	if r.full() {
		r = render(s, renderer{levels: maxLevels, wordy: 1, size: listedSize})
	}
	if !r.full() {
		return r.out, r.problems
	}
	// The arguments themselves are always listed, whatever their size.
	best := render(s, renderer{levels: 1, wordy: 1, size: deepSize})
	if len(best.out) > 2*listedSize {
		best = render(s, renderer{levels: 1, size: deepSize})
	}
	for levels := 2; levels < maxLevels; levels++ {
		if r = render(s, renderer{levels: levels, wordy: 1, size: listedSize}); r.full() {
			break
		}
		best = r
	}
	return best.out, best.problems
}

// Deep renders a schema in depth, with each named schema once, under "$defs".
func Deep(s *Schema) []byte {
	return render(s, renderer{levels: maxLevels, wordy: maxLevels, size: deepSize, share: true}).out
}

type renderer struct {
	// levels is how deep structure is shown, and wordy how deep descriptions
	// stay whole.
	levels, wordy, size int
	share               bool

	// partial is set while a patch is written.
	partial bool

	out      []byte
	stack    []*Schema
	defs     []definition
	names    map[*Schema]string
	taken    map[string]bool
	problems []error
}

type definition struct {
	schema  *Schema
	level   int
	partial bool
}

func render(s *Schema, r renderer) *renderer {
	r.names, r.taken = map[*Schema]string{}, map[string]bool{}
	r.body(s.Load(), "", 0)
	if r.defs != nil {
		r.out = r.out[:len(r.out)-1]
		r.key("$defs")
		r.out = append(r.out, '{')
		for i := 0; i < len(r.defs); i++ {
			def := r.defs[i]
			r.key(r.names[def.schema])
			r.partial = def.partial
			r.body(def.schema, "", def.level)
		}
		r.out = append(r.out, "}}"...)
	}
	return &r
}

func (r *renderer) full() bool { return len(r.out) > r.size }

func (r *renderer) comma() {
	if last := r.out[len(r.out)-1]; last != '{' && last != '[' {
		r.out = append(r.out, ',')
	}
}

func (r *renderer) key(key string) {
	r.comma()
	r.text(key)
	r.out = append(r.out, ':')
}

func (r *renderer) text(text string) { r.out, _ = jsontext.AppendQuote(r.out, text) }

func (r *renderer) texts(texts []string) {
	r.out = append(r.out, '[')
	for _, text := range texts {
		r.comma()
		r.text(text)
	}
	r.out = append(r.out, ']')
}

func (s *Schema) nests() bool {
	return s.Properties != nil || s.Additional != nil || s.AnyOf != nil || s.Prefix != nil || s.Items != nil
}

// schema writes s, or a reference to it. Its name is that of its property.
func (r *renderer) schema(s *Schema, name string, level int) {
	if len(r.out) > 2*r.size {
		r.out = append(r.out, "{}"...)
		return
	}
	s.Load()
	refer := r.names[s] != "" || slices.Contains(r.stack, s) || r.share && s.name != "" && s.nests()
	if !refer || level >= r.levels || r.full() {
		r.body(s, name, level)
		return
	}
	if r.names[s] == "" {
		base := strings.Map(func(c rune) rune {
			if c < 128 && (letters(string(c)) != "" || c == '.' || c == '-') {
				return c
			}
			return '_'
		}, cmp.Or(s.name, name, "node"))
		r.names[s] = base
		for n := 2; r.taken[r.names[s]]; n++ {
			r.names[s] = base + strconv.Itoa(n)
		}
		r.taken[r.names[s]] = true
		if r.share {
			level = 1
		}
		r.defs = append(r.defs, definition{schema: s, level: level, partial: r.partial})
	}
	r.out = append(r.out, `{"$ref":"#/$defs/`+r.names[s]+`"}`...)
}

func (r *renderer) body(s *Schema, name string, level int) {
	r.problems = append(r.problems, s.problems...)
	open := level < r.levels && !r.full()
	wasPartial := r.partial
	r.partial = r.partial || s.Partial
	r.out = append(r.out, '{')
	r.types(s)
	r.describe(s, name, level, open)
	if !slices.Contains([]string{"", "int32", "int64", "float", "double", "string"}, s.Format) {
		r.key("format")
		r.text(s.Format)
	}
	for _, k := range s.Keywords {
		if level > r.wordy && (isLongList(k) || k.Key == "maxLength" && float(k.Value) >= farLength) {
			continue
		}
		r.key(k.Key)
		r.out = append(r.out, k.Value.JSON()...)
		if k.Key == "enum" && s.Nullable {
			r.out = append(r.out[:len(r.out)-1], ",null]"...)
		}
	}
	r.stack = append(r.stack, s)
	r.array(s, name, level, open)
	if open {
		r.object(s, level)
		r.union(s, name, level)
	}
	r.stack = r.stack[:len(r.stack)-1]
	r.partial = wasPartial
	r.out = append(r.out, '}')
}

func (r *renderer) types(s *Schema) {
	if s.guessed {
		return
	}
	types := s.Types
	if types != nil && s.Nullable && !s.Is("null") {
		types = append(slices.Clip(types), "null")
	}
	if len(types) == 1 {
		r.key("type")
		r.text(types[0])
	} else if types != nil {
		r.key("type")
		r.texts(types)
	}
}

func (r *renderer) describe(s *Schema, name string, level int, open bool) {
	text := cmp.Or(s.Description, s.title)
	// An item or a branch often repeats its parent's description.
	if Repeats(text, name) || Repeats(text, s.name) || len(r.stack) > 0 && text == r.stack[len(r.stack)-1].Description {
		text = ""
	}
	if level > r.wordy {
		text = clip.Prose(text, briefText)
		if i := slices.IndexFunc(s.Keywords, isLongList); i >= 0 {
			values := s.Keywords[i].Value.Items()
			text = strings.TrimSpace(fmt.Sprintf("%s One of %d values, such as %s and %s.", text, len(values), values[0].Value.JSON(), values[len(values)/2].Value.JSON()))
		}
	}
	if open {
		_, kinds := s.SubtypeFields()
		text = strings.TrimSpace(text + " " + kinds)
	}
	if !open && s.Properties != nil {
		var required, others []string
		for _, p := range s.Properties[:min(len(s.Properties), briefText)] {
			if p.Required && !r.partial {
				required = append(required, p.Name+" (required)")
			} else {
				others = append(others, p.Name)
			}
		}
		text = strings.TrimSpace(text + " Keys: " + clip.Prose(strings.Join(append(required, others...), ", "), 2*briefText))
	}
	if text != "" {
		r.key("description")
		r.text(text)
	}
}

func (r *renderer) array(s *Schema, name string, level int, open bool) {
	if s.Prefix != nil && open {
		r.key("prefixItems")
		r.list(s.Prefix, name, level+1)
	}
	if s.Items == nil && !slices.Contains(s.Types, "array") {
		return
	}
	r.key("items")
	// A summary still says what the items are, unless they are arrays too.
	if s.Items == nil || !open && (s.Prefix != nil || s.Items.Load().Items != nil) {
		r.out = append(r.out, "{}"...)
	} else {
		r.schema(s.Items, name, level+1)
	}
}

func (r *renderer) object(s *Schema, level int) {
	var required []string
	added, _ := s.SubtypeFields()
	if s.Properties != nil || added != nil {
		r.key("properties")
		r.out = append(r.out, '{')
		for _, p := range slices.Concat(s.Properties, added) {
			r.key(p.Name)
			r.schema(p.Schema, p.Name, level+1)
			if p.Required {
				required = append(required, p.Name)
			}
		}
		r.out = append(r.out, '}')
	}
	required = append(required, s.required...)
	if required != nil && !r.partial {
		r.key("required")
		r.texts(required)
	}
	switch {
	case s.Closed:
		r.key("additionalProperties")
		r.out = append(r.out, "false"...)
	case s.Additional != nil:
		r.key("additionalProperties")
		r.schema(s.Additional, "", level+1)
	}
}

func (r *renderer) union(s *Schema, name string, level int) {
	if s.AnyOf == nil {
		return
	}
	branches := s.AnyOf
	if s.Nullable {
		branches = append(slices.Clip(branches), &Schema{Types: []string{"null"}})
	}
	r.key("anyOf")
	r.list(branches, name, level+1)
}

func (r *renderer) list(schemas []*Schema, name string, level int) {
	r.out = append(r.out, '[')
	for _, s := range schemas {
		r.comma()
		r.schema(s, name, level)
	}
	r.out = append(r.out, ']')
}
