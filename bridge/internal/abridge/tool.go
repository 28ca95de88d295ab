package abridge

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// DescriberName is the tool that shows a whole schema. Search mode has its own.
const DescriberName = "describe_tool"

// Definition returns the definition itself if its schema fits in limit bytes, or if
// that is zero. Otherwise it returns a short copy that points to the describer.
func Definition(whole *mcp.Tool, limit int, describer string) *mcp.Tool {
	schema, _ := whole.InputSchema.(json.RawMessage)
	if limit == 0 || len(schema) <= limit {
		return whole
	}
	short := *whole
	short.InputSchema = Schema(schema, limit)
	short.Description = strings.TrimSpace(whole.Description + " The schema is shortened; " + describer + " has all of it.")
	return &short
}

// Describer returns the tool that shows a listed tool's whole schema, under a name
// that the API does not use.
func Describer(tools *toolset.Toolset) *own.Tool {
	name := DescriberName
	for tools.Named(name) != nil {
		name += "_"
	}
	describe := func(_ context.Context, c *call.Call) (*call.Answer, error) {
		t, err := tools.Lookup(strings.TrimSpace(c.Values.Get("name").Str))
		if err != nil {
			return nil, err
		}
		schema := tree.Raw(string(tools.Input(t)))
		return &call.Answer{Form: call.JSON, Body: string(schema.JSON())}, nil
	}
	return own.New(own.Spec{
		Name:        name,
		Description: "Show a tool's whole input schema. Sends nothing.",
		Input:       `{"type":"object","properties":{"name":{"type":"string"},"_fields":` + toolset.FieldsSchema + `,"_offset":` + toolset.OffsetSchema + `},"required":["name"]}`,
		Handle:      describe,
	})
}
