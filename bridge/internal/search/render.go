package search

import (
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// maxDepth is the deepest level of fields that is shown at once.
const maxDepth = 12

// A sketch is one attempt to write a schema within a limit. Writing stops at
// the limit, so a schema that repeats itself costs no more than one that does not.
type sketch struct {
	strings.Builder
	limit int
	// prose is the longest description or list of values that is written whole.
	prose     int
	shortened bool
	// inside holds the definitions being written, to stop at a recursive one.
	inside []*schema
}

func (k *sketch) full() bool { return k.Len() > k.limit }

// json writes s as JSON Schema within limit bytes: whole if it fits, else with
// fewer levels and shorter descriptions, and at worst as a list of names.
func (s *schema) json(limit int) (text string, whole bool) {
	for _, try := range []struct{ depth, prose int }{
		{maxDepth, math.MaxInt}, {4, 400}, {3, 300}, {2, 200}, {1, 400}, {1, 200}, {1, 100}, {1, 50}, {1, 0},
	} {
		k := sketch{limit: limit, prose: try.prose}
		if k.schema(s, try.depth); !k.full() {
			return k.String(), !k.shortened
		}
	}
	return s.fieldList(limit), false
}

func (k *sketch) schema(s *schema, depth int) {
	if s.raw != "" {
		k.WriteString(s.raw)
		return
	}
	defer func(n int) { k.inside = k.inside[:n] }(len(k.inside))
	var written []string
	member := func(name string) {
		if written = append(written, name); len(written) > 1 {
			k.WriteByte(',')
		}
		k.quote(name)
		k.WriteByte(':')
	}
	k.WriteByte('{')
	cut := false
	for _, form := range s.forms() {
		recursive := slices.Contains(k.inside, form)
		k.inside = append(k.inside, form)
		for _, word := range form.keywords {
			nested := word.subs != nil && word.subs[0].raw == ""
			switch {
			case k.full() || slices.Contains(written, word.name):
			case nested && recursive, depth == 0 && (word.name == "properties" || word.name == "required"):
				cut = true
			case k.prose == 0 && word.name == "description", (word.name == "enum" || word.name == "examples") && len(word.value.Raw)/4 > max(k.prose, 25):
				cut = cut || word.name == "enum"
				k.shortened = true
			default:
				member(word.name)
				k.value(word, depth)
			}
		}
	}
	if cut {
		k.shortened = true
		member("$comment")
		k.quote("…")
	}
	k.WriteByte('}')
}

func (k *sketch) value(word keyword, depth int) {
	switch {
	case word.name == "description":
		k.shortened = k.shortened || len(word.value.Str) > k.prose
		k.quote(clip.Within(word.value.Str, k.prose))
	case word.subs == nil:
		k.WriteString(word.value.Get("@ugly").Raw)
	case word.name == "properties":
		k.each("{", "}", word.subs, func(p property) {
			k.quote(p.name)
			k.WriteByte(':')
			k.schema(p.schema, depth-1)
		})
	case word.value.IsArray():
		k.each("[", "]", word.subs, func(p property) { k.schema(p.schema, depth) })
	default:
		k.schema(word.subs[0].schema, depth)
	}
}

func (k *sketch) each(opener, closer string, all []property, write func(property)) {
	k.WriteString(opener)
	for i, p := range all {
		if k.full() {
			return
		}
		if i > 0 {
			k.WriteByte(',')
		}
		write(p)
	}
	k.WriteString(closer)
}

func (k *sketch) quote(s string) {
	quoted, _ := jsontext.AppendQuote(nil, s) // Bad UTF-8 is replaced.
	k.Write(quoted)
}

// outline writes the field names of s within limit bytes, as deep as they fit:
// {id,user{login},labels[{name}],topics[]}.
func (s *schema) outline(limit int) (text string, whole bool) {
	if len(s.fields()) == 0 {
		return s.json(limit)
	}
	for depth := 1; depth <= maxDepth && !whole; depth++ {
		k := sketch{limit: limit}
		if k.names(s, depth); k.full() {
			break
		}
		text, whole = k.String(), !k.shortened
	}
	if text == "" {
		text = s.fieldList(limit)
	}
	return text, whole
}

// fieldList is the shortest form of a schema, for when no other fits.
func (s *schema) fieldList(limit int) string {
	var names []string
	for _, f := range s.fields() {
		names = append(names, f.name)
	}
	if names == nil {
		return "…"
	}
	return "fields " + joinWithin(names, limit)
}

func (k *sketch) names(s *schema, depth int) {
	if slices.ContainsFunc(s.forms("anyOf"), (*schema).isArray) {
		k.WriteByte('[')
		defer k.WriteByte(']')
	}
	switch fields := s.fields(); {
	case len(fields) == 0:
	case depth == 0:
		k.shortened = true
		k.WriteString("{…}")
	default:
		k.each("{", "}", fields, func(p property) {
			k.WriteString(p.name)
			k.names(p.schema, depth-1)
		})
	}
}

func (s *schema) isArray() bool {
	return s.get("items").subs != nil || strings.Contains(s.get("type").value.Raw, `"array"`)
}
