//go:build clients && linux

package clients

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// codex is Codex, which speaks the Responses API.
type codex struct {
	model string
	// fromCode has the model call tools from JavaScript, as most of Codex's models do.
	fromCode bool
}

const codexSettings = `model = %q
model_provider = "scripted"
analytics.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = %q
wire_api = "responses"

[mcp_servers.api]
required = true
default_tools_approval_mode = "approve"
%s
`

func (c codex) configure(t *testing.T, home, modelURL string, bridge entry) launch {
	address := "url = " + asJSON(bridge.URL)
	if bridge.URL == "" {
		address = "command = " + asJSON(bridge.Command) + "\nargs = " + asJSON(bridge.Args)
	}
	writeFile(t, filepath.Join(home, ".codex", "config.toml"), fmt.Sprintf(codexSettings, c.model, modelURL, address))
	return launch{name: "codex", args: []string{"exec", "--skip-git-repo-check", "Begin."}}
}

func (codex) isTurn(request *tree.Node) bool { return request.Get("input") != nil }

func (codex) lastResult(request *tree.Node) string {
	var result *tree.Node
	for _, item := range request.Get("input").Items() {
		if strings.HasSuffix(item.Value.Get("type").Str(), "_call_output") {
			result = item.Value.Get("output")
		}
	}
	return textOf(result)
}

func (c codex) reply(call *toolCall) []string {
	return []string{
		`{"type":"response.created","response":{"id":"response"}}`,
		`{"type":"response.output_item.done","item":` + c.item(call) + `}`,
		`{"type":"response.completed","response":{"id":"response"}}`,
	}
}

func (c codex) item(call *toolCall) string {
	if call == nil {
		return `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`
	}
	if c.fromCode {
		code := fmt.Sprintf("text(await tools.mcp__api__%s(%s))", call.tool, call.arguments)
		return fmt.Sprintf(`{"type":"custom_tool_call","call_id":%q,"name":"exec","input":%s}`, call.id, tree.Quote(code))
	}
	return fmt.Sprintf(`{"type":"function_call","call_id":%q,"namespace":"mcp__api","name":%q,"arguments":%s}`, call.id, call.tool, tree.Quote(call.arguments))
}
