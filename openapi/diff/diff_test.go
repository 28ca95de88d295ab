package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

func load(t *testing.T, text string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte("openapi: 3.1.0\ninfo: {title: T, version: '1'}\n" + text)})
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

// expect compares changes with lines, in which "!" marks a breaking one.
func expect(t *testing.T, changes []diff.Change, want string) {
	t.Helper()
	var lines []string
	for _, c := range changes {
		lines = append(lines, map[bool]string{true: "!"}[c.Breaking]+c.String())
	}
	if got := strings.Join(lines, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

const content = "content: {application/json: {schema: %s}}"

func taking(schema string) string {
	return "paths: {/a: {post: {operationId: a, requestBody: {required: true, " + fmt.Sprintf(content, "{properties: {x: "+schema+"}}") + "}}}}\n"
}

func giving(schema string) string {
	return "paths: {/a: {get: {operationId: a, responses: {'200': {" + fmt.Sprintf(content, schema) + "}}}}}\n"
}

func TestNarrowerInputBreaksAndWiderDoesNot(t *testing.T) {
	for _, c := range [][3]string{
		{"{enum: [a, b]}", "{enum: [a]}", `x no longer takes "b"`},
		{"{type: string}", "{type: string, enum: [a]}", `x now takes only "a"`},
		{"{type: number}", "{type: integer}", "x no longer takes number, only integer"},
		{"{type: [string, 'null']}", "{type: string}", "x no longer takes null, only string"},
		{"{}", "{type: object}", "x no longer takes array, boolean, number, string, only object"},
		{"{oneOf: [{type: string}, {type: integer}]}", "{type: string}", "x no longer takes integer, only string"},
		{"{type: integer, maximum: 9}", "{type: integer, maximum: 5}", "x now has maximum 5 (was 9)"},
		{"{type: number, minimum: 0}", "{type: number, exclusiveMinimum: 0}", "x now has exclusiveMinimum 0 (was none)"},
		{"{type: integer, multipleOf: 2}", "{type: integer, multipleOf: 4}", "x now has multipleOf 4 (was 2)"},
		{"{type: string}", "{type: string, minLength: 2}", "x now has minLength 2 (was none)"},
		{"{type: string}", "{type: string, pattern: a}", `x now has pattern "a" (was none)`},
		{"{type: string, pattern: '^[a-z0-9]+$'}", "{type: string, pattern: '^[a-z]+$'}", `x now has pattern "^[a-z]+$" (was "^[a-z0-9]+$")`},
		{"{type: string, pattern: '^.{1,9}$'}", "{type: string, pattern: '^.{1,8}$'}", `x now has pattern "^.{1,8}$" (was "^.{1,9}$")`},
		{"{type: array}", "{type: array, uniqueItems: true}", "x now has uniqueItems true (was none)"},
		{"{items: {properties: {y: {}}}}", "{items: {properties: {y: {}}, required: [y]}}", "x[].y is now required"},
		{"{properties: {y: {}, z: {}}}", "{properties: {y: {}}}", "x.z is removed"},
		{"{additionalProperties: {enum: [1, 2]}, type: object}", "{additionalProperties: {enum: [1]}, type: object}", "x.* no longer takes 2"},
		{"{prefixItems: [{enum: [1, 2]}], type: array}", "{prefixItems: [{enum: [2]}], type: array}", "x[] no longer takes 1"},
		{"{oneOf: [{properties: {a: {}}}, {properties: {b: {enum: [1, 2]}}}]}", "{oneOf: [{properties: {b: {enum: [1]}}}, {properties: {a: {}}}]}", "x.b no longer takes 2"},
	} {
		t.Run(c[2], func(t *testing.T) {
			wide, narrow := load(t, taking(c[0])), load(t, taking(c[1]))
			expect(t, diff.Tools(wide, narrow), "!a: argument "+c[2])
			expect(t, diff.Tools(narrow, wide), "")
		})
	}
}

func TestOtherSpellingsAreNoChange(t *testing.T) {
	for _, c := range [][2]string{
		{"{enum: [a, b]}", "{oneOf: [{const: b}, {const: a}]}"},
		{"{enum: [1]}", "{enum: [1.0]}"},
		{"{type: boolean}", "{enum: [true, false]}"},
		{"{type: integer, minimum: 1}", "{type: integer, exclusiveMinimum: 0}"},
		{"{type: string, nullable: true}", "{anyOf: [{type: string}, {type: 'null'}]}"},
		{"{type: [string, integer]}", "{anyOf: [{type: integer}, {type: string}]}"},
		{`{type: string, pattern: '^\d+$'}`, "{type: string, pattern: '^[0-9][0-9]*$'}"},
		{"{properties: {a: {}, b: {}}, required: [a, b]}", "{allOf: [{required: [b], properties: {b: {}}}, {required: [a], properties: {a: {description: A}}}]}"},
	} {
		for _, document := range []func(string) string{taking, giving} {
			a, b := load(t, document(c[0])), load(t, document(c[1]))
			expect(t, slices.Concat(diff.Tools(a, b), diff.Tools(b, a)), "")
		}
	}
}

func TestResponses(t *testing.T) {
	for _, c := range [][3]string{
		{"{items: {properties: {a: {}, b: {}}}}", "{items: {properties: {a: {}, c: {}}}}", "!a: response field [].b is removed"},
		{"{properties: {a: {type: string}}}", "{properties: {a: {type: integer}}}", "!a: response field a was string and is now integer"},
		{"{type: array}", "{type: object}", "!a: the response was array and is now object"},
		{"{properties: {a: {}}}", "{}", ""},
		{"{properties: {a: {}}}", "{type: object}", ""},
		{"{properties: {a: {}, b: {}}}", "{oneOf: [{properties: {a: {}}}, {properties: {b: {}}}]}", ""},
		{"{properties: {a: {type: number}}}", "{properties: {a: {type: [integer, 'null']}}}", ""},
	} {
		expect(t, diff.Tools(load(t, giving(c[0])), load(t, giving(c[1]))), c[2])
	}
}

func TestResponseChangesItsForm(t *testing.T) {
	const record, stream = "application/json: {schema: {properties: {a: {}}}}", "text/event-stream: {}"
	document := func(content string) *catalog.Catalog {
		return load(t, "paths: {/a: {get: {operationId: a, responses: {'200': {content: {"+content+"}}}}}}")
	}
	for _, c := range [][3]string{
		{stream, record, "!a: the response was text/event-stream and is now JSON"},
		{record, stream, "!a: the response was JSON and is now text/event-stream"},
		{record, "", "!a: the response was JSON and is now empty or not described"},
		{"", record, ""},
		{stream, record + ", " + stream, ""},
		{stream, "application/json: {schema: {}}", ""},
		{record, strings.Replace(record, "json", "vnd.a+json", 1), ""},
	} {
		expect(t, diff.Tools(document(c[0]), document(c[1])), c[2])
	}
}

func TestRecursiveSchemasUnderOtherNames(t *testing.T) {
	tree := func(use func(string) string, name, leaf string) *catalog.Catalog {
		ref := "{$ref: '#/components/schemas/" + name + "'}"
		return load(t, use(ref)+"components: {schemas: {"+name+": {properties: {kids: {items: "+ref+"}, leaf: {properties: {"+leaf+"}}}}}}")
	}
	expect(t, diff.Tools(tree(taking, "Node", "a: {}"), tree(taking, "Tree", "a: {}")), "")
	expect(t, diff.Tools(tree(taking, "Node", "a: {}, b: {}"), tree(taking, "Tree", "a: {}")), "!a: argument x.leaf.b is removed")
	expect(t, diff.Tools(tree(giving, "Node", "a: {}, b: {}"), tree(giving, "Tree", "a: {}")), "!a: response field kids[].leaf.b is removed\n!a: response field leaf.b is removed")
}

// Each level uses the next twice, so that 2^40 paths lead to the one change.
func TestSharedSchemasAreComparedOnce(t *testing.T) {
	ladder := func(last string) *catalog.Catalog {
		text := taking("{$ref: '#/components/schemas/S0'}") + "components:\n schemas:\n"
		for i := range 40 {
			text += fmt.Sprintf("  S%d: {properties: {l: {$ref: '#/components/schemas/S%d'}, r: {$ref: '#/components/schemas/S%[2]d'}}}\n", i, i+1)
		}
		return load(t, text+"  S40: {properties: {v: "+last+"}}")
	}
	expect(t, diff.Tools(ladder("{enum: [1, 2]}"), ladder("{enum: [1]}")), "!a: argument x"+strings.Repeat(".l", 40)+".v no longer takes 2")
}

func TestTools(t *testing.T) {
	const a, q = "/a: {get: {operationId: a}}", "/a: {get: {operationId: a, parameters: [{name: q, in: query, required: %v}]}}"
	optionalBody := func(schema string) string {
		return "/a: {post: {operationId: a, requestBody: {" + fmt.Sprintf(content, schema) + "}}}"
	}
	for name, c := range map[string][3]string{
		"added and removed": {a, "/b: {get: {operationId: b}}", "!a: removed; it was GET /a\nb: added: GET /b"},
		"renamed":           {a, "/a: {get: {operationId: b}}", "!a: renamed to b (GET /a)"},
		"kept as an alias":  {a, "/a: {get: {operationId: b, x-mcp: {aliases: {a: Old.}}}}", "b: added: GET /a"},
		"hidden":            {a, "/a: {get: {operationId: a, x-mcp: {hide: true}}}", "!a: removed; it was GET /a"},
		"moved":             {a, "/v2/a: {get: {operationId: a}}", "a: moved from GET /a to GET /v2/a"},
		"now writes":        {a, "/a: {post: {operationId: a}}", "!a: was a read and is now a destructive write\na: moved from GET /a to POST /a"},
		"deprecated":        {a, "/a: {get: {operationId: a, deprecated: true}}", "a: is now deprecated"},
		"optional argument": {a, fmt.Sprintf(q, false), "a: new optional argument q"},
		"required argument": {a, fmt.Sprintf(q, true), "!a: argument q is now required"},
		"made optional":     {fmt.Sprintf(q, true), fmt.Sprintf(q, false), ""},
		"argument removed":  {fmt.Sprintf(q, false), a, "!a: argument q is removed"},
		"path variable":     {"'/a/{x}': {get: {operationId: a}}", "'/a/{y}': {get: {operationId: a}}", "!a: argument y is now required\n!a: argument x is removed"},
		"optional body":     {optionalBody("{properties: {x: {}}}"), optionalBody("{properties: {x: {}}, required: [x]}"), "!a: argument x is now required"},
		"new optional body": {"/a: {post: {operationId: a}}", optionalBody("{properties: {x: {}}, required: [x]}"), "a: new optional argument x"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, diff.Tools(load(t, "paths: {"+c[0]+"}"), load(t, "paths: {"+c[1]+"}")), c[2])
		})
	}
}

