// Package validate checks JSON against the JSON Schema keywords that a catalog
// uses. It reports every problem, in words that a model can act on, and mends
// values that a client has wrapped in a string. General validators do neither,
// and compile their metaschemas when the program starts.
package validate

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Schema is a compiled schema, safe for concurrent use.
type Schema struct {
	never      bool
	types      []string
	enum       []gjson.Result
	pattern    *regexp.Regexp
	unique     bool
	limits     []limit
	names      []string
	properties map[string]*Schema
	required   []string
	additional *Schema
	items      *Schema
	prefix     []*Schema
	anyOf      []*Schema
	not        *Schema
	ref        *Schema
}

// A limit is one of the keywords that take a number.
type limit struct {
	keyword string
	value   gjson.Result
}

// Compile reads a schema, passing over what it does not know.
func Compile(schema []byte) *Schema {
	s, _ := compile(schema)
	return s
}

// Strict reports whatever in a hand-written schema Compile would pass over.
func Strict(schema []byte) error {
	_, problems := compile(schema)
	return errors.Join(problems...)
}

// Property returns the schema of an object's key; nil allows anything.
func (s *Schema) Property(name string) *Schema {
	if p, ok := s.properties[name]; ok {
		return p
	}
	return s.additional
}

// narrow allows only these values, of those allowed so far.
func (s *Schema) narrow(values []gjson.Result) {
	if s.enum != nil {
		values = slices.DeleteFunc(values, func(v gjson.Result) bool { return !s.lists(v) })
	}
	s.enum, s.never = values, len(values) == 0
}

func (s *Schema) lists(v gjson.Result) bool {
	return slices.ContainsFunc(s.enum, func(allowed gjson.Result) bool { return equal(allowed, v) })
}

type compiler struct {
	defs     map[string]*Schema
	problems []error
}

func compile(schema []byte) (*Schema, []error) {
	c := compiler{defs: map[string]*Schema{}}
	root := gjson.ParseBytes(schema)
	defs := root.Get("$defs").Map()
	for name := range defs {
		c.defs["#/$defs/"+name] = &Schema{}
	}
	for name, def := range defs {
		*c.defs["#/$defs/"+name] = *c.schema(def)
	}
	return c.schema(root), c.problems
}

func (c *compiler) need(holds bool, keyword, what string) bool {
	if !holds {
		c.problems = append(c.problems, fmt.Errorf("%s %s", keyword, what))
	}
	return holds
}

func (c *compiler) schema(n gjson.Result) *Schema {
	s := &Schema{never: n.Type == gjson.False}
	if !n.IsBool() && c.need(n.IsObject(), "a schema", "must be a map") {
		n.ForEach(func(key, value gjson.Result) bool {
			c.keyword(s, key.Str, value)
			return true
		})
	}
	return s
}

func (c *compiler) list(keyword string, n gjson.Result) []*Schema {
	c.need(n.IsArray() && len(n.Array()) > 0, keyword, "must be a list of schemas")
	var list []*Schema
	for _, item := range n.Array() {
		list = append(list, c.schema(item))
	}
	return list
}

func (c *compiler) limit(s *Schema, key string, value gjson.Result, fits bool, what string) {
	if c.need(value.Type == gjson.Number && fits, key, "must be "+what) {
		s.limits = append(s.limits, limit{key, value})
	}
}

func (c *compiler) keyword(s *Schema, key string, value gjson.Result) {
	switch key {
	case "type":
		for _, name := range value.Array() {
			known := slices.Contains([]string{"null", "boolean", "integer", "number", "string", "array", "object"}, name.Str)
			if c.need(known, key, "is not a JSON type") {
				s.types = append(s.types, name.Str)
			}
		}
	case "enum":
		if c.need(value.IsArray() && len(value.Array()) > 0, key, "must be a list of values") {
			s.narrow(value.Array())
		}
	case "const":
		s.narrow([]gjson.Result{value})
	case "pattern":
		c.need(value.Type == gjson.String, key, "must be text")
		var err error
		if s.pattern, err = regexp.Compile(value.String()); err != nil {
			c.need(false, key, "is not one that Go can check: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		c.limit(s, key, value, true, "a number")
	case "multipleOf":
		c.limit(s, key, value, value.Num > 0, "a number above 0")
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		c.limit(s, key, value, value.Num >= 0 && value.Num == math.Trunc(value.Num), "a count")
	case "uniqueItems":
		c.need(value.IsBool(), key, "must be true or false")
		s.unique = value.Bool()
	case "properties":
		c.need(value.IsObject(), key, "must be a map")
		s.properties = map[string]*Schema{}
		value.ForEach(func(name, property gjson.Result) bool {
			s.names, s.properties[name.Str] = append(s.names, name.Str), c.schema(property)
			return true
		})
	case "required":
		c.need(value.IsArray(), key, "must be a list")
		for _, name := range value.Array() {
			s.required = append(s.required, name.String())
		}
	case "additionalProperties":
		s.additional = c.schema(value)
	case "items":
		s.items = c.schema(value)
	case "not":
		s.not = c.schema(value)
	case "prefixItems":
		s.prefix = c.list(key, value)
	case "anyOf":
		s.anyOf = c.list(key, value)
	case "$ref":
		s.ref = c.defs[value.Str]
		c.need(s.ref != nil, key, "names no definition")
	case "$defs", "description", "format", "default", "examples":
	default:
		c.need(false, key, "is not a keyword that is checked")
	}
}
