package sample_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/sample"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// made returns the value for a schema in YAML, which "#/s" refers to, and the
// document's JSON.
func made(t *testing.T, schema string, examples ...*tree.Node) (value, document []byte) {
	t.Helper()
	doc, err := spec.Parse([]byte("openapi: 3.1.0\ns: " + schema))
	if err != nil {
		t.Fatal(err)
	}
	return sample.Make(doc, doc.Root.Get("s"), examples...).JSON(), doc.Root.JSON()
}

func judge(value, document []byte) error {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	parsed, _ := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	if err := compiler.AddResource("mem:///d", parsed); err != nil {
		return err
	}
	schema, err := compiler.Compile("mem:///d#/s")
	if err != nil {
		return err
	}
	if parsed, err = jsonschema.UnmarshalJSON(bytes.NewReader(value)); err != nil {
		return err
	}
	return schema.Validate(parsed)
}

func TestValuesFit(t *testing.T) {
	schemas := []string{
		`{type: integer, minimum: 10, multipleOf: 7}`,
		`{type: integer, exclusiveMaximum: -3}`,
		`{type: integer, minimum: 9007199254740993}`,
		`{type: integer, multipleOf: 0.4, minimum: 3}`,
		`{type: number, exclusiveMinimum: 0.1, exclusiveMaximum: 0.2}`,
		`{type: number, multipleOf: 0.01, minimum: 19.985, maximum: 19.995}`,
		`{allOf: [{type: number, minimum: 5}, {type: integer, minimum: 8, multipleOf: 3}, {multipleOf: 2}]}`,
		`{type: string, minLength: 300}`,
		`{type: string, maxLength: 0}`,
		`{type: string, pattern: '^[A-Z]{2}-\d{3,}(\.(x|y))?$', minLength: 12, maxLength: 12}`,
		`{type: string, pattern: '^arn:[^:\s]+:[\p{Greek}]+$', example: wrong}`,
		`{type: string, pattern: '^(a|bbbbbbbb)$', minLength: 5}`,
		`{type: string, format: email, maxLength: 10}`,
		`{type: string, enum: [1, a, b], not: {const: a}, default: c}`,
		`{type: ["null", boolean]}`,
		`{type: array, minItems: 40, uniqueItems: true, items: {type: string, pattern: '^[a-f]{3}$'}}`,
		`{type: array, minItems: 3, uniqueItems: true, items: {enum: [a, b, c]}}`,
		`{type: array, minItems: 3, uniqueItems: true, items: {properties: {n: {type: integer, maximum: 1, example: 1}}}}`,
		`{type: array, prefixItems: [{type: integer}, {type: boolean}], items: false}`,
		`{type: array, contains: {const: 5}, items: {type: integer}}`,
		`{type: object, minProperties: 3, additionalProperties: {type: integer}, propertyNames: {pattern: '^x\d$'}}`,
		`{type: object, minProperties: 1, patternProperties: {'^[A-Z]+$': {type: boolean}}, additionalProperties: false}`,
		`{maxProperties: 1, required: [b], properties: {a: {}, b: {}, c: false}}`,
		`{required: [a], dependentRequired: {a: [b]}}`,
		`{properties: {a: {}, b: {}}, not: {required: [a, b]}}`,
		`{properties: {a: {}, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}`,
		`{oneOf: [{type: number}, {type: integer}, {type: string}]}`,
		`{oneOf: [{properties: {a: {type: string}}}, {properties: {a: {type: integer}}}]}`,
		`{allOf: [{properties: {a: {type: string}}, additionalProperties: false}, {properties: {b: {}}}]}`,
		`{required: [k], properties: {k: {const: 1}}, if: {properties: {k: {const: 1}}}, then: {required: [z]}}`,
		`{required: [kids], properties: {kids: {type: array, items: {$ref: '#/s'}}, parent: {$ref: '#/s'}}}`,
		`{type: object, required: [next], properties: {next: {anyOf: [{$ref: '#/s'}, {type: "null"}]}}}`,
		`{oneOf: [{type: object, required: [l, r], properties: {l: {$ref: '#/s'}, r: {$ref: '#/s'}}}, {type: integer}]}`,
	}
	for format := range strings.FieldsSeq("date-time date time duration uuid email uri uri-reference hostname ipv4 ipv6 json-pointer") {
		schemas = append(schemas, `{type: array, minItems: 2, uniqueItems: true, items: {type: string, example: "%no good", format: `+format+`}}`)
	}
	for _, schema := range schemas {
		value, document := made(t, schema)
		if err := judge(value, document); err != nil || string(value) == "null" {
			t.Errorf("%s gave %.200s: %v", schema, value, err)
		}
		if again, _ := made(t, schema); !bytes.Equal(value, again) {
			t.Errorf("%s gave %s, then %s", schema, value, again)
		}
	}
}

