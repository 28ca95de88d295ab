package openapi_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
)

var (
	metaschema = jsonschema.NewCompiler().MustCompile("https://json-schema.org/draft/2020-12/schema")
	clientName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
)

func plain(text []byte) any {
	value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	return value
}

func checkAccepted(t *testing.T, cat *catalog.Catalog) {
	for _, tool := range cat.Tools {
		seen := map[string]bool{}
		for _, a := range tool.Detail().Args {
			if !clientName.MatchString(a.Name) || seen[a.Name] {
				t.Fatalf("the argument %q", a.Name)
			}
			seen[a.Name] = true
		}
		if !clientName.MatchString(tool.Name) || cat.Tool(tool.Name) != tool {
			t.Fatalf("the name %q", tool.Name)
		}
		for _, input := range [][]byte{tool.Detail().Input, tool.Shapes().Input} {
			if err := metaschema.Validate(plain(input)); err != nil || !jsontext.Value(input).IsValid() {
				t.Fatalf("%s: %v", input, err)
			}
		}
	}
	if !json.Valid(cat.Document()) {
		t.Fatalf("the document %s", cat.Document())
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(extended("name: a, aliases: {b: ''}, arguments: {id: {default: a, schema: {enum: [a], not: {const: b}}}}", "compounds: {c: {parts: {a: {tool: read, arguments: {id: 1}}}}}"))
	f.Add(v30 + withBody("&a {$ref: '#/components/schemas/Pet'}") + components + "\nx-a: {<<: *a}")
	f.Add(v2 + "host: a\npaths: {'/{a}?b={c}': {put: {parameters: [{name: f, in: formData, type: file}, {name: b, in: query, type: array}], responses: {200: {schema: {}}}}}}")
	f.Add(`{"openapi":"3.2.0","servers":[{"url":"{a}"}],"paths":{"/b":{"$ref":"#/paths/~1a"},"/a":{"get":{"description":"<p>See [a](http://b).\n\nOAuth"}}}}`)
	f.Fuzz(func(t *testing.T, document string) {
		if cat, err := try(t, document); err == nil {
			checkAccepted(t, cat)
		}
	})
}

// holding is a document whose one body field has this JSON schema.
func holding(schema string) string {
	return `{"openapi":"3.1.0","s":` + schema +
		`,"paths":{"/a":{"put":{"requestBody":{"content":{"application/json":{"schema":{"properties":{"v":{"$ref":"#/s"}}}}}}}}}}`
}

func FuzzSchema(f *testing.F) {
	f.Add(`{"type":["array","null"],"items":{"$ref":"#/s"},"prefixItems":[{"const":"\ud800"}],"minItems":1,"default":[]}`)
	f.Add(`{"allOf":[{"properties":{"a":{"enum":[1,"1",null],"nullable":true}},"required":["a","b"]}],"additionalProperties":false}`)
	f.Add(`{"oneOf":[{"type":"number","minimum":1,"exclusiveMinimum":true,"multipleOf":2},{"type":"string","pattern":"^a","example":"a"}],"discriminator":{"propertyName":"k"}}`)
	f.Fuzz(func(t *testing.T, schema string) {
		if cat, err := try(t, holding(schema)); err == nil {
			checkAccepted(t, cat)
		}
	})
}

var (
	keys    = rapid.SampledFrom([]string{"a", "b"})
	scalars = rapid.SampledFrom([]any{nil, true, 0, 1, 1.5, "", "a", "1"})
)

func values(depth int) *rapid.Generator[any] {
	if depth == 0 {
		return scalars
	}
	return rapid.OneOf(scalars, rapid.SliceOfN(values(depth-1), 0, 3).AsAny(), rapid.MapOfN(keys, values(depth-1), 0, 2).AsAny())
}

// schemas gives "properties" and "items" their type, which the compiler infers.
func schemas(depth int) *rapid.Generator[any] {
	return rapid.Custom(func(t *rapid.T) any {
		s := map[string]any{}
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 4+7*min(depth, 1)), 1, 3).Draw(t, "choices") {
			inner := rapid.Deferred(func() *rapid.Generator[any] { return schemas(depth - 1) })
			switch choice {
			case 0:
				s["type"] = rapid.SampledFrom([]any{"string", "integer", "null", "object", []string{"number", "null"}}).Draw(t, "type")
			case 1:
				s["enum"] = rapid.SliceOfN(values(1), 1, 3).Draw(t, "enum")
			case 2:
				s[rapid.SampledFrom([]string{"minimum", "exclusiveMaximum", "minLength", "maxItems", "minProperties"}).Draw(t, "limit")] = 1
			case 3:
				s["required"] = []string{keys.Draw(t, "required")}
			case 4:
				s[rapid.SampledFrom([]string{"additionalProperties", "unevaluatedProperties"}).Draw(t, "closed")] = false
			case 5, 6:
				s["type"], s["properties"] = "object", rapid.MapOfN(keys, inner, 0, 2).Draw(t, "properties")
			case 7:
				s["type"], s["items"] = "array", rapid.OneOf(inner, rapid.Just[any](map[string]any{"$ref": "#/s"})).Draw(t, "items")
			case 8:
				s[rapid.SampledFrom([]string{"additionalProperties", "unevaluatedProperties", "not"}).Draw(t, "one")] = inner.Draw(t, "schema")
			default:
				s[rapid.SampledFrom([]string{"allOf", "anyOf", "oneOf", "prefixItems"}).Draw(t, "list")] = rapid.SliceOfN(inner, 1, 3).Draw(t, "schemas")
			}
		}
		return s
	})
}

func TestNothingThatTheDocumentAllowsIsRefused(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		schema, _ := json.Marshal(schemas(3).Draw(r, "schema"))
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource("d.json", plain([]byte(holding(string(schema))))); err != nil {
			r.Fatal(err)
		}
		source, input := compiler.MustCompile("d.json#/s"), load(t, holding(string(schema))).Tools[0].Detail().Input
		published := validate.Compile(input).Property("v")
		for _, value := range rapid.SliceOfN(values(2), 30, 30).Draw(r, "values") {
			given, _ := json.Marshal(value)
			if problems := published.Check(string(given), "v"); problems != nil && source.Validate(plain(given)) == nil {
				r.Fatalf("%s became %s, which refuses %s: %v", schema, input, given, problems)
			}
		}
	})
}
