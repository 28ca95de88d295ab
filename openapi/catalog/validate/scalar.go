package validate

import (
	"math"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// allows reports whether the value is of one of the schema's types.
func allows(s *jsonschema.Schema, v gjson.Result) bool {
	if s.Never || s.Types == nil {
		return !s.Never
	}
	return s.Allows(typeOf(v))
}

func typeOf(v gjson.Result) string {
	switch {
	case v.Type == gjson.String:
		return "string"
	case v.Type == gjson.Number && v.Num == math.Trunc(v.Num):
		return "integer"
	case v.Type == gjson.Number:
		return "number"
	case v.Type == gjson.Null:
		return "null"
	case v.IsBool():
		return "boolean"
	case v.IsArray():
		return "array"
	}
	return "object"
}

func (c *checker) scalar(s *jsonschema.Schema, v gjson.Result, path string) {
	if s.Enum != nil && !s.Lists(v.Raw) {
		c.fail(path, "must be %s, not %s%s", expected(s), show(v), nearestValue(s, v))
	}
	if v.Type == gjson.String {
		c.text(s, v, path)
	}
	if v.Type == gjson.Number {
		c.number(s, v, path)
	}
}

func (c *checker) text(s *jsonschema.Schema, v gjson.Result, path string) {
	if s.Limits != nil {
		c.count(s, characters, utf8.RuneCountInString(v.Str), path)
	}
	if s.Pattern != nil && !s.Pattern.Allows(v.Str) {
		c.fail(path, "must match %s, which %s does not", s.Pattern.Text, show(v))
	}
}

func (c *checker) number(s *jsonschema.Schema, v gjson.Result, path string) {
	for _, limit := range s.Limits {
		order := limit.Compare(v.Raw, v.Num)
		switch {
		case limit.Keyword == "minimum" && order > 0:
			c.fail(path, "must be at least %s, not %s", limit.Digits, show(v))
		case limit.Keyword == "maximum" && order < 0:
			c.fail(path, "must be at most %s, not %s", limit.Digits, show(v))
		case limit.Keyword == "exclusiveMinimum" && order >= 0:
			c.fail(path, "must be more than %s, not %s", limit.Digits, show(v))
		case limit.Keyword == "exclusiveMaximum" && order <= 0:
			c.fail(path, "must be less than %s, not %s", limit.Digits, show(v))
		case limit.Keyword == "multipleOf" && !limit.Divides(v.Raw, v.Num):
			c.fail(path, "must be a multiple of %s, not %s", limit.Digits, show(v))
		}
	}
}

// A unit is something that is counted, with the keywords that bound the count.
type unit struct{ name, least, most string }

var (
	characters = unit{name: "characters", least: "minLength", most: "maxLength"}
	items      = unit{name: "items", least: "minItems", most: "maxItems"}
	keys       = unit{name: "keys", least: "minProperties", most: "maxProperties"}
)

func (c *checker) count(s *jsonschema.Schema, counted unit, n int, path string) {
	for _, limit := range s.Limits {
		switch {
		case limit.Keyword == counted.least && float64(n) < limit.Value:
			c.fail(path, "needs at least %s %s, and has %d", limit.Digits, counted.name, n)
		case limit.Keyword == counted.most && float64(n) > limit.Value:
			c.fail(path, "takes at most %s %s, and has %d", limit.Digits, counted.name, n)
		}
	}
}