func TestDefaults(t *testing.T) {
	document := func(setting string) *catalog.Catalog {
		return load(t, "paths: {/a: {get: {operationId: a, parameters: [{name: q, in: query}], x-mcp: {arguments: {q: {"+setting+"}}}}}}")
	}
	expect(t, diff.Tools(document("default: 1"), document("default: 1.0")), "")
	expect(t, diff.Tools(document("default: 1"), document("default: 2")), "a: argument q now has default 2 (was 1)")
	expect(t, diff.Tools(document("default: x"), document("")), `a: argument q now has default none (was "x")`)
}

func TestCredentials(t *testing.T) {
	document := func(security string) *catalog.Catalog {
		if security != "" {
			security = "security: [" + security + "]\ncomponents: {securitySchemes: {token: {type: http, scheme: bearer}, " +
				"jwt: {type: http, scheme: Bearer}, key: {type: apiKey, in: header, name: X-Key}}}"
		}
		return load(t, "paths: {/a: {get: {operationId: a}}}\n"+security)
	}
	for _, c := range [][3]string{
		{"", "{token: []}", "!a: the credential was none and is now bearer"},
		{"{token: []}", "", "a: the credential was bearer and is now none"},
		{"{token: []}", "{jwt: []}", ""},
		{"{token: []}", "{key: []}", "!a: the credential was bearer and is now header x-key"},
		{"{token: []}", "{key: []}, {token: []}", "a: the credential was bearer and is now bearer or header x-key"},
		{"{token: []}", "{key: [], token: []}", "!a: the credential was bearer and is now bearer with header x-key"},
	} {
		expect(t, diff.Tools(document(c[0]), document(c[1])), c[2])
	}
}

