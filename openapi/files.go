package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
)

const fileObject = `{"base64"|"text"|"path": …, "filename"?, "content_type"?}.`

func fileSchema(s *schema.Schema) *schema.Schema {
	return &schema.Schema{Types: []string{"string", "object"}, Description: strings.TrimSpace(s.Description + " File: its text, or " + fileObject)}
}

// The search for files reaches "a file, or a list of files or links".
const (
	fileDepth    = 3
	fileBranches = 8
)

// findFiles looks through a field's lists and unions for files, and for other values.
func findFiles(s *schema.Schema, depth int) (files, others bool) {
	inner := s.Load().AnyOf
	if s.Items != nil {
		inner = []*schema.Schema{s.Items}
	}
	if s.Binary || inner == nil || len(inner) > fileBranches || depth == 0 {
		return s.Binary, !s.Binary
	}
	for _, member := range inner {
		f, o := findFiles(member, depth-1)
		files, others = files || f, others || o
	}
	return files, others
}

func isFile(s *schema.Schema) bool {
	files, _ := findFiles(s, fileDepth)
	return files
}

// asFile returns the schema of a file, or of a union that holds one. Where that
// takes other values too, a bare string is one of those.
func asFile(source *schema.Schema, mixed bool) *schema.Schema {
	s := fileSchema(source)
	s.Nullable = source.Nullable
	if slices.ContainsFunc(source.AnyOf, func(branch *schema.Schema) bool { return branch.Items != nil }) {
		s.Types = append(s.Types, "array")
	}
	if mixed {
		s.Types, s.Description = s.Types[1:], "File: "+fileObject
		return &schema.Schema{Description: source.Description, AnyOf: []*schema.Schema{source, s}}
	}
	return s
}

// namedFile is how a file is given where the document declares none.
const namedFile = `{"filename", "base64"|"text"|"path": …}.`

// readParts returns the schema of a multipart body, and records which parts are files.
func (m *media) readParts() *schema.Schema {
	s := m.schema
	isList := s.Is("array") || s.Types == nil && cmp.Or(m.node.Get("prefixEncoding"), m.node.Get("itemEncoding")) != nil
	switch {
	case isList && m.TakesList():
		return m.withFileItems()
	case s.Properties != nil || s.AnyOf != nil || s.Additional != nil && isFile(s.Additional):
		return m.withFiles(s, map[*schema.Schema]*schema.Schema{})
	}
	// The document does not name the parts, so the call does.
	parts := s.Copy()
	if !s.Allows("object") || s.Binary {
		parts = &schema.Schema{Types: []string{"object"}, Description: s.Description, Additional: &schema.Schema{}}
	}
	if isFile(s) {
		m.Encodings[catalog.OtherFields] = catalog.Encoding{File: true, Mixed: true}
		parts.Types = []string{"object", "string"}
		if s.Items != nil {
			parts.Types = []string{"object", "array"}
		}
	}
	parts.Description = strings.TrimSpace(parts.Description + " Parts by name. A file is " + namedFile)
	return parts
}

// withFileItems reads a list of parts, which are described by their position.
func (m *media) withFileItems() *schema.Schema {
	list := m.schema.Copy()
	list.Prefix = slices.Clone(list.Prefix)
	prefix := m.node.Get("prefixEncoding").Items()
	others := readEncoding(m.node.Get("itemEncoding"))
	for i := range max(len(prefix), len(list.Prefix)) {
		encoding := others
		if i < len(prefix) {
			encoding = readEncoding(prefix[i].Value)
		}
		if i < len(list.Prefix) {
			list.Prefix[i] = asPart(list.Prefix[i], &encoding)
		} else {
			asPart(cmp.Or(list.Items, &schema.Schema{}), &encoding)
		}
		m.Positions = append(m.Positions, encoding)
	}
	if list.Items != nil || others.MediaType != "" {
		list.Items = asPart(cmp.Or(list.Items, &schema.Schema{}), &others)
	}
	m.Encodings[catalog.OtherFields] = others
	return list
}

// asPart is withFile for an item, which without a type is a file only if its
// media type says so.
func asPart(s *schema.Schema, e *catalog.Encoding) *schema.Schema {
	if isUntyped(s) && e.MediaType != "" && catalog.FormatOf(e.MediaType) == catalog.Binary {
		e.File = true
		return s
	}
	return withFile(s, e)
}

// withFiles finds a multipart body's files, in its unions too.
func (m *media) withFiles(source *schema.Schema, done map[*schema.Schema]*schema.Schema) *schema.Schema {
	if done[source] != nil {
		return done[source]
	}
	s := source.Copy()
	done[source] = s
	s.Properties, s.AnyOf = slices.Clone(s.Properties), slices.Clone(s.AnyOf)
	for i, p := range s.Properties {
		s.Properties[i].Schema = m.field(p.Name, p.Schema)
	}
	if s.Additional != nil && isFile(s.Additional) {
		s.Additional = m.field(catalog.OtherFields, s.Additional)
	}
	for i, branch := range s.AnyOf {
		s.AnyOf[i] = m.withFiles(branch, done)
	}
	return s
}

func isUntyped(s *schema.Schema) bool {
	return s.Load().Types == nil && s.AnyOf == nil && s.Keywords == nil && !s.Binary
}

// field records how a multipart field is sent, and returns its argument's schema.
func (m *media) field(name string, s *schema.Schema) *schema.Schema {
	e := m.Encodings[name]
	item := cmp.Or(s.Load().Items, s).Load()
	isAlsoJSON := m.beside != nil && (m.beside == m.schema || m.beside.Property(name) != nil)
	e.Structured = item.Is("object") && (isAlsoJSON || cmp.Or(item.Property("text"), item.Property("base64"), item.Property("path")) != nil)
	switch {
	case isAlsoJSON:
	case isUntyped(s) && catalog.FormatOf(e.MediaType) == catalog.Binary: // OpenAPI 3.1 writes a file so.
		s = &schema.Schema{Binary: true, Description: s.Description}
	case !isFile(s) && !e.Structured && isNamedAsFile(name) && !m.hasFileField():
		s = s.Copy()
		s.Description = strings.TrimSpace(s.Description + " A file is " + namedFile)
	}
	s = withFile(s, &e)
	m.Encodings[name] = e
	return s
}

func isNamedAsFile(name string) bool {
	all := strings.Split(snake(name), "_")
	return holds([]string{"file", "attachment", "upload", "image", "photo", "document"}, all[len(all)-1])
}

// withFile returns the schema of a part's argument, and marks its encoding if
// it holds files.
func withFile(s *schema.Schema, e *catalog.Encoding) *schema.Schema {
	files, others := findFiles(s, fileDepth)
	// Another branch of a union may have a field of this name.
	e.File, e.Mixed = e.File || files, e.Mixed || files && others
	switch {
	case !files:
		return s
	case s.Items == nil:
		return asFile(s, others)
	}
	list := s.Copy()
	list.Items = asFile(s.Items.Load(), others)
	return list
}
