//go:build clients && linux

package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A program is a real client, with the protocol in which it talks to its model.
type program interface {
	// configure writes its settings into a home folder, and says how to start it.
	configure(t *testing.T, home, modelURL string, bridge entry) launch
	// isTurn tells the conversation from requests on the side.
	isTurn(request *tree.Node) bool
	// lastResult returns what a request shows of the latest tool call.
	lastResult(request *tree.Node) string
	// reply returns the events with which a model makes a call, or ends if that is nil.
	reply(call *toolCall) []string
}

// An entry says where the bridge is: at a URL, or else behind a command.
type entry struct {
	Type    string   `json:"type,omitempty"`
	URL     string   `json:"url,omitempty"`
	Command string   `json:"command,omitempty"`
	Args    []string `json:"args,omitempty"`
}

// A launch is a program in node_modules/.bin, with its arguments and variables.
type launch struct {
	name      string
	args, env []string
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(path, []byte(content), 0o600)
	if err != nil {
		t.Fatal(err)
	}
}

// textOf joins a result's blocks. One that is no text stands as its JSON.
func textOf(content *tree.Node) string {
	if content.Kind() != tree.Array {
		return content.Plain()
	}
	var texts []string
	for _, block := range content.Items() {
		text := block.Value.Get("text")
		if text == nil {
			text = block.Value
		}
		texts = append(texts, text.Plain())
	}
	return strings.Join(texts, "\n")
}