func TestValues(t *testing.T) {
	const pet = `{required: [id], properties: {id: {type: integer}, name: {type: string}, note: {type: string, nullable: true}, key: {writeOnly: true}}}`
	for _, c := range []struct{ schema, example, want string }{
		{pet, "", `{"id":1,"name":"name","note":"note"}`},
		{pet, `{"note":null,"id":7}`, `{"note":null,"id":7}`},
		{pet, `{"name":"Rex","id":"seven","key":1}`, `{"name":"Rex","id":1}`},
		{`{items: {type: integer}}`, `[7,"x",9]`, `[7,2,9]`},
		{`{type: integer, examples: [x, 4], default: 3}`, "", `4`},
		{`{type: integer, minimum: 1, exclusiveMinimum: true}`, "", `2`},
		{`{type: string, pattern: '^(?!x)\u0041{2,2000}$', maxLength: 2}`, "", `"AA"`},
		{`{$ref: '#/nothing'}`, "", `{}`},
		{`{allOf: [{$ref: '#/s'}], type: boolean}`, "", `true`},
		{`{oneOf: [{$ref: '#/s/x-Cat'}], discriminator: {propertyName: is, mapping: {cat: '#/s/x-Cat'}}, x-Cat: {properties: {is: {type: string}}}}`, "", `{"is":"cat"}`},
	} {
		var examples []*tree.Node
		if c.example != "" {
			examples = append(examples, tree.Raw(c.example))
		}
		if value, _ := made(t, c.schema, examples...); string(value) != c.want {
			t.Errorf("%s with %s gave %s, want %s", c.schema, c.example, value, c.want)
		}
	}
}

func TestWideGraphsAreCutAndStillFit(t *testing.T) {
	var levels []string
	for i := range 20 {
		levels = append(levels, fmt.Sprintf(`l%d: {required: [n], properties: {n: {type: integer}, a: &r%[1]d {$ref: '#/s/$defs/l%[2]d'}, b: *r%[1]d, c: *r%[1]d, d: *r%[1]d, e: *r%[1]d}}`, i, i+1))
	}
	value, document := made(t, `{$ref: '#/s/$defs/l0', $defs: {l20: {}, `+strings.Join(levels, ", ")+`}}`)
	if err := judge(value, document); err != nil || len(value) > 32<<10 || len(value) < 100 {
		t.Errorf("%d bytes: %v", len(value), err)
	}
}

func TestHopelessSchemasEnd(t *testing.T) {
	for _, schema := range []string{
		`{type: object, required: [a, b], properties: {a: {$ref: '#/s'}, b: {$ref: '#/s'}}}`,
		`{type: array, minItems: 1e9, items: {type: array, minItems: 1e9, items: {type: string, minLength: 1e9}}}`,
		`{type: array, minItems: 1e9, items: {type: string, pattern: '^(abcdefghijklmnopqrstuvwxyz){900}$'}}`,
		`{type: number, minimum: 1e999999999, maximum: 1e-999999999, multipleOf: 0}`,
		`{type: string, pattern: '[^\s\S]'}`,
		`{oneOf: [{$ref: '#/s'}, {$ref: '#/s'}]}`,
	} {
		value, _ := made(t, schema)
		if _, err := jsonschema.UnmarshalJSON(bytes.NewReader(value)); err != nil || len(value) > 2<<20 {
			t.Errorf("%s gave %d bytes: %v", schema, len(value), err)
		}
	}
}
