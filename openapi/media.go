package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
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
	// declared is the media type or range as the document has it.
	declared string
	node     *tree.Node
	// schema is the document's, and value that of what a call gives.
	schema, value *schema.Schema
	// beside is the schema of the JSON form whose files this one carries.
	beside *schema.Schema
}

func (c *compiler) readMedia(content tree.Member) *media {
	m := &media{declared: strings.TrimSpace(content.Key), node: c.doc.Follow(content.Value)}
	m.MediaType, m.Format = m.declared, formatOf(m.declared)
	m.schema = c.requests.Convert(m.node.Get("schema"))
	item := m.node.Get("itemSchema")
	if item != nil && (m.Format == catalog.JSONLines || m.TakesList()) {
		m.schema = &schema.Schema{Types: []string{"array"}, Prefix: m.schema.Prefix, Items: c.requests.Convert(item)}
	}
	switch {
	case m.Format == catalog.Multipart && !m.TakesList(): // A form has parts, however it is typed.
	case m.schema.Binary && m.Format != catalog.Text:
		m.Format = catalog.Binary
	case m.isYAML() && (m.schema.Is("object") || m.schema.Is("array")):
		m.Format = catalog.JSON // which is also YAML
	case m.Format == catalog.Form && m.schema.Is("string"):
		m.Format = catalog.Text
	case m.Format == catalog.Binary && !strings.HasPrefix(m.MediaType, "application/octet") && m.schema.Properties != nil:
		m.Format = catalog.JSON // a vendor's name for it
	}
	if m.Format != catalog.Binary && (m.isRange() || !strings.Contains(m.MediaType, "/")) {
		// A range cannot be sent. A file brings a type of its own.
		m.MediaType = map[catalog.Format]string{catalog.JSON: "application/json", catalog.Text: "text/plain", catalog.Multipart: "multipart/form-data"}[m.Format]
	}
	return m
}

func (m *media) isRange() bool   { return strings.Contains(m.declared, "*") }
func (m *media) isAnyType() bool { return strings.HasPrefix(m.declared, "*/") }
func (m *media) isYAML() bool    { return strings.Contains(m.declared, "yaml") }

func (m *media) isFile() bool {
	return m.Format == catalog.Binary || m.schema.Binary && m.Format != catalog.Multipart
}

func (m *media) hasFileField() bool {
	return m.Format == catalog.Multipart && slices.ContainsFunc(m.schema.Properties, func(p schema.Property) bool { return isFile(p.Schema) })
}

// hasFields reports a form that is written from an object's fields.
func (m *media) hasFields() bool {
	return m.Format == catalog.JSON || m.Format == catalog.Form || m.Format == catalog.Multipart
}

// sharesValueWith reports whether a call gives the same value for both forms.
// YAML never does, since it may also be given as text.
func (m *media) sharesValueWith(other *media) bool {
	if m.isYAML() || m.hasFields() != other.hasFields() {
		return false
	}
	return m.schema == other.schema || m.node.Get("schema").String() == other.node.Get("schema").String()
}

// best returns the form that is sent unless the call's value asks for another.
func best(forms []*media) *media {
	first := slices.MinFunc(forms, func(a, b *media) int { return cmp.Compare(a.rank(), b.rank()) })
	if first.Format == catalog.JSON && first.schema.Allows("object") {
		return first
	}
	// No other form could take the file's fellow fields.
	i := slices.IndexFunc(forms, (*media).hasFileField)
	if i >= 0 {
		return forms[i]
	}
	return first
}

// The ranks order the forms from the one that a model writes best.
const (
	plainJSON = iota
	otherJSON
	urlEncoded
	undescribedJSON
	namedParts
	jsonLines
	plainText
	oneFile
	fileAsParts
	anyType
	// Server-side apply deletes the fields that an earlier apply set.
	serverSideApply
)

func (m *media) rank() int {
	switch {
	case strings.Contains(m.declared, "apply-patch"):
		return serverSideApply
	case m.isAnyType():
		return anyType
	case m.Format == catalog.JSON && m.node.Get("schema") == nil:
		return undescribedJSON
	case m.Format == catalog.JSON && m.declared == "application/json":
		return plainJSON
	case m.Format == catalog.JSON:
		return otherJSON
	case m.Format == catalog.Form:
		return urlEncoded
	case m.Format == catalog.Multipart && m.schema.Binary:
		return fileAsParts
	case m.Format == catalog.Multipart:
		return namedParts
	case m.Format == catalog.JSONLines:
		return jsonLines
	case m.Format == catalog.Text:
		return plainText
	}
	return oneFile
}
