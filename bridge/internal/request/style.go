package request

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// This file writes values in OpenAPI's styles.

// text is a value as it stands in a URL, header or form: a string bare, and
// anything else as its JSON.
func text(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

// flatten lists an array's items, or an object's keys and values in turn. As in
// RFC 6570, a null among them is left out.
func flatten(v gjson.Result) []string {
	if v.Type != gjson.JSON {
		return []string{text(v)}
	}
	var texts []string
	for key, member := range v.ForEach {
		switch {
		case member.Type == gjson.Null:
		case v.IsArray():
			texts = append(texts, text(member))
		default:
			texts = append(texts, key.Str, text(member))
		}
	}
	return texts
}

// isUndefined reports an array or object with nothing in it, which RFC 6570
// leaves out as it does null. A required one is sent empty, if its style can.
func isUndefined(v Value) bool {
	return v.Style != "" && v.JSON.Type == gjson.JSON && flatten(v.JSON) == nil && (!v.Required || v.Explode && v.In != catalog.Header)
}

func asMedia(v Value) string {
	if v.MediaType != "" && catalog.FormatOf(v.MediaType) == catalog.JSON {
		return v.JSON.Raw
	}
	return text(v.JSON)
}

// A pair is a name and a value, both escaped.
type pair struct{ name, value string }

func join(pairs []pair, separator string) string {
	var b strings.Builder
	for i, p := range pairs {
		if i > 0 {
			b.WriteString(separator)
		}
		b.WriteString(p.name)
		b.WriteByte('=')
		b.WriteString(p.value)
	}
	return b.String()
}

// appendPairs writes a value in the styles that repeat or carry its name.
func appendPairs(all []pair, v Value, escapeName, escape escaper) []pair {
	switch {
	case v.MediaType != "" || v.JSON.Type != gjson.JSON:
		return append(all, pair{escapeName(v.Wire), escape(asMedia(v))})
	case v.Style == "deepObject":
		return appendDeep(all, v.Wire, v, escapeName, escape)
	case !v.Explode:
		return append(all, pair{escapeName(v.Wire), joinEscaped(flatten(v.JSON), delimiter(v.Style, escapeName), escape)})
	}
	for key, member := range v.JSON.ForEach {
		name, items := v.Wire, []gjson.Result{member}
		if v.JSON.IsObject() {
			name = key.Str
			if member.IsArray() { // as in Spring's Pageable: sort=a&sort=b
				items = member.Array()
			}
		}
		for _, item := range items {
			if item.Type != gjson.Null {
				all = append(all, pair{escapeName(name), escape(text(item))})
			}
		}
	}
	return all
}

// appendDeep nests as Stripe, Rails and PHP read it: a[b][0]=c. A null clears a
// form's field, and is left out of a query.
func appendDeep(all []pair, name string, v Value, escapeName, escape escaper) []pair {
	if v.JSON.Type == gjson.Null && v.In == catalog.Query {
		return all
	} else if v.JSON.Type != gjson.JSON {
		return append(all, pair{escapeName(name), escape(text(v.JSON))})
	}
	for key, member := range v.JSON.ForEach {
		if v.JSON.IsArray() {
			key.Str = strconv.Itoa(int(key.Num))
		}
		all = appendDeep(all, name+"["+key.Str+"]", Value{Arg: v.Arg, JSON: member}, escapeName, escape)
	}
	return all
}

func delimiter(style string, escape escaper) string {
	switch style {
	case "spaceDelimited":
		return escape(" ")
	case "pipeDelimited":
		return escape("|")
	case "tabDelimited":
		return escape("\t")
	}
	return ","
}

func joinEscaped(texts []string, separator string, escape escaper) string {
	for i, t := range texts {
		texts[i] = escape(t)
	}
	return strings.Join(texts, separator)
}

// inline writes a value in the styles of paths and headers.
func inline(v Value, escape escaper) string {
	prefix, separator := "", delimiter(v.Style, escape)
	if v.Style == "label" {
		if prefix = "."; v.Explode {
			separator = "."
		}
	}
	escapeName := func(name string) string {
		if v.In == catalog.Path {
			return escapeQuery(name) // "=" too
		}
		return name
	}
	switch {
	case v.Style == "matrix":
		return ";" + join(appendPairs(nil, v, escapeName, escape), ";")
	case v.MediaType != "" || v.JSON.Type != gjson.JSON:
		return prefix + escape(asMedia(v))
	case v.Explode && v.JSON.IsObject():
		return prefix + join(appendPairs(nil, v, escapeName, escape), separator)
	}
	return prefix + joinEscaped(flatten(v.JSON), separator, escape)
}
