package mock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/route"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A parameter's text can often be read in several ways. Each function here
// returns the readings that the schema calls for, and nil if nothing was sent.

func verbatim(text string) string { return text }

func (p parameter) fromPath(text string) []*tree.Node {
	switch p.Style {
	case "matrix":
		return p.fromForm(parseForm(text, ";", route.Unescape))
	case "label":
		text = strings.TrimPrefix(text, ".")
	}
	return p.fromText(text, route.Unescape)
}

func (p parameter) fromHeader(lines []string) []*tree.Node {
	if lines == nil {
		return nil
	}
	return p.fromText(strings.Join(lines, ","), strings.TrimSpace)
}

func (p parameter) fromForm(f form) []*tree.Node {
	var readings []*tree.Node
	values := f.values(p.Wire)
	if len(values) == 1 && (!p.Explode || !takes(p.shape, "array")) {
		return p.fromText(values[0], f.decode)
	}
	if len(values) > 0 && !takes(p.shape, "array") {
		return p.fromText(values[len(values)-1], f.decode)
	}
	if own := f.under(p.Wire); own.pairs != nil {
		readings = append(readings, own.nest(p.shape, 0))
	}
	if len(values) == 1 && takes(p.shape, "string", "number", "integer", "boolean", "object") {
		readings = append(readings, tree.Text(f.decode(values[0])))
	}
	if readings == nil && p.spreads() {
		if own := f.spread(p.shape); own.pairs != nil {
			readings = append(readings, own.nest(p.shape, 0))
		}
	}
	return readings
}

// spreads reports whether an object's keys stand for themselves in a form.
func (p parameter) spreads() bool {
	return p.Explode && p.Style != "deepObject" && p.MediaType == "" && takes(p.shape, "object")
}

func (p parameter) fromText(raw string, decode func(string) string) []*tree.Node {
	text := decode(raw)
	var readings []*tree.Node
	if p.MediaType == "" {
		separator := cmp.Or(map[string]string{"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}[p.Style], ",")
		if p.Style == "label" && p.Explode {
			separator = "."
		}
		// Clients differ in whether they escape the separator.
		readings = slices.Concat(p.fromList(text, separator, verbatim), p.fromList(raw, separator, decode))
	}
	if readings == nil || takes(p.shape, "string", "number", "integer", "boolean", "object") {
		readings = append(readings, tree.Text(text))
	}
	if gjson.Valid(text) && (!takes(p.shape, "string", "array") || catalog.FormatOf(p.MediaType) == catalog.JSON) {
		readings = append(readings, tree.Raw(strings.TrimSpace(text)))
	}
	return readings
}

func (p parameter) fromList(text, separator string, decode func(string) string) []*tree.Node {
	var parts []string
	if text != "" {
		parts = strings.Split(text, separator)
	}
	var readings []*tree.Node
	if takes(p.shape, "array") {
		list := tree.NewArray()
		for _, part := range parts {
			list.Append(tree.Text(decode(part)))
		}
		if readings = append(readings, list); text == "" {
			readings = append(readings, tree.NewArray(tree.Text("")))
		}
	}
	if !takes(p.shape, "object") {
		return readings
	}
	if p.Explode {
		var flat []string
		for _, part := range parts {
			flat = append(flat, strings.SplitN(part, "=", 2)...)
		}
		parts = flat
	}
	if len(parts)%2 == 0 {
		object := tree.NewObject()
		for entry := range slices.Chunk(parts, 2) {
			object.Set(decode(entry[0]), tree.Text(decode(entry[1])))
		}
		readings = append(readings, object)
	}
	return readings
}
