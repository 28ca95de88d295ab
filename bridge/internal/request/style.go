package request

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// This file writes values in OpenAPI's styles.

// An escaper makes text safe for one place in a request.
type escaper func(string) string

func verbatim(s string) string { return s }

// escapeExcept percent-encodes all but unreserved characters and those given.
// Giving "%" keeps the escapes that the text already has.
func escapeExcept(keep string) escaper {
	return func(s string) string {
		const hex = "0123456789ABCDEF"
		var b strings.Builder
		for i := range len(s) {
			c := s[i]
			plain := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || strings.IndexByte("-._~", c) >= 0
			if !plain && strings.IndexByte(keep, c) >= 0 {
				_, err := url.PathUnescape(s[i:min(i+3, len(s))])
				plain = c != '%' || err == nil
			}
			if plain {
				b.WriteByte(c)
			} else {
				b.Write([]byte{'%', hex[c>>4], hex[c&15]})
			}
		}
		return b.String()
	}
}

var (
	escapeQuery = escapeExcept("")
	// Even with allowReserved, & # and + would split or change the value.
	escapeReserved    = escapeExcept("%:/?@!$'()*,;=[]")
	escapeCookie      = escapeExcept("!#$&'()*+/:<=>?@[]^`{|}")
	escapeLiteralPath = escapeExcept("%/:@!$&'()*+,;=")
)

func escapeSegments(s string) string { return strings.ReplaceAll(url.PathEscape(s), "%2F", "/") }

// text is a value as it stands in a URL, header or form: a string bare, and
// anything else as its JSON.
func text(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

// flatten lists an array's items, or an object's keys and values in turn.
func flatten(v gjson.Result) []string {
	if v.Type != gjson.JSON {
		return []string{text(v)}
	}
	var texts []string
	for key, member := range v.ForEach {
		if v.IsArray() {
			texts = append(texts, text(member))
		} else if member.Type != gjson.Null {
			texts = append(texts, key.Str, text(member))
		}
	}
	return texts
}

func asMedia(v Value) string {
	if catalog.FormatOf(v.MediaType) == catalog.JSON {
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
		b.WriteString(p.name + "=" + p.value)
	}
	return b.String()
}

// pairs writes a value in the styles that repeat or carry its name.
func pairs(v Value, escapeName, escape escaper) []pair {
	name := escapeName(v.Wire)
	switch {
	case v.MediaType != "":
		return []pair{{name, escape(asMedia(v))}}
	case v.Style == "deepObject":
		return deepPairs(nil, v.Wire, v.JSON, escapeName, escape)
	}
	texts := flatten(v.JSON)
	if !v.Explode {
		return []pair{{name, joinEscaped(texts, delimiter(v.Style, escapeName), escape)}}
	}
	var all []pair
	for i := 0; i < len(texts); i++ {
		if v.JSON.IsObject() {
			name = escapeName(texts[i])
			i++
		}
		all = append(all, pair{name, escape(texts[i])})
	}
	return all
}

// deepPairs nests as Stripe, Rails and PHP read it: a[b][0]=c.
func deepPairs(all []pair, name string, v gjson.Result, escapeName, escape escaper) []pair {
	if v.Type != gjson.JSON {
		return append(all, pair{escapeName(name), escape(text(v))})
	}
	index := 0
	for key, member := range v.ForEach {
		if v.IsArray() {
			key.Str = strconv.Itoa(index)
			index++
		}
		all = deepPairs(all, name+"["+key.Str+"]", member, escapeName, escape)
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
	switch v.Style {
	case "matrix":
		return ";" + join(pairs(v, escape, escape), ";")
	case "label":
		if prefix = "."; v.Explode {
			separator = "."
		}
	}
	switch {
	case v.MediaType != "":
		return escape(asMedia(v))
	case v.Explode && v.JSON.IsObject():
		return prefix + join(pairs(v, escape, escape), separator)
	}
	return prefix + joinEscaped(flatten(v.JSON), separator, escape)
}
