//go:build real && linux

package real

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// maxScriptBytes is what a model may have to read for a whole task.
const maxScriptBytes = 1500

// A meter counts the calls that a task takes, and the bytes that the model reads.
type meter struct {
	t      *testing.T
	bridge *session.Session

	calls, bytes int
}

func (m *meter) count(result session.Result) session.Result {
	m.t.Helper()
	if result.IsError {
		m.t.Fatalf("the call failed: %s", result)
	}
	m.calls++
	m.bytes += len(result.Text())
	return result
}

func (m *meter) read(name string, arguments session.Arguments) session.Result {
	return m.count(m.bridge.TryRead(name, arguments))
}

// giteaPages reads a list as a careful model would: in Gitea's largest pages, and
// only the fields that it needs.
func (m *meter) giteaPages(name, fields string, arguments session.Arguments) []gjson.Result {
	const largest = 50
	var all []gjson.Result
	for page := 1; len(all) == (page-1)*largest; page++ {
		arguments["page"], arguments["limit"], arguments["_fields"] = page, largest, fields
		all = append(all, gjson.Parse(m.read(name, arguments).Body).Array()...)
	}
	return all
}

// compareWithScript does a task by script, checks that it took one small result,
// and prints that beside what the meter has counted without one.
func (m *meter) compareWithScript(task, script string, arguments session.Arguments, writes ...string) session.Result {
	m.t.Helper()
	tool, input := "call_read", session.Arguments{"script": script, "arguments": arguments}
	if writes != nil {
		tool, input["tools"] = "call_write", writes
	}
	result := m.bridge.Call(tool, input)
	if result.IsError || len(result.Text()) >= maxScriptBytes {
		m.t.Errorf("want a success of under %d bytes: %s", maxScriptBytes, result)
	}
	m.t.Logf("%s: %d calls and %d bytes without a script, 1 call and %d bytes with one", task, m.calls, m.bytes, len(result.Text()))
	return result
}
