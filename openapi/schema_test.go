package openapi_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const components = `components: {schemas: {
  Name: {type: string, description: Own., maxLength: 9},
  Base: {type: object, properties: {id: {type: integer, readOnly: true}, a: {type: string}}, required: [id]},
  Pet: {oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog'], discriminator: {propertyName: kind}},
  Cat: {allOf: [$ref: '#/components/schemas/Pet', properties: {lives: {}}]},
  Dog: {properties: {tricks: {}}},
  Loop: {$ref: '#/components/schemas/Loop'},
  Node: {type: array, items: {$ref: '#/components/schemas/Node'}}}}`

func converted(t *testing.T, version, schema string) string {
	t.Helper()
	schema = strings.ReplaceAll(schema, "@", "$ref: '#/components/schemas/")
	input := load(t, version+withBody(schema)+components).Tools[0].Detail().Input
	return strings.ReplaceAll(gjson.GetBytes(input, "properties.v").Raw, `"`, "")
}

func TestSchemas(t *testing.T) {
	for kind, cases := range map[string][][2]string{
		"types": {
			{"true", "{}"},
			{"{type: String, format: uuid}", "{type:string,format:uuid}"},
			{"{type: int}", "{}"},
			{"{type: array}", "{type:array,items:{}}"},
			{"{items: {type: integer, format: int64}}", "{items:{type:integer}}"},
			{"{type: array, prefixItems: [{type: string}], items: false}", "{type:array,prefixItems:[{type:string}],items:{}}"},
			{"{type: array, items: [{type: string}]}", "{type:array,items:{}}"},
			{"{additionalProperties: {type: integer}}", "{additionalProperties:{type:integer}}"},
			{"{properties: {a: {}}, additionalProperties: false}", "{properties:{a:{}},additionalProperties:false}"},
			{"{properties: {a: {}}, patternProperties: {x: {}}, additionalProperties: false}", "{properties:{a:{}},additionalProperties:{}}"},
		},
		"nullable": {
			{"{type: string, nullable: true, enum: [a]}", "{type:[string,null],enum:[a,null]}"},
			{"{type: [string, null]}", "{type:[string,null]}"},
			{"{enum: [a, null]}", "{enum:[a,null]}"},
			{"{anyOf: [{type: integer, minimum: 1}, {type: 'null'}], title: V, default: 2}", "{type:[integer,null],minimum:1,default:2}"},
			{"{nullable: true, oneOf: [{type: string}, {type: integer}]}", "{anyOf:[{type:string},{type:integer},{type:null}]}"},
			{"{nullable: true, allOf: [@Name']}", "{type:[string,null],description:Own.,maxLength:9}"},
		},
		"allOf": {
			{"{allOf: [@Base', {properties: {a: {maxLength: 2}, b: {}}, required: [b, c]}]}", "{type:object,properties:{a:{type:string,maxLength:2},b:{}},required:[b,c]}"},
			{"{@Name', description: Near.}", "{type:string,description:Near.,maxLength:9}"},
			{"{allOf: [{minimum: 5}, {minimum: 1, exclusiveMinimum: true}]}", "{minimum:5}"},
			{"{allOf: [{prefixItems: [{}]}, {prefixItems: [{}, {}], items: {type: string}}]}", "{prefixItems:[{}],items:{}}"},
		},
		"unions": {
			{"{@Pet'}", "{description:`kind` is one of: Cat, Dog,anyOf:[{properties:{lives:{}}},{properties:{tricks:{}}}]}"},
			{"{oneOf: [{}, {}], discriminator: {propertyName: k, mapping: {x: a, y: b}}}", "{description:`k` is one of: x, y,anyOf:[{},{}]}"},
			{"{properties: {k: {}}, additionalProperties: false, discriminator: k}", "{properties:{k:{}},additionalProperties:{}}"},
			{"{properties: {a: {}}, anyOf: [{type: string}, {type: object}]}", "{properties:{a:{}},anyOf:[{type:string},{type:object}]}"},
			{"{unevaluatedProperties: {type: string}, anyOf: [{properties: {a: {}}}]}", "{additionalProperties:{},anyOf:[{properties:{a:{}}}]}"},
		},
		"recursion": {
			{"{@Loop'}", "{}"},
			{"{@Node'}", "{type:array,items:{$ref:#/$defs/Node}}"},
		},
		"keywords": {
			{"{type: integer, minimum: 0, exclusiveMinimum: true, maximum: 2147483647}", "{type:integer,exclusiveMinimum:0}"},
			{"{type: number, exclusiveMaximum: 1.50, multipleOf: 0}", "{type:number,exclusiveMaximum:1.50}"},
			{"{const: 1}", "{enum:[1]}"},
			{"{type: string, pattern: ^a$}", "{type:string,pattern:^a$}"},
			{"{type: string, pattern: ^(?!a)}", "{type:string,description:Pattern: ^(?!a)}"},
			{"{type: string, pattern: '(?i)a'}", "{type:string,description:Pattern: (?i)a}"},
			{"{type: string, pattern: /a/i}", "{type:string,description:Pattern: /a/i}"},
			{"{type: string, enum: [a], x-ms-enum: {modelAsString: true}}", "{type:string,description:Known values: a}"},
			{"{type: string, example: ab-1, title: V, xml: {}, externalDocs: {}}", "{type:string,examples:[ab-1]}"},
			{"{type: string, example: " + strings.Repeat("a", 99) + ", deprecated: true}", "{type:string,description:Deprecated.}"},
		},
		"small invalidities": {
			{"{properties: {a: {required: true}}, required: true}", "{properties:{a:{}},required:[a]}"},
			{"{properties: {a: {}}, required: [a, a]}", "{properties:{a:{}},required:[a]}"},
			{"{type: integer, enum: ['1', 1, 1.0, 2], default: x, example: y, maximum: '9'}", "{type:integer,enum:[1,2],maximum:9}"},
			{"{type: array, items: {}, enum: [a], minItems: -1, maxItems: many}", "{type:array,items:{enum:[a]}}"},
			{"{type: integer, enum: [1 (low)]}", "{type:integer,description:Known values: 1 (low)}"},
			{"{type: boolean, default: 'false', enum: []}", "{type:boolean,default:false}"},
			{"{default: {a: 1, a: 2}}", "{}"},
		},
	} {
		t.Run(kind, func(t *testing.T) {
			for _, c := range cases {
				for _, version := range []string{v30, v31} {
					equal(t, converted(t, version, c[0]), c[1])
				}
			}
		})
	}
}

func TestSiblingsOfAReferenceBindFrom31(t *testing.T) {
	equal(t, converted(t, v30, "{@Name', type: object, maxLength: 2}"), "{type:string,description:Own.,maxLength:9}")
	equal(t, converted(t, v31, "{@Name', maxLength: 2}"), "{type:string,description:Own.,maxLength:2}")
}

func TestLargeSchemasAreSummarised(t *testing.T) {
	leaf := "{properties: {" + repeat(12, "leaf#: {type: string}") + "}, required: [leaf0]}"
	tool := load(t, v30+withBody("{properties: {"+repeat(36, "branch#: "+leaf)+"}}")).Tools[0]
	contains(t, tool.Detail().Input, `"branch35":{"description":"Keys: leaf0 (required), leaf1,`)
	if size := len(tool.Detail().Input); size > 8<<10 {
		t.Errorf("%d bytes", size)
	}
	equal(t, gjson.GetBytes(tool.Shapes().Input, "properties.v.properties.branch35.properties.leaf11").Raw, `{"type":"string"}`)
	equal(t, converted(t, v30, "{type: string, enum: ["+repeat(3000, "zone#")+"]}"), `{type:string,description:One of 3000 values, such as \zone0\ and \zone1500\.}`)
}
