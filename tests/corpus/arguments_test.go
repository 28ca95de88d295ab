//go:build external

package corpus

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// An inventor makes up arguments from a published schema, as a model would.
type inventor struct {
	*rand.Rand
	defs map[string]gjson.Result
	// optional is the depth down to which optional properties are filled in.
	optional int
}

func (v inventor) value(schema gjson.Result, depth int) any {
	s := schema.Map()
	kinds := slices.DeleteFunc(s["type"].Array(), func(kind gjson.Result) bool { return kind.Str == "null" })
	if len(kinds) == 0 && s["items"].Exists() {
		kinds = gjson.Parse(`"array"`).Array()
	}
	switch {
	case depth > 12:
		return nil
	case s["$ref"].Exists():
		return v.value(v.defs[strings.TrimPrefix(s["$ref"].Str, "#/$defs/")], depth+1)
	case s["enum"].Exists():
		return json.RawMessage(v.pick(s["enum"].Array()).Raw)
	case s["anyOf"].Exists():
		branch := v.value(v.pick(s["anyOf"].Array()), depth+1)
		if fields, ok := branch.(map[string]any); ok || s["properties"].Exists() {
			return v.object(s, fields, depth)
		}
		return branch
	case len(kinds) == 0 && (s["required"].Exists() || s["properties"].Exists()):
		return v.object(s, nil, depth)
	case len(kinds) == 0:
		return v.text(s)
	}
	switch kinds[0].Str {
	case "object":
		return v.object(s, nil, depth)
	case "array":
		items := []any{}
		for _, item := range s["prefixItems"].Array() {
			items = append(items, v.value(item, depth+1))
		}
		count := max(s["minItems"].Int(), min(2, int64(bound(s["maxItems"], 2)), int64(6-depth)))
		if s["uniqueItems"].Bool() {
			count = max(1, s["minItems"].Int())
		}
		for int64(len(items)) < count {
			items = append(items, v.value(s["items"], depth+1))
		}
		return items
	case "boolean":
		return v.IntN(2) == 0
	case "integer", "number":
		low := bound(s["minimum"], bound(s["exclusiveMinimum"], math.Inf(-1))+1)
		high := bound(s["maximum"], bound(s["exclusiveMaximum"], math.Inf(1))-1)
		step := bound(s["multipleOf"], 1)
		return math.Ceil(min(max(7, low), high)/step) * step
	}
	return v.text(s)
}

func bound(n gjson.Result, otherwise float64) float64 {
	if n.Exists() {
		return n.Num
	}
	return otherwise
}

// pick avoids null, which tests little.
func (v inventor) pick(choices []gjson.Result) gjson.Result {
	if last := choices[len(choices)-1]; len(choices) > 1 && (last.Type == gjson.Null || last.Get("type").Str == "null") {
		choices = choices[:len(choices)-1]
	}
	return choices[v.IntN(len(choices))]
}

func (v inventor) object(s map[string]gjson.Result, fields map[string]any, depth int) map[string]any {
	if fields == nil {
		fields = map[string]any{}
	}
	properties := s["properties"].Map()
	var names []string
	for _, name := range s["required"].Array() {
		names = append(names, name.Str)
	}
	for name, property := range s["properties"].ForEach {
		if strings.HasPrefix(property.Get("description").Str, "In place of the fields") {
			continue
		}
		if depth < v.optional && !slices.Contains([]string{"_fields", "_offset", "_content_type"}, name.Str) || len(names) < int(s["minProperties"].Int()) {
			names = append(names, name.Str)
		}
	}
	for _, name := range names {
		if fields[name] == nil || properties[name].Exists() && !s["anyOf"].Exists() {
			fields[name] = v.value(properties[name], depth+1)
		}
	}
	if other := s["additionalProperties"]; other.IsObject() && len(fields) == 0 && depth > 0 {
		fields["key"] = v.value(other, depth+1)
	}
	return fields
}

var formats = map[string]string{
	"date": "2024-02-29", "date-time": "2024-02-29T12:00:00+01:00", "byte": "YT8+Yg==", "email": "a+b@example.com",
	"uuid": "123e4567-e89b-42d3-a456-426614174000", "uri": "https://example.com/a?b=c&d",
}

func (v inventor) text(s map[string]gjson.Result) string {
	if text, ok := formats[s["format"].Str]; ok && !s["pattern"].Exists() {
		return text
	}
	least, most := int(s["minLength"].Int()), int(bound(s["maxLength"], math.MaxInt32))
	pattern, err := syntax.Parse(s["pattern"].Str, syntax.Perl)
	if !s["pattern"].Exists() || err != nil {
		// Characters that a careless encoder would let change the request.
		text := []rune("a b&é=%+?#" + strconv.Itoa(v.IntN(100)) + strings.Repeat("x", min(least, 5000)))
		return strings.TrimSpace(string(text[:min(len(text), most)]))
	}
	var text string
	for repeats := 1; repeats < 70 && (len(text) < max(least, 1) || len(text) > most); repeats += 1 + repeats/4 {
		text = v.match(pattern, repeats)
	}
	return text
}

func (v inventor) match(re *syntax.Regexp, repeats int) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		for _, r := range "a1A" {
			for i := 0; i < len(re.Rune); i += 2 {
				if re.Rune[i] <= r && r <= re.Rune[i+1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[max(0, len(re.Rune)-1):])
	case syntax.OpAlternate:
		return v.match(re.Sub[v.IntN(len(re.Sub))], repeats)
	case syntax.OpStar, syntax.OpPlus:
		return strings.Repeat(v.match(re.Sub[0], 1), repeats)
	case syntax.OpRepeat:
		if re.Max >= 0 {
			repeats = min(repeats, re.Max)
		}
		return strings.Repeat(v.match(re.Sub[0], 1), max(repeats, re.Min))
	}
	var text strings.Builder
	for _, sub := range re.Sub {
		text.WriteString(v.match(sub, repeats))
	}
	return text.String()
}
