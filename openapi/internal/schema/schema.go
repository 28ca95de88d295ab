// Package schema turns a document's schemas, of any OpenAPI version and as
// loosely as people write them, into JSON Schema 2020-12 that every MCP client
// accepts. What it cannot say simply it leaves out, so a result may allow more
// than its source but never less. Its Schema is a draft for writing; what is
// written is read through package jsonschema.
package schema

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Converter reads the schemas of one document, each at most once. It is not
// safe for concurrent use.
type Converter struct {
	doc *spec.Document
	// omit is the flag of the properties that do not travel in this direction.
	omit  string
	known map[sourceKey]*Schema
	texts map[*tree.Node]string
	// children maps a schema to those that extend it, once a discriminator has asked.
	children map[*tree.Node][]tree.Member
	// fuel is how much more merging may be done.
	fuel int
}

// ForRequests returns a Converter that drops readOnly properties.
func ForRequests(doc *spec.Document) *Converter { return newConverter(doc, "readOnly") }

// ForResponses returns a Converter that drops writeOnly properties.
func ForResponses(doc *spec.Document) *Converter { return newConverter(doc, "writeOnly") }

func newConverter(doc *spec.Document, omit string) *Converter {
	return &Converter{doc: doc, omit: omit, known: map[sourceKey]*Schema{}, texts: map[*tree.Node]string{}, fuel: math.MaxInt}
}

func (c *Converter) isForRequests() bool { return c.omit == "readOnly" }

// Limit bounds the work from now until its next call, since a small document
// can ask for merges without end. Past the bound, schemas allow anything.
func (c *Converter) Limit() { c.fuel = 250_000 }

var errTooComplex = errors.New("it merges too many schemas")

// Text returns a description, tidied.
func (c *Converter) Text(n *tree.Node) string {
	text, ok := c.texts[n]
	if !ok {
		text = Tidy(n.Str())
		c.texts[n] = text
	}
	return text
}

// A Schema is one schema with its $refs followed and its allOf merged. Those
// below it are filled in by Load, so recursive graphs cost what is looked at.
type Schema struct {
	Types       []string
	Nullable    bool
	Description string
	Format      string
	Properties  []Property
	// Additional is the schema of other keys, if the source declares any.
	Additional *Schema
	Closed     bool
	Items      *Schema
	Prefix     []*Schema
	AnyOf      []*Schema
	// Keywords holds enum, pattern, default, examples and the bounds.
	Keywords []tree.Member
	// Binary marks the contents of a file.
	Binary bool
	// Partial marks a patch, in which no key is required at any depth.
	Partial bool

	name, title string
	// guessed marks a type that only "properties" or "items" suggests. It shapes
	// the arguments, but is not written, so no value is refused for it.
	guessed   bool
	family    *family
	required  []string
	problems  []error
	converter *Converter
	sources   []*tree.Node
}

// A Property is a named member of an object.
type Property struct {
	Name     string
	Schema   *Schema
	Required bool
}

// sourceKey identifies a list of nodes without allocating for the usual one.
type sourceKey struct {
	first *tree.Node
	rest  string
}

// Convert returns the loaded schema of a node; a nil node allows anything.
func (c *Converter) Convert(n *tree.Node) *Schema { return c.of(n).Load() }

// maxSources is how many declarations of one property are merged.
const maxSources = 32

// of returns the one Schema that stands for all the nodes holding at once.
func (c *Converter) of(nodes ...*tree.Node) *Schema {
	var sources []*tree.Node
	var name string
	var key sourceKey
	for _, n := range nodes[:min(len(nodes), maxSources)] {
		if ref := n.Get("$ref"); ref.Kind() == tree.String && len(n.Members()) == 1 {
			if target, err := c.doc.Lookup(ref.Str()); err == nil {
				n, name = target, path.Base(ref.Str())
			}
		}
		switch {
		case slices.Contains(sources, n):
			continue
		case sources == nil:
			key.first = n
		default:
			key.rest += fmt.Sprintf("%p", n)
		}
		sources = append(sources, n)
	}
	if c.known[key] == nil {
		c.known[key] = &Schema{converter: c, sources: sources}
	}
	c.known[key].name = cmp.Or(c.known[key].name, name)
	return c.known[key]
}

// Load fills in the schema's fields and returns it.
func (s *Schema) Load() *Schema {
	c := s.converter
	if c == nil {
		return s
	}
	if c.fuel -= 16; c.fuel >= 0 {
		s.read(c)
	}
	if c.fuel < 0 { // left for a later caller with fuel
		*s = Schema{converter: c, sources: s.sources, name: s.name, problems: []error{errTooComplex}}
	}
	return s
}

