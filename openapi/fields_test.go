package openapi_test

import "testing"

func TestDefaultFieldsAreCheckedAtLoad(t *testing.T) {
	onRoot := func(fields string) string { return v31 + "x-mcp: {fields: '" + fields + "'}\npaths: {/a: {get: {}}}" }
	onTool := func(fields string) string { return v31 + "paths: {/a: {get: {x-mcp: {fields: '" + fields + "'}}}}" }
	for _, fields := range []string{"*", "-**.*_url", ` a.0 , -b[1].c*, ["-x,]"], .env,`} {
		equal(t, load(t, onRoot(fields)).Fields, fields)
		load(t, onTool(fields))
	}
	for fields, want := range map[string]string{
		"a,-$.b":  `x-mcp.fields: "$.b" is not a path: it begins with $`,
		"-**..a":  "a key is missing",
		"a*[0,b":  "a bracket has no partner",
		"a, - ,b": "nothing follows the minus",
		"-[]":     "it names nothing",
	} {
		_, err := try(t, onRoot(fields))
		contains(t, err, want)
		_, err = try(t, onTool(fields))
		contains(t, err, "GET /a: x-mcp.fields: ")
	}
}
