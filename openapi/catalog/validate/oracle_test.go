package validate_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
)

var keys = rapid.SampledFrom([]string{"a", "b", "é"})

func values(depth int) *rapid.Generator[any] {
	scalars := rapid.SampledFrom([]any{nil, true, false, 0, 1, 2, -3, 1.5, 0.25, "", "a", "ab", "é", "1", "true", "[1]"})
	if depth == 0 {
		return scalars
	}
	return rapid.OneOf(scalars, rapid.SliceOfN(values(depth-1), 0, 3).AsAny(), rapid.MapOfN(keys, values(depth-1), 0, 3).AsAny())
}

// A $ref stands only below a container, so that it cannot loop.
func schemas(depth int, mayRefer bool) *rapid.Generator[any] {
	return rapid.Custom(func(t *rapid.T) any {
		number, count := rapid.SampledFrom([]any{0.25, 1, 1.5, 2}), rapid.IntRange(0, 2).AsAny()
		kinds := rapid.SampledFrom([]string{"null", "boolean", "integer", "number", "string", "array", "object"})
		keywords := map[string]*rapid.Generator[any]{
			"type": rapid.SliceOfNDistinct(kinds, 1, 3, rapid.ID).AsAny(), "enum": rapid.SliceOfN(values(1), 1, 4).AsAny(), "const": values(1),
			"minimum": number, "maximum": number, "exclusiveMinimum": number, "exclusiveMaximum": number, "multipleOf": number,
			"minLength": count, "maxLength": count, "minItems": count, "maxItems": count, "minProperties": count, "maxProperties": count,
			"pattern": rapid.SampledFrom([]any{"^a", "b$", "^.$"}), "uniqueItems": rapid.Bool().AsAny(),
			"required": rapid.SliceOfNDistinct(keys, 0, 2, rapid.ID).AsAny(),
		}
		if mayRefer {
			keywords["$ref"] = rapid.Just[any]("#/$defs/d")
		}
		if depth > 0 {
			inner, same := rapid.OneOf(schemas(depth-1, true), rapid.Bool().AsAny()), schemas(depth-1, mayRefer)
			keywords["items"], keywords["additionalProperties"], keywords["not"] = inner, inner, same
			keywords["properties"], keywords["prefixItems"] = rapid.MapOfN(keys, inner, 0, 3).AsAny(), rapid.SliceOfN(inner, 1, 2).AsAny()
			keywords["anyOf"] = rapid.SliceOfN(same, 1, 3).AsAny()
		}
		schema := map[string]any{}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(keywords))), 1, 3).Draw(t, "keywords") {
			schema[key] = keywords[key].Draw(t, key)
		}
		return schema
	})
}

func TestAgreesWithAGeneralValidator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		schema := schemas(2, true).Draw(t, "schema").(map[string]any)
		schema["$defs"] = map[string]any{"d": schemas(1, false).Draw(t, "definition")}
		text, _ := json.Marshal(schema)
		if err := validate.Strict(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource("s.json", plain(text)); err != nil {
			t.Fatal(err)
		}
		ours, oracle := validate.Compile(text), compiler.MustCompile("s.json")
		for _, value := range rapid.SliceOfN(values(2), 20, 20).Draw(t, "values") {
			given, _ := json.Marshal(value)
			want := oracle.Validate(plain(given))
			if got := ours.Check(string(given), "v"); (got == nil) != (want == nil) {
				t.Fatalf("%s on %s: got %v, want %v", text, given, got, want)
			}
			mended, problems := ours.Mend(string(given), "v")
			if !json.Valid([]byte(mended)) || want == nil && (problems != nil || mended != string(given)) {
				t.Fatalf("%s on %s: mended to %s, %v", text, given, mended, problems)
			}
		}
	})
}

func plain(text []byte) any {
	value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	return value
}