func TestNewClashRenames(t *testing.T) {
	after := load(t, "paths: {/b: {get: {operationId: a}}, /a: {get: {operationId: a}}}")
	expect(t, diff.Tools(load(t, "paths: {/a: {get: {operationId: a}}}"), after),
		"!a: renamed to "+after.Tools[1].Name+" (GET /a)\n"+after.Tools[0].Name+": added: GET /b")
}

func TestCompoundLosesAField(t *testing.T) {
	document := func(field string) *catalog.Catalog {
		return load(t, "paths: {'/b/{id}': {get: {operationId: b}}, "+strings.TrimPrefix(giving("{items: {properties: {"+field+": {}}}}"), "paths: {")+
			"x-mcp: {compounds: {c: {parts: {one: {tool: a}, two: {tool: b, arguments: {id: $parts.one.0.id}}}}}}")
	}
	expect(t, diff.Tools(document("id"), document("key")),
		"!a: response field [].id is removed\n!c: the compound is broken: part two uses 0.id, which a no longer returns")
}

func TestASavedScriptBreaksWithItsTools(t *testing.T) {
	document := func(field string) *catalog.Catalog {
		return load(t, giving("{properties: {"+field+": {}}}")+"x-mcp: {compounds: {c: {tools: [a], script: return 1}}}")
	}
	expect(t, diff.Tools(document("id"), document("key")),
		"!a: response field id is removed\n!c: the script may be broken: it calls a, which has a breaking change")
}

