package diff

import (
	"cmp"
	"math"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// tightened lists the limits on one type that are stricter than they were.
func tightened(sent, taken *jsonschema.Schema, kind string) []fault {
	switch kind {
	case "string":
		return slices.Concat(tightenedCount(sent, taken, "minLength", "maxLength"), tightenedPattern(sent.Pattern, taken.Pattern))
	case "array":
		faults := tightenedCount(sent, taken, "minItems", "maxItems")
		if taken.Unique && !sent.Unique {
			faults = append(faults, nowHas("uniqueItems", "true", "")...)
		}
		return faults
	case "object":
		return tightenedCount(sent, taken, "minProperties", "maxProperties")
	case "integer", "number":
		return tightenedNumber(sent, taken, kind == "integer")
	}
	return nil
}

func nowHas(keyword, is, was string) []fault {
	return newFault(Narrowed, "now has %s %s (was %s)", keyword, is, cmp.Or(was, "none"))
}

func tightenedCount(sent, taken *jsonschema.Schema, least, most string) []fault {
	var faults []fault
	was, _ := sent.Limit(least)
	is, _ := taken.Limit(least)
	if is.Value > was.Value {
		faults = nowHas(least, is.Digits, was.Digits)
	}
	was, wasLimited := sent.Limit(most)
	is, isLimited := taken.Limit(most)
	if isLimited && (!wasLimited || is.Value < was.Value) {
		faults = append(faults, nowHas(most, is.Digits, was.Digits)...)
	}
	return faults
}

func tightenedPattern(was, is *jsonschema.Pattern) []fault {
	var text, quoted string
	if was != nil {
		text, quoted = was.Text, tree.Quote(was.Text)
	}
	if is == nil || matchesAll(is.Text, text) {
		return nil
	}
	return nowHas("pattern", tree.Quote(is.Text), quoted)
}

func tightenedNumber(sent, taken *jsonschema.Schema, whole bool) []fault {
	var faults []fault
	for _, side := range sides {
		wasLast, _ := side.last(sent, whole)
		isLast, is := side.last(taken, whole)
		if isLast > wasLast {
			was, _ := sent.Limit(is.Keyword)
			faults = append(faults, nowHas(is.Keyword, is.Digits, was.Digits)...)
		}
	}
	was, wasStepped := sent.Limit("multipleOf")
	is, isStepped := taken.Limit("multipleOf")
	if !wasStepped && whole {
		was.Value = 1
	}
	if isStepped && (was.Value == 0 || !divides(is.Value, was.Value)) {
		faults = append(faults, nowHas("multipleOf", is.Digits, was.Digits)...)
	}
	return faults
}

func divides(step, n float64) bool { return math.Abs(math.Remainder(n, step)) <= step*1e-9 }

// A side is the lower or the upper end of a range. Its sign turns both into a
// lower end.
type side struct {
	sign                 float64
	inclusive, exclusive string
}

var sides = [...]side{
	{sign: 1, inclusive: "minimum", exclusive: "exclusiveMinimum"},
	{sign: -1, inclusive: "maximum", exclusive: "exclusiveMaximum"},
}

// last returns the last value that is allowed, and the limit that sets it.
func (d side) last(s *jsonschema.Schema, whole bool) (float64, jsonschema.Limit) {
	value := math.Inf(-1)
	limit, hasInclusive := s.Limit(d.inclusive)
	if hasInclusive {
		value = d.sign * limit.Value
	}
	exclusive, hasExclusive := s.Limit(d.exclusive)
	if hasExclusive && d.sign*exclusive.Value >= value {
		limit = exclusive
		value = math.Nextafter(d.sign*exclusive.Value, math.Inf(1))
	}
	if whole {
		value = math.Ceil(value)
	}
	return value, limit
}
