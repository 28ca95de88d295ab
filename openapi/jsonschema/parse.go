package jsonschema

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

var typeNames = []string{"null", "boolean", "integer", "number", "string", "array", "object"}

// Parse reads a schema from valid JSON, and passes over what it does not know.
// An empty text allows anything.
func Parse(data []byte) *Schema { return new(parser).parse(data) }

// Strict reports whatever in a hand-written schema Parse would pass over.
func Strict(data []byte) error {
	p := parser{strict: true}
	p.parse(data)
	return errors.Join(p.problems...)
}

type parser struct {
	strict      bool
	cut         bool
	definitions map[string]*Schema
	problems    []error
}

func (p *parser) parse(data []byte) *Schema {
	text := strings.TrimSpace(string(data))
	if text == "" {
		return p.schema(nil)
	}
	root := tree.Raw(text)
	p.cut = len(data) >= CutSize
	// Every definition has its address before any is read, since they refer to each other.
	p.definitions = map[string]*Schema{}
	definitions := root.Get("$defs").Members()
	for _, definition := range definitions {
		p.definitions["#/$defs/"+definition.Key] = &Schema{}
	}
	for _, definition := range definitions {
		*p.definitions["#/$defs/"+definition.Key] = *p.schema(definition.Value)
	}
	return p.schema(root)
}

// need records a problem unless the condition holds, and returns the condition.
func (p *parser) need(condition bool, keyword, problem string) bool {
	if !condition && p.strict {
		p.problems = append(p.problems, fmt.Errorf("%s %s", keyword, problem))
	}
	return condition
}

func (p *parser) schema(source *tree.Node) *Schema {
	if source.Kind() == tree.Bool {
		return &Schema{Source: source, Never: !source.True()}
	}
	p.need(source.Kind() == tree.Object, "a schema", "must be a map")
	s := &Schema{Source: source}
	for _, member := range source.Members() {
		p.keyword(s, member.Key, member.Value)
	}
	if p.cut && s.Ref == nil && s.Names == nil && s.AnyOf == nil && s.Others() == nil {
		s.Partial = s.Allows("object") || s.Allows("array")
	}
	return s
}

func (p *parser) keyword(s *Schema, key string, value *tree.Node) {
	switch key {
	case "type":
		p.types(s, value)
	case "enum":
		if p.need(len(value.Items()) > 0, key, "must be a list of values") {
			s.narrow(value.Items())
		}
	case "const":
		s.narrow([]tree.Member{{Value: value}})
	case "pattern":
		p.pattern(s, value)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		p.limit(s, key, value, "must be a number", func(float64) bool { return true })
	case "multipleOf":
		p.limit(s, key, value, "must be a number above 0", func(n float64) bool { return n > 0 })
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		p.limit(s, key, value, "must be a count", func(n float64) bool { return n >= 0 && n == math.Trunc(n) })
	case "uniqueItems":
		p.need(value.Kind() == tree.Bool, key, "must be true or false")
		s.Unique = value.True()
	case "properties":
		p.need(value.Kind() == tree.Object, key, "must be a map")
		for _, property := range value.Members() {
			s.Add(property.Key, p.schema(property.Value))
		}
	case "required":
		p.need(value.Kind() == tree.Array, key, "must be a list")
		s.Required = value.Strings()
	case "additionalProperties":
		s.Additional = p.schema(value)
	case "items":
		s.Items = p.schema(value)
	case "not":
		s.Not = p.schema(value)
	case "prefixItems":
		s.Prefix = p.list(key, value)
	case "anyOf":
		s.AnyOf = p.list(key, value)
	case "$ref":
		s.Ref = p.definitions[value.Str()]
		p.need(s.Ref != nil, key, "names no definition")
	case "$defs", "description", "format", "default", "examples":
	default:
		p.need(false, key, "is not a keyword that is checked")
	}
}

func (p *parser) types(s *Schema, value *tree.Node) {
	names := value.Strings()
	if value.Kind() != tree.Array && value.Kind() != tree.Null {
		names = []string{value.Str()}
	}
	for _, name := range names {
		if p.need(slices.Contains(typeNames, name), "type", "is not a JSON type") {
			s.Types = append(s.Types, name)
		}
	}
}

func (p *parser) pattern(s *Schema, value *tree.Node) {
	p.need(value.Kind() == tree.String, "pattern", "must be text")
	s.Pattern = newPattern(value.Str())
	if !p.strict {
		return
	}
	_, err := s.Pattern.compile()
	if err != nil {
		reason := strings.TrimPrefix(err.Error(), "error parsing regexp: ")
		p.need(false, "pattern", "is not one that Go can check: "+reason)
	}
}

func (p *parser) limit(s *Schema, key string, value *tree.Node, problem string, fits func(float64) bool) {
	number, _ := strconv.ParseFloat(value.Str(), 64) // A number out of range is read as infinite.
	if p.need(value.Kind() == tree.Number && fits(number), key, problem) {
		s.Limits = append(s.Limits, Limit{Keyword: key, Digits: value.Str(), Value: number})
	}
}

func (p *parser) list(key string, value *tree.Node) []*Schema {
	p.need(len(value.Items()) > 0, key, "must be a list of schemas")
	var schemas []*Schema
	for _, item := range value.Items() {
		schemas = append(schemas, p.schema(item.Value))
	}
	return schemas
}

// narrow allows only these values, of those that were allowed so far.
func (s *Schema) narrow(values []tree.Member) {
	kept := make([]*tree.Node, 0, len(values))
	for _, value := range values {
		if s.Enum == nil || s.Lists(value.Value.String()) {
			kept = append(kept, value.Value)
		}
	}
	s.Enum = kept
	s.Never = len(kept) == 0
}