func TestDrift(t *testing.T) {
	cat := load(t, `servers: [{url: /v1}]
components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
paths:
  /a/{id}:
    put:
      operationId: a
      parameters: [{name: id, in: path, schema: {type: integer}}]
      requestBody: {required: true, `+fmt.Sprintf(content, "{properties: {name: {}, size: {}}, required: [name]}")+"}")
	// The variable's name clashes with a field, so the live body is one argument.
	live := func(path, required string) *catalog.Catalog {
		return load(t, "paths: {'"+path+"': {put: {parameters: [{name: x-key, in: header, required: true}], requestBody: {required: true, "+
			fmt.Sprintf(content, "{properties: {name: {}, size: {}}, required: ["+required+"]}")+"}}}}")
	}
	expect(t, diff.Drift(cat, cat.Tools, live("/v1/a/{name}", "name"), ""), "")
	expect(t, diff.Drift(cat, cat.Tools, live("/a/{name}", "name"), ""), "")
	expect(t, diff.Drift(cat, cat.Tools, live("/v2/a/{name}", "name"), "http://host/v2/"), "")
	expect(t, diff.Drift(cat, cat.Tools, live("/v1/a/{name}", "size"), ""), "!a: argument body.size is now required")
	expect(t, diff.Drift(cat, cat.Tools, live("/v2/a/{name}", "name"), ""), "!a: the route PUT /a/{id} is gone\nPUT /v2/a/{name} is not served")
}

// The parameters of AWS's signatures are taken, but the input schema does not list them.
func TestDriftWithUnlistedArguments(t *testing.T) {
	const document = "paths: {/a: {get: {parameters: [{name: X-Amz-SignedHeaders, in: header}]}}}"
	cat := load(t, document)
	expect(t, diff.Drift(cat, cat.Tools, load(t, document), ""), "")
}
