package mock

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/route"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// maxNesting bounds the brackets in a key.
const maxNesting = 32

// A form is the pairs of a query, of cookies or of a body, in order. Its values
// are still escaped, since an escaped comma separates nothing.
type form struct {
	pairs  []pair
	decode func(string) string
}

type pair struct{ key, value string }

func unescapeQuery(text string) string { return route.Unescape(strings.ReplaceAll(text, "+", " ")) }

func parseForm(text, separator string, decode func(string) string) form {
	f := form{decode: decode}
	for entry := range strings.SplitSeq(text, separator) {
		if key, value, _ := strings.Cut(strings.TrimSpace(entry), "="); key != "" {
			f.pairs = append(f.pairs, pair{decode(key), value})
		}
	}
	return f
}

func parseCookies(header http.Header, style string) form {
	text := strings.Join(header.Values("Cookie"), ";")
	if style == "cookie" {
		return parseForm(text, ";", verbatim)
	}
	return parseForm(strings.NewReplacer("&", ";", `"`, "").Replace(text), ";", route.Unescape)
}

func (f form) values(key string) []string {
	var values []string
	for _, p := range f.pairs {
		if p.key == key {
			values = append(values, p.value)
		}
	}
	return values
}

// belongs reports whether a key is the name, or the name with brackets.
func belongs(key, name string) bool {
	rest, ok := strings.CutPrefix(key, name)
	return ok && (rest == "" || rest[0] == '[')
}

func stem(key string) string {
	name, _, _ := strings.Cut(key, "[")
	return name
}

// without drops the pairs that are other parameters'.
func (f form) without(parameters []parameter, own parameter) form {
	f.pairs = slices.DeleteFunc(slices.Clone(f.pairs), func(p pair) bool {
		return p.key != own.Wire && slices.ContainsFunc(parameters, func(other parameter) bool {
			return other.In == own.In && other.Wire != own.Wire && belongs(p.key, other.Wire) && !belongs(own.Wire, other.Wire)
		})
	})
	return f
}

// under returns a name's pairs, with only the brackets left of their keys.
func (f form) under(name string) form {
	own := form{decode: f.decode}
	for _, p := range f.pairs {
		if belongs(p.key, name) {
			own.pairs = append(own.pairs, pair{p.key[len(name):], p.value})
		}
	}
	return own
}

// spread returns the pairs that can be an object's members, keyed in brackets.
func (f form) spread(s *jsonschema.Schema) form {
	own := form{decode: f.decode}
	open := additional(s) != nil || s.Properties == nil && s.AnyOf == nil
	for _, p := range f.pairs {
		if name := stem(p.key); open || property(s, name) != nil {
			own.pairs = append(own.pairs, pair{"[" + name + "]" + p.key[len(name):], p.value})
		}
	}
	return own
}

// group splits the pairs by the name that cut finds in each key.
func (f form) group(cut func(key string) (name, rest string)) (names []string, groups map[string]form) {
	groups = map[string]form{}
	for _, p := range f.pairs {
		name, rest := cut(p.key)
		if groups[name].pairs == nil {
			names = append(names, name)
		}
		groups[name] = form{append(groups[name].pairs, pair{rest, p.value}), f.decode}
	}
	return names, groups
}

// nest builds the value of pairs whose keys are like "", "[a][0]" or "[]".
func (f form) nest(s *jsonschema.Schema, depth int) *tree.Node {
	names, groups := f.group(func(key string) (string, string) {
		name, rest, _ := strings.Cut(strings.TrimPrefix(key, "["), "]")
		return name, rest
	})
	text, flat := f.decode(f.pairs[0].value), !slices.ContainsFunc(f.pairs, func(p pair) bool { return p.key != "" })
	// OpenAPI has no style for a list inside a value, so clients send it as JSON.
	packed := strings.HasPrefix(text, "[") && gjson.Valid(text) && (depth > 0 || takes(item(s), "object", "array"))
	if depth > maxNesting || flat && (!takes(s, "array") || packed || text == "" && takes(s, "string")) {
		return tree.Text(text)
	}
	named := slices.ContainsFunc(names, func(name string) bool { return strings.Trim(name, "0123456789") != "" })
	if named || names[0] != "" && takes(s, "object") && !takes(s, "array") {
		object := tree.NewObject()
		for _, name := range names {
			object.Set(name, groups[name].nest(member(s, name), depth+1))
		}
		return object
	}
	list := tree.NewArray()
	for _, name := range names {
		if name != "" {
			list.Append(groups[name].nest(item(s), depth+1))
			continue
		}
		for _, one := range groups[name].items() {
			list.Append(one.nest(item(s), depth+1))
		}
	}
	return list
}

// items splits the pairs of "[]": a key that comes again begins a new item.
func (f form) items() []form {
	var items []form
	var seen map[string]bool
	for _, p := range f.pairs {
		if items == nil || seen[p.key] {
			items, seen = append(items, form{decode: f.decode}), map[string]bool{}
		}
		last := &items[len(items)-1]
		last.pairs, seen[p.key] = append(last.pairs, p), true
	}
	return items
}

// object reads a form as the object that its fields make up.
func (c content) object(f form) *tree.Node {
	object := tree.NewObject()
	field := func(name string) parameter {
		p := parameter{rule: rule{shape: member(c.shape, name), check: c.check.Property(name)}}
		encoding := c.node.Get("encoding", name)
		p.Arg = catalog.Arg{Wire: name, Encoding: catalog.Encoding{Style: encoding.Get("style").Str()}}
		if p.Explode = p.Style == "" || p.Style == "form"; encoding.Get("explode") != nil {
			p.Explode = encoding.Get("explode").True()
		}
		return p
	}
	names, groups := f.group(func(key string) (string, string) {
		if property(c.shape, key) != nil {
			return key, key
		}
		return stem(key), key
	})
	var loose form
	for _, name := range names {
		p := field(name)
		readings := p.fromForm(groups[name])
		// A list or an object may also be sent as one JSON text.
		if values := groups[name].values(name); len(values) == 1 && strings.ContainsAny(f.decode(values[0]), "[{") {
			whole := tree.Text(f.decode(values[0]))
			if readings = append(readings, whole); p.check == nil || !takes(p.shape, "array") {
				readings = []*tree.Node{whole}
			}
		}
		value, _ := p.best(readings, "")
		if object.Set(name, value); property(c.shape, name) == nil {
			loose = form{append(loose.pairs, groups[name].pairs...), f.decode}
		}
	}
	for _, name := range c.shape.Names {
		p := field(name)
		if object.Get(name) != nil || !p.spreads() {
			continue
		}
		own := loose.spread(p.shape)
		if own.pairs == nil {
			continue
		}
		value := own.nest(p.shape, 0)
		object.Delete(func(m tree.Member) bool { return value.Get(m.Key) != nil && property(c.shape, m.Key) == nil })
		object.Set(name, value)
	}
	return object
}
