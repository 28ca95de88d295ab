//go:build real && linux

package session

import (
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// A Result is the text of a tool's result.
type Result struct {
	// Call is the tool's name and arguments as they were sent.
	Call    string
	IsError bool
	// Body is the first block: the API's answer, or the error.
	Body string
	// Notes are the blocks after it.
	Notes string
}

func newResult(call string, answer *mcp.CallToolResult) Result {
	result := Result{Call: call, IsError: answer.IsError}
	texts := harness.Texts(answer)
	if len(texts) == 0 {
		return result
	}
	result.Body = texts[0]
	result.Notes = strings.Join(texts[1:], "\n")
	return result
}

// Get returns the value at a gjson path in the body.
func (r Result) Get(path string) gjson.Result {
	return gjson.Get(r.Body, path)
}

// Text returns all that a model would read.
func (r Result) Text() string {
	return strings.TrimSpace(r.Body + "\n" + r.Notes)
}

// String describes the call and its result for a failing test.
func (r Result) String() string {
	return fmt.Sprintf("%.1000s\ngave (isError %t): %.2000s\nwith the notes: %s", r.Call, r.IsError, r.Body, r.Notes)
}
