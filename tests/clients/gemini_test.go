//go:build clients && linux

package clients

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// gemini is Gemini CLI, which speaks the Gemini API.
type gemini struct{}

const geminiSettings = `{
	"mcpServers": {"api": %s},
	"security": {"auth": {"selectedType": "gemini-api-key"}},
	"privacy": {"usageStatisticsEnabled": false},
	"model": {"name": "gemini-2.5-pro", "disableLoopDetection": true}
}`

func (gemini) configure(t *testing.T, home, modelURL string, bridge entry) launch {
	writeFile(t, filepath.Join(home, ".gemini", "settings.json"), fmt.Sprintf(geminiSettings, asJSON(bridge)))
	return launch{
		name: "gemini",
		args: []string{"--yolo", "--prompt", "Begin."},
		env:  []string{"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=dummy", "GEMINI_CLI_TRUST_WORKSPACE=true"},
	}
}

func (gemini) isTurn(request *tree.Node) bool { return len(request.Get("tools").Items()) > 0 }

func (gemini) lastResult(request *tree.Node) string {
	contents := request.Get("contents").Items()
	var texts []string
	for _, part := range contents[len(contents)-1].Value.Get("parts").Items() {
		response := part.Value.Get("functionResponse", "response")
		texts = append(texts, response.Get("output").Str(), response.Get("error").Str(), part.Value.Get("inlineData").String())
	}
	return strings.Join(texts, "\n")
}

func (gemini) reply(call *toolCall) []string {
	part := `{"text":"Done."}`
	if call != nil {
		part = fmt.Sprintf(`{"functionCall":{"name":"mcp_api_%s","args":%s}}`, call.tool, call.arguments)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
