package bridge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// openWideOffice serves a read of that name with 40 arguments, each described at length.
func openWideOffice(t *testing.T, name string) *office {
	t.Helper()
	var parameters []string
	for i := range 40 {
		description := fmt.Sprintf("Filter %d. %sThe end of %d.", i, strings.Repeat("It narrows the list. ", 8), i)
		parameters = append(parameters, fmt.Sprintf(`{"name":"f%d","in":"query","description":%q,"schema":{"type":"integer","maximum":9}}`, i, description))
	}
	document := fmt.Sprintf(`{"openapi":"3.1.0","info":{"title":"Wide","version":"1"},"servers":[{"url":"http://office.test"}],
		"paths":{"/wide":{"get":{"operationId":%q,"parameters":[%s]}}}}`, name, strings.Join(parameters, ","))
	path := filepath.Join(t.TempDir(), "wide.json")
	err := os.WriteFile(path, []byte(document), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	return openOfficeAt(t, path, bridge.Options{})
}

func (o *office) toolsFor(client string) *tree.Node {
	line := o.openLine()
	line.greet(client)
	tools := tree.NewObject()
	for _, tool := range line.ask("tools/list", `{}`).Get("result", "tools").Items() {
		tools.Set(tool.Value.Get("name").Str(), tool.Value)
	}
	return tools
}

func TestCodexIsListedShortSchemasAndCanGetTheWhole(t *testing.T) {
	o := openWideOffice(t, "find")
	tools := o.toolsFor(codex)
	schema := tools.Get("find", "inputSchema").String()
	if len(schema) >= 5000 {
		t.Errorf("the schema has %d bytes", len(schema))
	}
	o.has(schema, `"f39"`, "Filter 39.", "_offset")
	o.has(tools.Get("find", "description").Str(), "describe_tool")
	o.has(tools.String(), `"describe_tool":`, `"read_answer":`)

	v := o.visit(newHTTP.as(codex), nil)
	o.has(v.call("describe_tool", `{"name":"find"}`), "The end of 39.", `"maximum":9`)
	o.has(v.call("find", `{"f39":10}`), "Error: ", "f39")
	o.sent()

	others := o.toolsFor(claude).String()
	o.has(others, "The end of 39.")
	o.lacks(others, "describe_tool", "read_answer")
}

func TestTheDescriberGivesWayToAToolOfItsName(t *testing.T) {
	o := openWideOffice(t, "describe_tool")
	o.has(o.toolsFor(codex).Get("describe_tool", "description").Str(), "describe_tool_ has")
	o.visit(newStdio.as(codex), nil).call("describe_tool", `{}`)
	o.sent("GET /wide")
}
