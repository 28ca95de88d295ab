package search

import (
	"math"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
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
	inside []*jsonschema.Schema
}

func (k *sketch) full() bool { return k.Len() > k.limit }

// schemaText writes s as JSON Schema within limit bytes: whole if it fits, else with
// fewer levels and shorter descriptions, and at worst as a list of names.
func schemaText(s *jsonschema.Schema, limit int) (text string, whole bool) {
	for _, try := range []struct{ depth, prose int }{
		{maxDepth, math.MaxInt}, {4, 400}, {3, 300}, {2, 200}, {1, 400}, {1, 200}, {1, 100}, {1, 50}, {1, 0},
	} {
		k := sketch{limit: limit, prose: try.prose}
		k.schema(s, try.depth)
		if !k.full() {
			return k.String(), !k.shortened
		}
	}
	return fieldList(s, limit), false
}

func (k *sketch) schema(s *jsonschema.Schema, depth int) {
	if s.Source.Kind() == tree.Bool {
		k.WriteString(s.Source.String())
		return
	}
	outside := len(k.inside)
	var written []string
	cut := false
	k.WriteByte('{')
	for _, form := range withDefinitions(s) {
		recursive := slices.Contains(k.inside, form)
		k.inside = append(k.inside, form)
		for _, word := range form.Source.Members() {
			switch {
			case k.full() || word.Key == "$ref" || word.Key == "$defs" || slices.Contains(written, word.Key):
			case recursive && nests(form, word.Key), depth == 0 && (word.Key == "properties" || word.Key == "required"):
				cut = true
			case k.tooWordy(word):
				cut = cut || word.Key == "enum"
				k.shortened = true
			default:
				k.key(word.Key, len(written))
				k.value(form, word, depth)
				written = append(written, word.Key)
			}
		}
	}
	if cut {
		k.shortened = true
		k.key("$comment", len(written))
		k.WriteString(`"…"`)
	}
	k.WriteByte('}')
	k.inside = k.inside[:outside]
}

// withDefinitions lists a schema and the chain of definitions that it refers to.
func withDefinitions(s *jsonschema.Schema) []*jsonschema.Schema {
	var chain []*jsonschema.Schema
	for ; s != nil && !slices.Contains(chain, s); s = s.Ref {
		chain = append(chain, s)
	}
	return chain
}

// subschemas returns the schemas under a keyword, in order.
func subschemas(s *jsonschema.Schema, keyword string) []*jsonschema.Schema {
	switch keyword {
	case "properties":
		var properties []*jsonschema.Schema
		for _, name := range s.Names {
			properties = append(properties, s.Properties[name])
		}
		return properties
	case "anyOf":
		return s.AnyOf
	case "prefixItems":
		return s.Prefix
	case "items":
		return []*jsonschema.Schema{s.Items}
	case "additionalProperties":
		return []*jsonschema.Schema{s.Additional}
	case "not":
		return []*jsonschema.Schema{s.Not}
	}
	return nil
}

// nests reports whether a keyword holds schemas other than true or false.
func nests(s *jsonschema.Schema, keyword string) bool {
	return slices.ContainsFunc(subschemas(s, keyword), func(sub *jsonschema.Schema) bool { return sub.Source.Kind() != tree.Bool })
}

func (k *sketch) tooWordy(word tree.Member) bool {
	if word.Key == "enum" || word.Key == "examples" {
		return len(word.Value.String())/4 > max(k.prose, 25)
	}
	return word.Key == "description" && k.prose == 0
}

// key writes the name of an object's member, which is at the given position.
func (k *sketch) key(name string, position int) {
	if position > 0 {
		k.WriteByte(',')
	}
	k.WriteString(tree.Quote(name))
	k.WriteByte(':')
}

func (k *sketch) value(s *jsonschema.Schema, word tree.Member, depth int) {
	subs := subschemas(s, word.Key)
	switch {
	case word.Key == "description":
		text := word.Value.Str()
		k.shortened = k.shortened || len(text) > k.prose
		k.WriteString(tree.Quote(clip.Within(text, k.prose)))
	case subs == nil:
		k.Write(word.Value.JSON())
	case word.Key == "properties":
		k.each("{", "}", len(subs), func(i int) {
			k.key(s.Names[i], 0)
			k.schema(subs[i], depth-1)
		})
	case word.Key == "anyOf" || word.Key == "prefixItems":
		k.each("[", "]", len(subs), func(i int) { k.schema(subs[i], depth) })
	default:
		k.schema(subs[0], depth)
	}
}

func (k *sketch) each(opener, closer string, count int, write func(i int)) {
	k.WriteString(opener)
	for i := range count {
		if k.full() {
			return
		}
		if i > 0 {
			k.WriteByte(',')
		}
		write(i)
	}
	k.WriteString(closer)
}

// outline writes the field names of s within limit bytes, as deep as they fit:
// {id,user{login},labels[{name}],topics[]}.
func outline(s *jsonschema.Schema, limit int) (text string, whole bool) {
	if len(s.Fields()) == 0 {
		return schemaText(s, limit)
	}
	for depth := 1; depth <= maxDepth && !whole; depth++ {
		k := sketch{limit: limit}
		k.names(s, depth)
		if k.full() {
			break
		}
		text, whole = k.String(), !k.shortened
	}
	if text == "" {
		text = fieldList(s, limit)
	}
	return text, whole
}

// fieldList is the shortest form of a schema, for when no other fits.
func fieldList(s *jsonschema.Schema, limit int) string {
	var names []string
	for _, f := range s.Fields() {
		names = append(names, f.Name)
	}
	if names == nil {
		return "…"
	}
	return "fields " + joinWithin(names, limit)
}

func (k *sketch) names(s *jsonschema.Schema, depth int) {
	if slices.ContainsFunc(s.Forms(), isArray) {
		k.WriteByte('[')
		defer k.WriteByte(']')
	}
	fields := s.Fields()
	switch {
	case len(fields) == 0:
	case depth == 0:
		k.shortened = true
		k.WriteString("{…}")
	default:
		k.each("{", "}", len(fields), func(i int) {
			k.WriteString(fields[i].Name)
			k.names(fields[i].Schema, depth-1)
		})
	}
}

func isArray(s *jsonschema.Schema) bool { return s.Items != nil || s.Takes("array") }
