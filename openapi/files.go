package openapi

import (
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

// withFiles finds a multipart body's files, in its unions too.
func (in *input) withFiles(source *schema.Schema, done map[*schema.Schema]*schema.Schema) *schema.Schema {
	if done[source] != nil {
		return done[source]
	}
	s := source.Copy()
	done[source] = s
	s.Properties, s.AnyOf = slices.Clone(s.Properties), slices.Clone(s.AnyOf)
	for i, p := range s.Properties {
		s.Properties[i].Schema = in.part(p.Name, p.Schema)
	}
	if s.Additional != nil && isFile(s.Additional) {
		s.Additional = in.part(catalog.OtherFields, s.Additional)
	}
	for i, branch := range s.AnyOf {
		s.AnyOf[i] = in.withFiles(branch, done)
	}
	return s
}

// part records how a multipart field is sent, and returns its argument's schema.
func (in *input) part(name string, s *schema.Schema) *schema.Schema {
	e := in.body.Encodings[name]
	// OpenAPI 3.1 writes a file as a schema with no type.
	if s.Load().Types == nil && s.AnyOf == nil && s.Keywords == nil && catalog.FormatOf(e.MediaType) == catalog.Binary {
		s = &schema.Schema{Binary: true, Description: s.Description}
	}
	files, others := findFiles(s, fileDepth)
	// Another branch of a union may have a field of this name.
	e.File, e.Mixed = e.File || files, e.Mixed || files && others
	in.body.Encodings[name] = e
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
