package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
)

func TestMessages(t *testing.T) {
	for _, c := range [][3]string{
		{`{"type":["integer","null"]}`, `1.5`, `[v: must be an integer or null, not 1.5]`},
		{`{"type":"integer"}`, `1.0`, `[]`},
		{`{"enum":["a",1]}`, `"b"`, `[v: must be one of "a", 1, not "b"]`},
		{`{"maximum":9007199254740992}`, `9007199254740993`, `[v: must be at most 9007199254740992, not 9007199254740993]`},
		{`{"multipleOf":0.01}`, `19.99`, `[]`},
		{`{"maxLength":1}`, `"😀"`, `[]`},
		{`{"pattern":"^a"}`, `"` + strings.Repeat("secret", 20) + `"`, `[v: must match ^a, which this long value does not]`},
		{`{"pattern":"(?=a)","format":"email"}`, `"b"`, `[]`},
		{`{"items":{"minimum":1},"uniqueItems":true}`, `[0,2,2]`, `[v[0]: must be at least 1, not 0 v: holds 2 twice]`},
		{`{"properties":{"name":{"type":"string"}},"required":["name"],"additionalProperties":false}`, `{"nane":1}`,
			`[v.nane: unknown key; did you mean "name"? v.name: is required (a string)]`},
		{`{"anyOf":[{"type":"string"},{"enum":[1]}]}`, `true`, `[v: must be a string or one of 1, not true]`},
		{`{"anyOf":[{"type":"string"},{"required":["a"]}]}`, `{}`, `[v.a: is required]`},
		{`{"not":{"const":"x"}}`, `"x"`, `[v: "x" is not allowed]`},
	} {
		if got := fmt.Sprint(validate.Compile([]byte(c[0])).Check(c[1], "v")); got != c[2] {
			t.Errorf("%s on %s:\ngot  %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestMend(t *testing.T) {
	for _, c := range [][3]string{
		{`{"type":"number"}`, `"1.10"`, `1.10`},
		{`{"type":["number","string"]}`, `"1"`, `"1"`},
		{`{"anyOf":[{"type":"number"},{"type":"string"}]}`, `"1"`, `"1"`},
		{`{"anyOf":[{"type":"array"},{"type":"boolean"}]}`, `"true"`, `true`},
		{`{"type":"object","additionalProperties":{"items":{"type":"integer"}}}`, `"{\"b\":[\"1\",2],\"a\":1e2}"`, `{"b":[1,2],"a":1e2}`},
		{`{"items":{"$ref":"#/$defs/n"},"$defs":{"n":{"type":"integer"}}}`, `[1,"2","3"]`, `[1,2,3]`},
	} {
		if got, problems := validate.Compile([]byte(c[0])).Mend(c[1], "v"); got != c[2] || problems != nil {
			t.Errorf("%s on %s: got %s %v", c[0], c[1], got, problems)
		}
	}
}

func TestStrict(t *testing.T) {
	for _, schema := range []string{
		`1`, `{"type":"int"}`, `{"enum":[]}`, `{"minimum":"1"}`, `{"multipleOf":0}`, `{"minItems":1.5}`, `{"uniqueItems":1}`, `{"pattern":1}`,
		`{"required":"a"}`, `{"properties":[]}`, `{"anyOf":[]}`, `{"oneOf":[{}]}`, `{"items":{"$ref":"#/a"}}`,
	} {
		if validate.Strict([]byte(schema)) == nil {
			t.Errorf("%s passed", schema)
		}
	}
}

func TestCostIsBounded(t *testing.T) {
	const union = `{"$ref":"#/$defs/a","$defs":{"a":{"anyOf":[{"items":{"$ref":"#/$defs/a"},"minItems":2},{"items":{"$ref":"#/$defs/a"}}]}}}`
	if _, problems := validate.Compile([]byte(union)).Mend(strings.Repeat("[", 200)+strings.Repeat("]", 200), "v"); problems != nil {
		t.Errorf("a valid value was refused: %v", problems)
	}
	long := `{"` + strings.Repeat("k", 1<<20) + `":[` + strings.Repeat("1,", 1<<18) + `1]}`
	if problems := validate.Compile([]byte(`{"additionalProperties":{"items":{"type":"string"}}}`)).Check(long, "v"); len(problems) != 50 || len(problems[0].Path) > 500 {
		t.Errorf("%d problems", len(problems))
	}
	// Padding must not carry a value past a guard.
	guard := `{"items":{"anyOf":[` + strings.Repeat(`{"type":"null"},`, 60) + `{"const":1}]}}`
	if validate.Compile([]byte(guard)).Check("["+strings.Repeat("1,", 4000)+"2]", "v") == nil {
		t.Error("the last item passed")
	}
}
