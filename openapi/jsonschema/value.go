package jsonschema

import (
	"cmp"
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Lists reports whether the schema's enum holds a JSON value.
func (s *Schema) Lists(value string) bool {
	// Most values are spelt as the enum spells them, and need no parsing.
	for _, allowed := range s.Enum {
		if allowed.String() == value {
			return true
		}
	}
	parsed := gjson.Parse(value)
	return slices.ContainsFunc(s.Enum, func(allowed *tree.Node) bool {
		return equal(gjson.Parse(allowed.String()), parsed)
	})
}

// Equal reports whether two JSON texts are the same value, as 1 and 1.0 are.
func Equal(a, b string) bool { return equal(gjson.Parse(a), gjson.Parse(b)) }

func equal(a, b gjson.Result) bool {
	switch {
	case a.Type != b.Type:
		return false
	case a.Type == gjson.Number:
		return Limit{Digits: a.Raw, Value: a.Num}.Compare(b.Raw, b.Num) == 0
	case a.Type == gjson.JSON:
		return reflect.DeepEqual(a.Value(), b.Value())
	}
	return a.Str == b.Str
}

// Compare returns -1, 0 or 1 as the limit is below, at or above a number. It
// looks at the digits where float64 cannot tell the two apart.
func (l Limit) Compare(digits string, value float64) int {
	if l.Value != value || l.Digits == digits {
		return cmp.Compare(l.Value, value)
	}
	limit, number := fraction(l.Digits, l.Value), fraction(digits, value)
	if limit == nil || number == nil {
		return 0
	}
	return limit.Cmp(number)
}

// Divides reports whether a number is a multiple of the limit.
func (l Limit) Divides(digits string, value float64) bool {
	step, number := fraction(l.Digits, l.Value), fraction(digits, value)
	return step == nil || number == nil || number.Quo(number, step).IsInt()
}

// fraction returns a number exactly, or nil where that could be costly.
func fraction(digits string, value float64) *big.Rat {
	if len(digits) > 100 || math.IsInf(value, 0) || value == 0 {
		return nil
	}
	exact, _ := new(big.Rat).SetString(digits)
	return exact
}
