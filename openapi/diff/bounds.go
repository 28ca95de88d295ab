package diff

import (
	"cmp"
	"math"
	"regexp"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// tightened lists the limits on one type that are stricter than they were.
func tightened(sent, taken *schema, kind string) []fault {
	var faults []fault
	check := func(keyword string, stricter bool) {
		if limit := taken.keywords[keyword]; limit.Exists() && stricter {
			faults = append(faults, newFault(Narrowed, "now has %s %s (was %s)", keyword, limit.Raw, cmp.Or(sent.keywords[keyword].Raw, "none"))...)
		}
	}
	both := func(keyword string) (was, is gjson.Result) { return sent.keywords[keyword], taken.keywords[keyword] }
	if size := map[string]string{"string": "Length", "array": "Items", "object": "Properties"}[kind]; size != "" {
		was, is := both("min" + size)
		check("min"+size, is.Num > was.Num)
		was, is = both("max" + size)
		check("max"+size, !was.Exists() || is.Num < was.Num)
	}
	switch kind {
	case "string":
		was, is := both("pattern")
		check("pattern", is.Str != "" && !matchesAll(is.Str, was.Str))
	case "array":
		was, is := both("uniqueItems")
		check("uniqueItems", is.Bool() && !was.Bool())
	case "integer", "number":
		for _, side := range sides {
			was, _ := side.limit(sent, kind == "integer")
			is, keyword := side.limit(taken, kind == "integer")
			check(keyword, is > was)
		}
		was, is := both("multipleOf")
		if !was.Exists() && kind == "integer" {
			was.Num = 1
		}
		check("multipleOf", was.Num == 0 || !divides(is.Num, was.Num))
	}
	return faults
}

// A side is the lower or the upper end of a range. Its sign turns both into a
// lower end.
type side struct {
	sign                 float64
	inclusive, exclusive string
}

var sides = [...]side{{1, "minimum", "exclusiveMinimum"}, {-1, "maximum", "exclusiveMaximum"}}

// limit returns the last value allowed, and the keyword that sets it.
func (d side) limit(s *schema, whole bool) (value float64, keyword string) {
	value = math.Inf(-1)
	if closed := s.keywords[d.inclusive]; closed.Exists() {
		value, keyword = d.sign*closed.Num, d.inclusive
	}
	if open := s.keywords[d.exclusive]; open.Exists() && d.sign*open.Num >= value {
		value, keyword = math.Nextafter(d.sign*open.Num, math.Inf(1)), d.exclusive
	}
	if whole {
		value = math.Ceil(value)
	}
	return value, keyword
}

func divides(step, n float64) bool { return math.Abs(math.Remainder(n, step)) <= step*1e-9 }

func (s *schema) takesNumber(value gjson.Result) bool {
	for _, side := range sides {
		if limit, _ := side.limit(s, false); side.sign*value.Num < limit {
			return false
		}
	}
	step := s.keywords["multipleOf"]
	return !step.Exists() || divides(step.Num, value.Num)
}

func (s *schema) takesText(text string) bool {
	length, longest := float64(utf8.RuneCountInString(text)), s.keywords["maxLength"]
	matches, err := regexp.MatchString(s.keywords["pattern"].Str, text)
	return (matches || err != nil) && length >= s.keywords["minLength"].Num && (!longest.Exists() || length <= longest.Num)
}
