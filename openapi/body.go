package openapi

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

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
	for _, entry := range content {
		in.forms = append(in.forms, c.readMedia(entry))
	}
	if in.forms == nil {
		return nil
	}
	s := in.chooseForm()
	in.body.Required = node.Get("required").True()
	if s.Closed && s.Fields() == nil && !in.body.Required { // it could only be empty
		in.body, in.forms = nil, nil
		return nil
	}
	isPatch := in.markPatches(s)
	// Proxies refuse a GET that has a body. Kubernetes ignores a DELETE's query,
	// dryRun included, once it has one.
	expectsBody := in.method != http.MethodGet && in.method != http.MethodHead && in.method != http.MethodDelete
	in.body.SendsEmpty = expectsBody && !in.body.Required && in.body.Format == catalog.JSON && s.TakesEmptyObject()

	arguments := in.fields(s)
	if arguments != nil {
		in.other, in.body.Open = s.Additional, s.Additional != nil
	} else {
		arguments = []argument{in.wholeBody(s, c.requests.Text(node.Get("description")))}
	}
	if isPatch {
		requireNothing(arguments)
	}
	return arguments
}

const bodyArgument = "body"

func (in *input) wholeBody(s *schema.Schema, description string) argument {
	s = s.Copy()
	s.Description = cmp.Or(s.Description, description)
	// An object with nothing to say about its keys can be left out.
	empty := s.Is("object") && len(s.Fields()) == 0 && s.AnyOf == nil && s.Additional == nil
	return argument{Arg: catalog.Arg{Name: bodyArgument, In: catalog.WholeBody, Required: in.body.Required && !empty}, schema: s}
}

// chooseForm sets the body, with the other forms that a call may choose, and
// returns the schema of its value.
func (in *input) chooseForm() *schema.Schema {
	first := best(in.forms)
	upload := in.uploadBeside(first)
	if upload != nil {
		upload.beside = first.schema
	}
	for _, m := range in.forms {
		if m == first || m.Format == catalog.Form || m.Format == catalog.Multipart {
			m.value = m.readValue()
		}
	}
	s := first.value
	if upload != nil {
		s = upload.joinTo(s)
	}
	body := first.Body
	in.body = &body
	if first.isFile() {
		in.takeFileTypes()
	}
	for _, m := range in.forms {
		other := m.Body
		other.Unlisted = !m.sharesValueWith(first) && (m != upload || m.schema.Properties == nil)
		if m.isRange() {
			other = catalog.Body{MediaType: m.declared}
		}
		if m != first || m.isRange() && !first.isFile() {
			body.Others = append(body.Others, other)
		}
	}
	if body.Find(isMultipart) == nil && (body.Format == catalog.JSON || body.Format == catalog.Form) {
		return in.implyUpload(s)
	}
	return s
}

func isMultipart(b *catalog.Body) bool { return b.Format == catalog.Multipart }

// uploadBeside returns the multipart form that carries the files of a JSON body, or nil.
func (in *input) uploadBeside(first *media) *media {
	if first.Format != catalog.JSON || !first.schema.Allows("object") {
		return nil
	}
	for _, m := range in.forms {
		if m.Format == catalog.Multipart && m.schema.Allows("object") {
			return m
		}
	}
	return nil
}

// takeFileTypes lets a file have the type of any form that is a file.
func (in *input) takeFileTypes() {
	var types []string
	for _, m := range in.forms {
		if m.isFile() && !m.isAnyType() {
			types = append(types, m.MediaType)
		}
	}
	if len(types) > 1 {
		in.body.Format, in.body.MediaType = catalog.Binary, strings.Join(types, ", ")
	}
}

// readValue returns the schema of what a call gives for this form, and records
// how its fields are written.
func (m *media) readValue() *schema.Schema {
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
	case catalog.Form:
		m.Encodings = readEncodings(m.node)
		if !m.schema.Allows("object") { // A form has nothing but fields.
			return &schema.Schema{Types: []string{"object"}, Description: m.schema.Description, Additional: &schema.Schema{}}
		}
	case catalog.Multipart:
		m.Encodings = readEncodings(m.node)
		return m.readParts()
	case catalog.JSON, catalog.JSONLines:
	}
	return m.schema
}

func readEncodings(mediaType *tree.Node) map[string]catalog.Encoding {
	encodings := map[string]catalog.Encoding{}
	for _, e := range mediaType.Get("encoding").Members() {
		encodings[e.Key] = readEncoding(e.Value)
	}
	return encodings
}

func readEncoding(node *tree.Node) catalog.Encoding {
	if cmp.Or(node.Get("style"), node.Get("explode"), node.Get("allowReserved")) != nil {
		return readStyle(node, "form")
	}
	return catalog.Encoding{MediaType: node.Get("contentType").Str()}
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
	return withSubtypes(fields, s, taken)
}

// maxSubtypeFields bounds what subtypes add to the arguments, which are always listed.
const maxSubtypeFields = 32

// withSubtypes adds the subtypes' fields whose names are free. The body takes the rest unlisted.
func withSubtypes(fields []argument, s *schema.Schema, taken map[string]bool) []argument {
	added, note := s.SubtypeFields()
	if added == nil || len(added) > maxSubtypeFields {
		return fields
	}
	for i := range fields {
		if fields[i].Wire == s.Discriminator() {
			fields[i].schema = noted(fields[i].schema, note)
		}
	}
	for _, p := range added {
		if !taken[p.Name] && cleanName(p.Name) == p.Name {
			fields = append(fields, argument{Arg: catalog.Arg{Name: p.Name, Wire: p.Name, In: catalog.BodyField}, schema: p.Schema})
		}
	}
	return fields
}