func (s *Schema) read(c *Converter) {
	s.converter = nil
	var parts []*tree.Node
	parts, s.problems = c.flatten(s.sources)
	// Before OpenAPI 3.1, what stands beside a $ref does not bind the API.
	binding := parts
	if len(parts) > 1 && strings.HasPrefix(c.doc.Root.Get("openapi").Str()+".0", "3.0") {
		binding = slices.DeleteFunc(slices.Clone(parts), func(n *tree.Node) bool { return n.Get("$ref") != nil })
	}
	s.readType(c, parts, binding)
	s.readText(c, parts)
	s.readObject(c, parts)
	s.readArray(c, parts)
	s.readLimits(c, binding)
	s.readSamples(parts)
	s.readUnion(c, parts)
}

// flatten lists the nodes that apply through $ref and allOf, nearest first.
func (c *Converter) flatten(sources []*tree.Node) (parts []*tree.Node, problems []error) {
	seen := map[*tree.Node]bool{}
	for queue := slices.Clone(sources); len(queue) > 0 && c.fuel >= 0; queue = queue[1:] {
		n := queue[0]
		c.fuel -= 1 + len(n.Get("allOf").Items())
		if n.Kind() != tree.Object || seen[n] {
			continue
		}
		seen[n] = true
		parts = append(parts, n)
		if ref := n.Get("$ref"); ref.Kind() == tree.String {
			target, err := c.doc.Lookup(ref.Str())
			if err != nil && len(problems) < 8 {
				problems = append(problems, err)
			}
			queue = append(queue, target)
		}
		for _, item := range n.Get("allOf").Items() {
			queue = append(queue, item.Value)
		}
	}
	return parts, problems
}

// Is reports whether the schema names this type, and no other but null.
func (s *Schema) Is(kind string) bool { return len(s.Types) == 1 && s.Types[0] == kind }

// Allows reports whether the schema's types leave room for this one.
func (s *Schema) Allows(kind string) bool { return s.Types == nil || slices.Contains(s.Types, kind) }

// Copy returns a loaded copy that can be changed for one use.
func (s *Schema) Copy() *Schema {
	c := *s.Load()
	c.name, c.converter, c.Keywords = "", nil, slices.Clone(c.Keywords)
	return &c
}

// Set adds or replaces a keyword; a nil value removes it.
func (s *Schema) Set(key string, value *tree.Node) {
	s.Keywords = slices.DeleteFunc(s.Keywords, func(m tree.Member) bool { return m.Key == key })
	if value != nil {
		s.Keywords = append(s.Keywords, tree.Member{Key: key, Value: value})
	}
}

// Fields returns the properties, with those that are required but undeclared.
func (s *Schema) Fields() []Property {
	fields := slices.Clone(s.Properties)
	for _, name := range s.required {
		fields = append(fields, Property{name, cmp.Or(s.Additional, &Schema{}), true})
	}
	return fields
}

// Property returns the declared property with this name, or nil.
func (s *Schema) Property(name string) *Property {
	for i := range s.Properties {
		if s.Properties[i].Name == name {
			return &s.Properties[i]
		}
	}
	return nil
}

// TakesEmptyObject reports an object that is sure to need no key.
func (s *Schema) TakesEmptyObject() bool {
	isRequired := func(p Property) bool { return p.Required }
	return s.Is("object") && s.AnyOf == nil && !s.has("minProperties") && !slices.ContainsFunc(s.Fields(), isRequired)
}

// AsPatch returns a copy in which no key is required.
func (s *Schema) AsPatch() *Schema {
	if !s.Load().nests() {
		return s
	}
	patch := s.Copy()
	patch.Partial = true
	return patch
}

// Keyword returns the value of one of Keywords, or nil.
func (s *Schema) Keyword(key string) *tree.Node {
	for _, m := range s.Keywords {
		if m.Key == key {
			return m.Value
		}
	}
	return nil
}

// OnlyValue returns the one value that the schema allows, or nil.
func (s *Schema) OnlyValue() *tree.Node {
	values := s.Keyword("enum").Items()
	if len(values) != 1 {
		return nil
	}
	return values[0].Value
}

// InsistOnType makes a type that was only suggested one that values must have.
func (s *Schema) InsistOnType() { s.guessed = false }
