package codegen

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const componentPrefix = "#/components/schemas/"

// models rewrites the schemas that operations use. Each struct, union and enum
// becomes a component under its Go name, so oapi-codegen invents no name.
type models struct {
	converter  *schema.Converter
	names      scope
	components openapi3.Schemas
	// given holds the document's names, and declared the Go names, by identity.
	given, declared map[string]string
	// open holds the components, and inside the schemas, now being rewritten.
	open   map[string]bool
	inside map[*schema.Schema]bool
}

func newModels(doc *spec.Document, names scope) *models {
	m := &models{
		converter: schema.ForRequests(doc), names: names, components: openapi3.Schemas{},
		given: map[string]string{}, declared: map[string]string{}, open: map[string]bool{}, inside: map[*schema.Schema]bool{},
	}
	relaxReadOnly(doc)
	var refs []string
	walk(doc.Root, func(n *tree.Node) {
		if ref := n.Get("$ref").Str(); ref != "" && !strings.HasSuffix(ref, "/schema") && !strings.HasSuffix(ref, "/items") {
			refs = append(refs, ref)
		}
	})
	// Of several names for one type, that of the schema which spells it out wins.
	slices.Sort(refs)
	for _, ref := range slices.Compact(refs) {
		target, _ := doc.Lookup(ref)
		id := identity(m.converter.Convert(target))
		if m.given[id] == "" || cmp.Or(target.Get("properties"), target.Get("enum")) != nil {
			m.given[id] = path.Base(ref)
		}
	}
	return m
}

// relaxReadOnly turns readOnly properties into optional ones, so that one type
// serves both requests and responses.
func relaxReadOnly(doc *spec.Document) {
	var flagged []*tree.Node
	walk(doc.Root, func(n *tree.Node) {
		n.Get("required").Delete(func(name tree.Member) bool {
			property := n.Get("properties", name.Value.Str())
			return property.Get("readOnly").True() || doc.Follow(property).Get("readOnly").True()
		})
		if n.Get("readOnly").True() {
			flagged = append(flagged, n)
		}
	})
	for _, n := range flagged {
		n.Remove("readOnly")
	}
}

// identity is the same for schemas that differ only in their annotations, such
// as a $ref with a description. It is empty for one that needs no declaration.
func identity(s *schema.Schema) string {
	if values := enum(s); values != nil {
		return fmt.Sprintf("%p", values)
	}
	var b strings.Builder
	for _, p := range s.Properties {
		fmt.Fprintf(&b, "%q%p%t", p.Name, p.Schema, p.Required)
	}
	for _, branch := range s.AnyOf {
		if s.Types == nil || s.Is("object") {
			fmt.Fprintf(&b, "|%p", branch)
		}
	}
	if b.Len() > 0 {
		fmt.Fprintf(&b, "+%t", s.Additional != nil)
	}
	return b.String()
}

// enum returns a string schema's values, if they can be Go constants.
func enum(s *schema.Schema) *tree.Node {
	i := slices.IndexFunc(s.Keywords, func(k tree.Member) bool { return k.Key == "enum" })
	if i < 0 || !s.Is("string") {
		return nil
	}
	values := s.Keywords[i].Value
	if slices.ContainsFunc(values.Strings(), func(v string) bool { return comment(v) != v }) {
		return nil
	}
	return values
}

// of returns a schema for one use. The hint names a type that has no name.
func (m *models) of(s *schema.Schema, hint string) *openapi3.SchemaRef {
	ref := &openapi3.SchemaRef{Value: &openapi3.Schema{}}
	if s == nil {
		return ref
	}
	if id := identity(s.Load()); id != "" {
		name := m.declare(s, id, hint)
		ref.Ref, *ref.Value = componentPrefix+name, *m.components[name].Value
	} else if !m.inside[s] { // an array or map that holds itself ends in any
		m.inside[s] = true
		m.fillPlain(ref.Value, s, hint)
		delete(m.inside, s)
	}
	ref.Value.Description, ref.Value.Extensions = comment(s.Description), nil
	ref.Value.Nullable = s.Nullable && (ref.Ref != "" || ref.Value.Type != nil)
	return ref
}

