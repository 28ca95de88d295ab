package validate

import (
	"cmp"
	"math"
	"math/big"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// allows reports whether the value is of one of the schema's types.
func (s *Schema) allows(v gjson.Result) bool {
	if s.never || s.types == nil {
		return !s.never
	}
	switch v.Type {
	case gjson.Null:
		return s.Takes("null")
	case gjson.True, gjson.False:
		return s.Takes("boolean")
	case gjson.String:
		return s.Takes("string")
	case gjson.Number:
		return s.Takes("number") || s.Takes("integer") && v.Num == math.Trunc(v.Num)
	case gjson.JSON:
	}
	return v.IsArray() && s.Takes("array") || v.IsObject() && s.Takes("object")
}

func (c *checker) scalar(s *Schema, v gjson.Result, path string) {
	if s.enum != nil && !s.lists(v) {
		c.fail(path, "must be %s, not %s%s", s.expected(), show(v), s.nearestValue(v))
	}
	if v.Type == gjson.String {
		if s.limits != nil {
			c.count(s, "Length", utf8.RuneCountInString(v.Str), path)
		}
		if s.pattern != nil && !s.pattern.MatchString(v.Str) {
			c.fail(path, "must match %s, which %s does not", s.pattern, show(v))
		}
	}
	for _, l := range s.limits {
		if v.Type != gjson.Number {
			break
		}
		switch order := compare(v, l.value); {
		case l.keyword == "minimum" && order < 0:
			c.fail(path, "must be at least %s, not %s", l.value.Raw, show(v))
		case l.keyword == "maximum" && order > 0:
			c.fail(path, "must be at most %s, not %s", l.value.Raw, show(v))
		case l.keyword == "exclusiveMinimum" && order <= 0:
			c.fail(path, "must be more than %s, not %s", l.value.Raw, show(v))
		case l.keyword == "exclusiveMaximum" && order >= 0:
			c.fail(path, "must be less than %s, not %s", l.value.Raw, show(v))
		case l.keyword == "multipleOf" && !multiple(v, l.value):
			c.fail(path, "must be a multiple of %s, not %s", l.value.Raw, show(v))
		}
	}
}

// count checks the min and max keywords that end in the suffix.
func (c *checker) count(s *Schema, suffix string, n int, path string) {
	for _, l := range s.limits {
		if l.keyword[3:] != suffix {
			continue
		}
		unit := map[string]string{"Length": "characters", "Items": "items", "Properties": "keys"}[suffix]
		if strings.HasPrefix(l.keyword, "min") && float64(n) < l.value.Num {
			c.fail(path, "needs at least %s %s, and has %d", l.value.Raw, unit, n)
		} else if strings.HasPrefix(l.keyword, "max") && float64(n) > l.value.Num {
			c.fail(path, "takes at most %s %s, and has %d", l.value.Raw, unit, n)
		}
	}
}

// exact returns a number as a fraction, unless that could be costly.
func exact(v gjson.Result) *big.Rat {
	if len(v.Raw) > 100 || math.IsInf(v.Num, 0) || v.Num == 0 {
		return nil
	}
	r, _ := new(big.Rat).SetString(v.Raw)
	return r
}

// compare looks at the digits where float64 cannot tell two numbers apart.
func compare(a, b gjson.Result) int {
	if a.Num == b.Num && a.Raw != b.Raw {
		if x, y := exact(a), exact(b); x != nil && y != nil {
			return x.Cmp(y)
		}
	}
	return cmp.Compare(a.Num, b.Num)
}

func multiple(v, step gjson.Result) bool {
	x, y := exact(v), exact(step)
	return x == nil || y == nil || x.Quo(x, y).IsInt()
}

func equal(a, b gjson.Result) bool {
	switch {
	case a.Type != b.Type:
		return false
	case a.Type == gjson.Number:
		return compare(a, b) == 0
	case a.Type == gjson.JSON:
		return reflect.DeepEqual(a.Value(), b.Value())
	}
	return a.Str == b.Str
}
