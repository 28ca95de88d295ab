package codegen

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"
)

var (
	awkwardText = rapid.OneOf(
		rapid.StringMatching(`[a-z]{1,6}`),
		rapid.StringOfN(rapid.RuneFrom([]rune("ab1 +%&=?#/\\:;,.|@$'\"<>[]{}~*!é螺😀")), 0, 8, -1),
		rapid.SampledFrom([]string{"%2F", "..", "null", "007", "2024-05-01T10:00:00.50+00:00", "2024-05-01 10:00", "a\nb"}),
	)
	integers = rapid.OneOf(
		rapid.StringMatching(`[1-9][0-9]?`),
		rapid.StringMatching(`-?[1-9][0-9]{0,17}`),
		rapid.SampledFrom([]string{"0", "-0", "1.0", "1e2", "9007199254740993", "18446744073709551615", "123456789012345678901234567890"}),
	)
	numbers = rapid.OneOf(integers, rapid.SampledFrom([]string{"0.10", "1234567.89", "1E+3", "-2.5e-7"}))
)

// value draws JSON that mostly fits the schema, whose references are in root.
func value(t *rapid.T, root, schema gjson.Result, depth int) string {
	pick := func(list gjson.Result) gjson.Result { return rapid.SampledFrom(list.Array()).Draw(t, "choice") }
	switch {
	case schema.Get("$ref").Exists():
		return value(t, root, root.Get(strings.ReplaceAll(schema.Get("$ref").Str[2:], "/", ".")), depth)
	case schema.Get("enum").Exists():
		return pick(schema.Get("enum")).Raw
	case schema.Get("anyOf").Exists():
		return value(t, root, pick(schema.Get("anyOf")), depth)
	}
	kind := "string"
	if types := schema.Get("type"); types.Exists() && !strings.Contains(schema.Get("description").Str, "File:") {
		kind = pick(types).Str
	}
	var parts []string
	switch kind {
	case "null":
		return "null"
	case "boolean":
		return rapid.SampledFrom([]string{"true", "false"}).Draw(t, "boolean")
	case "integer":
		return integers.Draw(t, "integer")
	case "number":
		return numbers.Draw(t, "number")
	case "array":
		for range rapid.IntRange(0, max(0, 4-depth)).Draw(t, "length") {
			parts = append(parts, value(t, root, schema.Get("items"), depth+1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case "object":
		for name, property := range schema.Get("properties").ForEach {
			required := slices.ContainsFunc(schema.Get("required").Array(), func(r gjson.Result) bool { return r.Str == name.Str })
			if required || rapid.Bool().Draw(t, name.Str) {
				parts = append(parts, name.Raw+":"+value(t, root, property, depth+1))
			}
		}
		if other := schema.Get("additionalProperties"); other.IsObject() {
			parts = append(parts, `"other key":`+value(t, root, other, depth+1))
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	texts := awkwardText
	if pattern := schema.Get("pattern").Str; pattern != "" {
		if _, err := regexp.Compile(pattern); err == nil {
			texts = rapid.StringMatching(pattern)
		}
	}
	quoted, _ := json.Marshal(texts.Draw(t, "text"))
	return string(quoted)
}
