//go:build clients && linux

package clients

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// claude is Claude Code, which speaks the Messages API.
type claude struct{}

func (claude) configure(t *testing.T, home, modelURL string, bridge entry) launch {
	writeFile(t, filepath.Join(home, ".claude.json"), `{"mcpServers":{"api":`+asJSON(bridge)+`}}`)
	return launch{
		name: "claude",
		args: []string{"--print", "Begin.", "--allowedTools", "mcp__api"},
		env:  []string{"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"},
	}
}

func (claude) isTurn(request *tree.Node) bool { return len(request.Get("tools").Items()) > 0 }

func (claude) lastResult(request *tree.Node) string {
	var result *tree.Node
	for _, message := range request.Get("messages").Items() {
		for _, block := range message.Value.Get("content").Items() {
			if block.Value.Get("type").Str() == "tool_result" {
				result = block.Value.Get("content")
			}
		}
	}
	return textOf(result)
}

func (claude) reply(call *toolCall) []string {
	id := "end"
	block := `{"type":"text","text":""}`
	delta := `{"type":"text_delta","text":"Done."}`
	reason := "end_turn"
	if call != nil {
		id = call.id
		block = fmt.Sprintf(`{"type":"tool_use","id":%q,"name":"mcp__api__%s","input":{}}`, call.id, call.tool)
		delta = `{"type":"input_json_delta","partial_json":` + tree.Quote(call.arguments) + `}`
		reason = "tool_use"
	}
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","type":"message","role":"assistant","model":"scripted","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + reason + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	}
}
