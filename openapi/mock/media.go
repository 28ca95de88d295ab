package mock

import (
	"cmp"
	"encoding/base64"
	"html"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/sample"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A media is a response's Media Type Object, under its name.
type media struct {
	doc  *spec.Document
	name string
	node *tree.Node
}

// images holds one pixel of each type, in base64: encoders would weigh on the server.
var images = map[string]string{
	"image/png":     "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAADklEQVR4nGJiAAQAAP//AAYAA/rQWa4AAAAASUVORK5CYII=",
	"image/gif":     "R0lGODlhAQABAIAAAICAgAAAACwAAAAAAQABAAACAkQBADs=",
	"image/jpeg":    "/9j/2wBDAAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQH/wAALCAABAAEBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAAAP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AP//Z",
	"image/webp":    "UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==",
	"image/svg+xml": "PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSIxIiBoZWlnaHQ9IjEiLz4=",
}

// concrete replaces a range, or an image type that is not at hand, by a type
// that can be sent.
func (m media) concrete() media {
	name := catalog.Essence(m.name)
	switch {
	case name == "image/jpg":
		m.name = "image/jpeg"
	case strings.HasPrefix(name, "image/") && images[name] == "":
		m.name = "image/png"
	case m.name == "" || strings.Contains(name, "/") && !strings.Contains(name, "*"):
	case strings.HasPrefix(name, "text/"):
		m.name = "text/plain"
	case m.isFile(name):
		m.name = "application/octet-stream"
	default:
		m.name = "application/json"
	}
	return m
}

// isFile reports whether a media range stands for a file, and not for JSON.
func (m media) isFile(mediaRange string) bool {
	r := m.rule()
	if r.binary {
		return true
	}
	mayBeJSON := strings.HasPrefix(mediaRange, "*") || strings.Contains(mediaRange, "json")
	return !mayBeJSON && !takes(r.shape, "object", "array")
}

func (m media) rule() rule { return newRule(schema.ForResponses(m.doc), m.node.Get("schema")) }

// examples lists those of a Media Type or Header Object.
func examples(doc *spec.Document, node *tree.Node) []*tree.Node {
	var all []*tree.Node
	if example := node.Get("example"); example != nil {
		all = append(all, example)
	}
	for _, named := range node.Get("examples").Members() {
		example := doc.Follow(named.Value)
		if value := cmp.Or(example.Get("value"), example.Get("dataValue"), example.Get("serializedValue")); value != nil {
			all = append(all, value)
		}
	}
	return all
}

// value returns the body as JSON, or the text of an example that is already
// written in the media type.
func (m media) value() *tree.Node {
	source := cmp.Or(m.node.Get("schema"), listOf(m.node.Get("itemSchema")))
	given := examples(m.doc, m.node)
	isJSON := catalog.FormatOf(m.name) == catalog.JSON
	for i, example := range given {
		if example.Kind() != tree.String || takes(m.rule().shape, "string") {
			continue
		}
		if !isJSON {
			return example
		}
		// The example is JSON that was pasted as text.
		value, _ := parseJSON(example.Str())
		given[i] = cmp.Or(value, example)
	}
	if source == nil && given == nil && !isJSON {
		source = tree.Raw(`{"type":"string"}`)
	}
	return sample.Make(m.doc, source, given...)
}

func (m media) chunks(stream *catalog.Stream) []string {
	name := catalog.Essence(m.name)
	switch {
	case name == "":
		return nil
	case name == eventStream:
		return m.events(stream)
	case images[name] != "":
		image, _ := base64.StdEncoding.DecodeString(images[name])
		return []string{string(image)}
	}
	value := m.value()
	switch format := catalog.FormatOf(name); {
	case format == catalog.JSON:
		return []string{string(value.JSON())}
	case value.Kind() < tree.Array:
	case format == catalog.JSONLines:
		var lines []string
		for _, record := range records(value) {
			if lines = append(lines, string(record.JSON())+"\n"); strings.HasSuffix(name, "json-seq") {
				lines[len(lines)-1] = "\x1e" + lines[len(lines)-1]
			}
		}
		return lines
	case format == catalog.Form:
		fields := url.Values{}
		for _, field := range value.Members() {
			for _, record := range records(field.Value) {
				fields.Add(field.Key, plain(record))
			}
		}
		return []string{fields.Encode()}
	case strings.HasSuffix(name, "xml"):
		source := m.node.Get("schema")
		root := cmp.Or(m.doc.Follow(source).Get("xml", "name").Str(), path.Base(cmp.Or(source.Get("$ref").Str(), "response")))
		return []string{element(root, value)}
	}
	return []string{plain(value)}
}

// records returns an array's items, and any other value by itself.
func records(value *tree.Node) []*tree.Node {
	if value.Kind() != tree.Array {
		return []*tree.Node{value}
	}
	var all []*tree.Node
	for _, item := range value.Items() {
		all = append(all, item.Value)
	}
	return all
}

// plain returns a string's text, and any other value's JSON.
func plain(value *tree.Node) string {
	if value.Kind() == tree.String {
		return value.Str()
	}
	return string(value.JSON())
}

// element writes a value as XML: a member is an element, repeated for a list.
func element(name string, value *tree.Node) string {
	name = strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' || c == '.' {
			return c
		}
		return '_'
	}, name)
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		name = "_" + name
	}
	var b strings.Builder
	for _, item := range value.Items() {
		b.WriteString(element("item", item.Value))
	}
	for _, member := range value.Members() {
		for _, record := range records(member.Value) {
			b.WriteString(element(member.Key, record))
		}
	}
	return "<" + name + ">" + b.String() + html.EscapeString(value.Str()) + "</" + name + ">"
}
