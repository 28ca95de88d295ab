package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func formatOf(mediaType string) catalog.Format {
	if strings.HasPrefix(mediaType, "*/") {
		return catalog.JSON
	}
	return catalog.FormatOf(mediaType)
}

// A media is one of the forms that a body may take.
type media struct {
	catalog.Body
	node   *tree.Node
	schema *schema.Schema
}

// rank orders the forms from the one that a model writes best.
func (m media) rank() int {
	rank := 2 * slices.Index([]catalog.Format{catalog.JSON, catalog.Form, catalog.Multipart, catalog.JSONLines, catalog.Text, catalog.Binary}, m.Format)
	switch {
	case m.Format == catalog.Multipart && slices.ContainsFunc(m.schema.Properties, func(p schema.Property) bool { return isFile(p.Schema) }):
		return -1 // the only form that can carry the file
	case m.Format == catalog.JSON && m.node.Get("schema") == nil:
		return 5
	case m.Format == catalog.JSON && m.MediaType != "application/json":
		return 1
	}
	return rank
}

func (m media) isFile() bool { return m.Format == catalog.Binary || m.schema.Binary }

// best returns the form to send. A file may have any of the files' types.
func best(forms []media) media {
	m := slices.MinFunc(forms, func(a, b media) int { return a.rank() - b.rank() })
	var types []string
	for _, form := range forms {
		if form.isFile() {
			types = append(types, form.MediaType)
		}
	}
	if m.isFile() && len(types) > 1 {
		m.Format, m.MediaType = catalog.Binary, strings.Join(types, ", ")
	}
	return m
}

func (c *compiler) readMedia(content tree.Member) media {
	node := c.doc.Follow(content.Value)
	m := media{catalog.Body{MediaType: strings.TrimSpace(content.Key), Format: formatOf(content.Key)}, node, c.requests.Convert(node.Get("schema"))}
	switch {
	case m.schema.Binary && m.Format != catalog.Text:
		m.Format = catalog.Binary
	case strings.Contains(m.MediaType, "yaml") && (m.schema.Is("object") || m.schema.Is("array")):
		m.Format = catalog.JSON // which is also YAML
	case m.Format == catalog.Form && m.schema.Is("string"):
		m.Format = catalog.Text
	case m.Format == catalog.Binary && !strings.HasPrefix(m.MediaType, "application/octet") && m.schema.Properties != nil:
		m.Format = catalog.JSON // a vendor's name for it
	}
	if m.Format != catalog.Binary && (strings.Contains(m.MediaType, "*") || !strings.Contains(m.MediaType, "/")) {
		// A range cannot be sent. A file brings a type of its own.
		m.MediaType = map[catalog.Format]string{catalog.JSON: "application/json", catalog.Text: "text/plain", catalog.Multipart: "multipart/form-data"}[m.Format]
	}
	return m
}

// readBody returns the body's arguments: its fields, if it is a plain object
// whose names are free, and else the one argument "body".
func (in *input) readBody(c *compiler, requestBody *tree.Node) []argument {
	node, err := c.doc.Resolve(requestBody)
	content := node.Get("content").Members()
	if err != nil {
		in.problems = append(in.problems, fmt.Errorf("the body is taken as any JSON: %w", err))
		content = []tree.Member{{Key: "application/json"}}
	} else if len(content) == 0 && node.Get("schema") != nil {
		content = []tree.Member{{Key: "application/json", Value: node}}
	}
	var forms []media
	for _, entry := range content {
		forms = append(forms, c.readMedia(entry))
	}
	if forms == nil {
		return nil
	}
	m := best(forms)
	in.body = &m.Body
	in.body.Required = node.Get("required").True()
	s := in.bodySchema(c, m)
	if s.Closed && s.Fields() == nil && !in.body.Required { // it could only be empty
		in.body = nil
		return nil
	}
	if fields := in.fields(s); fields != nil {
		in.other, in.body.Open = s.Additional, s.Additional != nil
		return fields
	}
	s = s.Copy()
	s.Description = cmp.Or(s.Description, c.requests.Text(node.Get("description")))
	// An object with nothing to say about its keys can be left out.
	empty := s.Is("object") && len(s.Fields()) == 0 && s.AnyOf == nil && s.Additional == nil
	return []argument{{Arg: catalog.Arg{Name: "body", In: catalog.WholeBody, Required: in.body.Required && !empty}, schema: s}}
}

func (in *input) bodySchema(c *compiler, m media) *schema.Schema {
	switch m.Format {
	case catalog.Binary:
		return fileSchema(m.schema)
	case catalog.Text:
		if m.schema.Binary {
			return fileSchema(m.schema)
		}
		if m.schema.Types != nil && !m.schema.Is("object") && !m.schema.Is("array") {
			return m.schema
		}
		return &schema.Schema{Types: []string{"string"}, Description: strings.TrimSpace("The " + m.MediaType + " text. " + outline(m.schema))}
	case catalog.JSONLines:
		if item := m.node.Get("itemSchema"); item != nil {
			return &schema.Schema{Types: []string{"array"}, Items: c.requests.Convert(item)}
		}
	case catalog.Form, catalog.Multipart:
		in.body.Encodings = map[string]catalog.Encoding{}
		for _, e := range m.node.Get("encoding").Members() {
			encoding := catalog.Encoding{MediaType: e.Value.Get("contentType").Str()}
			if cmp.Or(e.Value.Get("style"), e.Value.Get("explode"), e.Value.Get("allowReserved")) != nil {
				encoding = readStyle(e.Value, "form")
			}
			in.body.Encodings[e.Key] = encoding
		}
		// A form has nothing but fields; multipart/mixed may be a list of parts.
		if m.schema.Types != nil && !slices.Contains(m.schema.Types, "object") && (!m.schema.Is("array") || !m.TakesList()) {
			return &schema.Schema{Types: []string{"object"}, Description: m.schema.Description, Additional: &schema.Schema{}}
		}
		if m.Format == catalog.Multipart {
			return in.withFiles(m.schema, map[*schema.Schema]*schema.Schema{})
		}
	case catalog.JSON:
	}
	return m.schema
}

// outline names the parts of a structure that the model must write as text.
func outline(s *schema.Schema) string {
	var names []string
	for _, p := range s.Properties {
		names = append(names, p.Name)
	}
	if names == nil {
		return s.Description
	}
	return "It holds: " + clip.Prose(strings.Join(names, ", "), 600)
}

// maxFields is how many of a body's fields may become arguments.
const maxFields = 1000

// fields returns nil unless the body's fields can stand beside the parameters.
func (in *input) fields(s *schema.Schema) []argument {
	if !s.Is("object") || s.Properties == nil || len(s.Fields()) > maxFields {
		return nil
	}
	taken, own := map[string]bool{}, map[string]bool{}
	for _, a := range in.arguments {
		taken[a.Name] = true
	}
	var fields []argument
	for _, p := range s.Fields() {
		name := cleanName(p.Name)
		if taken[name] {
			return nil
		}
		taken[name], own[p.Name] = true, true
		fields = append(fields, argument{Arg: catalog.Arg{Name: name, Wire: p.Name, In: catalog.BodyField, Required: p.Required}, schema: p.Schema})
	}
	// A union that only says which fields go together is left to the API.
	for _, branch := range s.AnyOf {
		if branch.Load().AnyOf != nil || branch.Additional != nil || slices.ContainsFunc(branch.Fields(), func(p schema.Property) bool { return !own[p.Name] }) {
			return nil
		}
	}
	return fields
}
