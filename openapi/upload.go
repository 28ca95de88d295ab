package openapi

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
)

// This file lets one set of arguments go as JSON, or as multipart if it holds a file.

// joinTo returns a schema that takes a JSON body's fields and this form's files.
func (m *media) joinTo(plain *schema.Schema) *schema.Schema {
	hasFiles := slices.ContainsFunc(slices.Collect(maps.Values(m.Encodings)), func(e catalog.Encoding) bool { return e.File })
	isUndescribed := plain.Properties == nil && plain.AnyOf == nil
	switch {
	case hasFiles && plain == m.schema, isUndescribed && m.schema.Properties != nil:
		return m.value
	case !hasFiles:
		return plain
	case plain.Properties == nil || m.value.Properties == nil:
		return either(plain, m.value)
	}
	s := plain.Copy()
	s.Properties = slices.Clone(s.Properties)
	for i := range s.Properties {
		m.joinField(&s.Properties[i])
	}
	for _, part := range m.value.Properties {
		if plain.Property(part.Name) == nil {
			s.Properties = append(s.Properties, schema.Property{Name: part.Name, Schema: part.Schema})
		}
	}
	return s
}

// joinField requires a field only if both forms do.
func (m *media) joinField(field *schema.Property) {
	part := m.value.Property(field.Name)
	isOnlyForJSON := field.Required && (part == nil || !part.Required)
	e := m.Encodings[field.Name]
	switch {
	case part == nil:
		e.Structured = true
	case e.File && isFile(field.Schema):
		field.Schema = part.Schema
	case e.File: // In JSON it is a link or base64, so a bare string stays that.
		field.Schema, e.Mixed = either(field.Schema.Load(), fileObjects(part.Schema)), true
	}
	if isOnlyForJSON {
		field.Schema, field.Required = noted(field.Schema, "Required without a file."), false
	}
	m.Encodings[field.Name] = e
}

// fileObjects is the schema of a part's files, without their short form as a string.
func fileObjects(part *schema.Schema) *schema.Schema {
	file := &schema.Schema{Types: []string{"object"}, Description: "File: " + fileObject}
	if part.Items == nil {
		return file
	}
	return &schema.Schema{Types: []string{"array"}, Items: file}
}

// implyUpload adds multipart for a body that has a binary field, which its own
// media type cannot carry. A bare string is still sent as the document says.
func (in *input) implyUpload(plain *schema.Schema) *schema.Schema {
	isBinary := func(p schema.Property) bool { return cmp.Or(p.Schema.Load().Items, p.Schema).Load().Format == "binary" }
	if !slices.ContainsFunc(plain.Properties, isBinary) {
		return plain
	}
	encodings := map[string]catalog.Encoding{catalog.OtherFields: {Structured: true}}
	s := plain.Copy()
	s.Properties = slices.Clone(s.Properties)
	for i, p := range s.Properties {
		if isBinary(p) {
			encodings[p.Name] = catalog.Encoding{File: true, Mixed: true}
			s.Properties[i].Schema = orFile(p.Schema)
		}
	}
	in.body.Others = append(in.body.Others, catalog.Body{MediaType: "multipart/form-data", Format: catalog.Multipart, Encodings: encodings})
	return s
}

func orFile(source *schema.Schema) *schema.Schema {
	s := source.Copy()
	if s.Items != nil {
		s.Items = orFile(s.Items)
		return s
	}
	s.Types, s.Format = []string{"string", "object"}, ""
	s.Description = strings.TrimSpace(s.Description + " A file is " + fileObject)
	return s
}
