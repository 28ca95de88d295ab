package validate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// maxListed is how many allowed values or names a message spells out.
const maxListed = 30

// Missing words the absence of a required value.
func (s *Schema) Missing() string {
	if s == nil || s.Enum == nil && s.Types == nil {
		return "is required"
	}
	return "is required (" + expected(s.model()) + ")"
}

func expected(s *jsonschema.Schema) string {
	var words []string
	for _, value := range s.Enum {
		words = append(words, value.String())
	}
	if words != nil {
		return "one of " + list(words)
	}
	for _, kind := range s.Types {
		article := map[string]string{"integer": "an ", "array": "an ", "object": "an ", "null": " "}[kind]
		words = append(words, strings.TrimSpace(cmp.Or(article, "a ")+kind))
	}
	return cmp.Or(strings.Join(words, " or "), "absent")
}

// nearestValue helps where the list of allowed values had to be cut.
func nearestValue(s *jsonschema.Schema, v gjson.Result) string {
	if len(s.Enum) <= maxListed {
		return ""
	}
	var values []string
	for _, value := range s.Enum {
		values = append(values, value.Plain())
	}
	if near := Nearest(v.String(), values); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

func list(words []string) string {
	if len(words) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:maxListed], ", "), len(words)-maxListed)
	}
	return strings.Join(words, ", ")
}

func show(v gjson.Result) string {
	switch {
	case v.IsObject():
		return "an object"
	case v.IsArray():
		return "an array"
	case len(v.Raw) > 60:
		// None of it, since a part of a secret would escape masking.
		return "this long value"
	}
	return v.Raw
}

// Suggest returns the end of a message about an unknown name: the nearest
// known one, or else all of them.
func Suggest(name string, known []string) string {
	if near := Nearest(name, known); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if len(known) == 0 {
		return "; there are none"
	}
	return "; known: " + list(known)
}

// Nearest returns the known name that the given one could be a slip for, or "".
func Nearest(name string, known []string) string {
	if len(name) > 128 {
		return ""
	}
	name = strings.ToLower(name)
	best, least := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		d := distance(name, lower)
		if len(name) >= 4 && strings.Contains(lower, name) || len(lower) >= 4 && strings.Contains(name, lower) {
			d = min(d, max(2, len(name)/3))
		}
		if d < least && d < len(name) {
			best, least = candidate, d
		}
	}
	return best
}

// distance is Levenshtein's, in bytes.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
