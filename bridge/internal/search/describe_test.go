package search

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func toolWith(description, input, output string) *catalog.Tool {
	shapes := &catalog.Shapes{Input: []byte(input)}
	if output != "" {
		shapes.Output = []byte(output)
	}
	return &catalog.Tool{
		Name: "put_rule", Method: "PUT", Path: "/rule", Shapes: catalog.Ready(shapes),
		Detail: catalog.Ready(&catalog.Detail{Description: description, Input: []byte(input)}),
	}
}

// object has n fields, each with the given schema.
func object(n int, field string) string {
	fields := make([]string, n)
	for i := range fields {
		fields[i] = fmt.Sprintf(`"f%d":%s`, i, field)
	}
	return `{"type":"object","properties":{` + strings.Join(fields, ",") + `}}`
}

func TestDescribe(t *testing.T) {
	const input = `{"properties":{"rule":{"$ref":"#/$defs/R"}},"$defs":{"R":{"properties":{"max":{"maximum":9007199254740993},"any":{"items":{"$ref":"#/$defs/R"}}}}}}`
	tool := toolWith("Sets the rule.", input, `{"type":"array","items":{"anyOf":[
		{"properties":{"@odata.id":{"type":"string"},"user":{"properties":{"login":{}}}}},
		{"properties":{"user":{"properties":{"bot":{}}},"tags":{"type":["array","null"]},"files":{"additionalProperties":{"properties":{"size":{}}}}}}]}}`)
	for part, want := range map[string]string{
		"":                      "put_rule PUT /rule\nUse call_write.\nSets the rule.\nInput: " + input + "\nResponse: [{@odata.id,user{login,bot},tags[],files{*{size}}}]",
		"description":           "Sets the rule.",
		"response.user":         "put_rule response.user: {login,bot}",
		"response[].files.*":    "put_rule response.files.*: {size}",
		"response.@odata.id":    `put_rule response.@odata.id: {"type":"string"}`,
		"response.0.user":       "put_rule response[0].user: {login,bot}",
		"response.files.README": "put_rule response.files.README: {size}",
		"input.rule.any.max":    `put_rule input.rule.any.max: {"maximum":9007199254740993}`,
		"input.rule":            `put_rule input.rule: {"properties":{"max":{"maximum":9007199254740993},"any":{"items":{"$comment":"…"}}}}` + hint(`"input.rule.any"`),
		"input.rule.min":        `error: input.rule has no field "min"; it has fields max, any`,
		"response.user.bot.id":  "error: response.user.bot has no fields to open",
		"body":                  `error: no part "body": a part begins with input, response or description`,
	} {
		got, err := Describe(tool, part)
		if err != nil {
			got = "error: " + err.Error()
		}
		if got != want {
			t.Errorf("part %q:\n got %s\nwant %s", part, got, want)
		}
	}
	if _, err := Describe(toolWith("", "{}", ""), "response"); err == nil {
		t.Error("a tool with no response opened one")
	}
}

func TestAPartIsAPath(t *testing.T) {
	tool := toolWith("", "{}", `{"properties":{"items":{"items":{"properties":{"id":{"type":"integer"}}}},"@odata.nextLink":{"type":"string"},"a,b":{}}}`)
	for part, want := range map[string]string{
		"response.items.0.id":      `response.items[0].id: {"type":"integer"}`,
		"response.items[0].id":     `response.items[0].id: {"type":"integer"}`,
		"response.items.id":        `response.items.id: {"type":"integer"}`,
		"response.@odata.nextLink": `response.@odata.nextLink: {"type":"string"}`,
		`response["a,b"]`:          `response["a,b"]: {}`,
	} {
		got, err := Describe(tool, part)
		if err != nil || got != "put_rule "+want {
			t.Errorf("%s: got %s, %v", part, got, err)
		}
	}
}

func TestDescribeKeepsToItsBudget(t *testing.T) {
	leaf := `{"type":"string","description":"` + strings.Repeat("é", 300) + `"}`
	// Each level names the next ten times: 10^30 fields, written out.
	defs := `"D30":{"$ref":"#/$defs/D30"}`
	for i := range 30 {
		defs += fmt.Sprintf(`,"D%d":%s`, i, object(10, fmt.Sprintf(`{"$ref":"#/$defs/D%d"}`, i+1)))
	}
	for name, c := range map[string]struct {
		schema string
		isJSON bool
	}{
		"deep":     {object(8, object(8, object(8, leaf))), true},
		"wordy":    {object(60, leaf), true},
		"repeated": {`{"$ref":"#/$defs/D0","$defs":{` + defs + `}}`, true},
		"wide":     {object(3000, `{}`), false},
	} {
		tool := toolWith(strings.Repeat("Long. ", 2000), c.schema, c.schema)
		for _, part := range []string{"", "input", "response"} {
			got, err := Describe(tool, part)
			if err != nil || len(got) > 6144 || !strings.Contains(got, "f7") {
				t.Errorf("%s, part %q: %d bytes, error %v", name, part, len(got), err)
			}
		}
		got, _ := Describe(tool, "")
		_, input, _ := strings.Cut(got, "\nInput: ")
		input, _, _ = strings.Cut(input, "\n")
		if json.Valid([]byte(input)) != c.isJSON || !strings.Contains(got, `"input.f0"`) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