func (m *models) fillPlain(out *openapi3.Schema, s *schema.Schema, hint string) {
	if len(s.Types) != 1 || s.Is("null") {
		return
	}
	out.Type = &openapi3.Types{s.Types[0]}
	switch {
	case s.Is("array"):
		out.Items = m.of(s.Items, hint+"Item")
	case s.Is("object") && s.Additional != nil:
		out.AdditionalProperties.Schema = m.of(s.Additional, hint+"Value")
	case s.Is("integer") && s.Format == "uint64":
		out.Format = s.Format
	}
}

func (m *models) declare(s *schema.Schema, id, hint string) string {
	if name, ok := m.declared[id]; ok {
		return name
	}
	name := exported(cmp.Or(m.given[id], hint))
	if m.names.taken[name] {
		name += "Model"
	}
	family := []string{"*"}
	for i := range s.AnyOf {
		family = append(family, "*"+strconv.Itoa(i))
	}
	name = m.names.claim(name, family...)
	out := &openapi3.Schema{Description: comment(s.Description)}
	m.declared[id], m.components[name] = name, out.NewRef()

	// Recursion now ends at this name, so an array may be entered again.
	outer := m.inside
	m.open[name], m.inside = true, map[*schema.Schema]bool{}
	switch {
	case enum(s) != nil:
		m.fillEnum(out, enum(s), name)
	case len(s.Properties) > 0:
		m.fillStruct(out, s, name)
	default:
		m.fillUnion(out, s, name)
	}
	m.open[name], m.inside = false, outer
	return name
}

func (m *models) fillEnum(out *openapi3.Schema, values *tree.Node, name string) {
	out.Type = &openapi3.Types{"string"}
	var constants []any
	seen := map[string]bool{}
	for _, item := range values.Items() {
		if value := item.Value.Str(); item.Value.Kind() != tree.Null && !seen[value] {
			seen[value] = true
			out.Enum = append(out.Enum, value)
			constants = append(constants, m.names.claim(name+cmp.Or(camel(value), "Empty")))
		}
	}
	out.Extensions = map[string]any{"x-enum-varnames": constants}
}

func (m *models) fillStruct(out *openapi3.Schema, s *schema.Schema, name string) {
	out.Type, out.Properties = &openapi3.Types{"object"}, openapi3.Schemas{}
	fields := newScope("AdditionalProperties", "MarshalJSON", "UnmarshalJSON")
	// What has no field of its own is kept among the additional properties.
	if s.AnyOf != nil || slices.ContainsFunc(s.Properties, func(p schema.Property) bool { return !fitsTag(p.Name) }) {
		out.AdditionalProperties.Schema = m.of(nil, "")
	} else if s.Additional != nil {
		out.AdditionalProperties.Schema = m.of(s.Additional, name+"Value")
	}
	if out.AdditionalProperties.Schema != nil {
		fields.take("Get", "Set")
	}
	for i, p := range s.Properties {
		if !fitsTag(p.Name) {
			continue
		}
		field := fields.claim(exported(p.Name))
		ref := m.of(p.Schema, name+field)
		ref.Value.Extensions = map[string]any{"x-go-name": field, "x-order": float64(i)}
		out.Properties[p.Name] = ref
		// A struct can hold itself only through a pointer.
		if p.Required && !m.open[strings.TrimPrefix(ref.Ref, componentPrefix)] {
			out.Required = append(out.Required, p.Name)
		}
	}
}

func (m *models) fillUnion(out *openapi3.Schema, s *schema.Schema, name string) {
	for i, branch := range s.AnyOf {
		ref := m.of(branch, name+"Option"+strconv.Itoa(i+1))
		ref.Value.Nullable = false
		if ref.Ref == "" || !slices.ContainsFunc(out.AnyOf, func(other *openapi3.SchemaRef) bool { return other.Ref == ref.Ref }) {
			out.AnyOf = append(out.AnyOf, ref)
		}
	}
}

// walk visits every object. Unlike spec.Walk it enters extensions, where
// bundled files and compounds keep their schemas.
func walk(n *tree.Node, visit func(*tree.Node)) {
	if n.Kind() == tree.Object {
		visit(n)
	}
	for _, m := range slices.Concat(n.Members(), n.Items()) {
		walk(m.Value, visit)
	}
}
