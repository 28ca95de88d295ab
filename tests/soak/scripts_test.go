//go:build linux

package soak

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// scriptEvery is how many calls there are for each script, which costs far more.
const scriptEvery = 125

// runaways never end well by themselves.
var runaways = []string{
	`for (;;) {}`,
	`for (;;) await null`,
	`const all = []; for (;;) all.push(new Uint8Array(1 << 24))`,
	`/(a+)+$/.test("a".repeat(64) + "b")`,
	`const f = () => f() + 1; f()`,
	`let deep = []; for (let i = 0; i < 1e6; i++) deep = [deep]; return deep`,
	`for (;;) console.log("again")`,
	`await new Promise(() => {})`,
}

// script runs the nth script. Every fourth is a runaway, and half of those are cancelled.
func (s *soak) script(session *mcp.ClientSession, id string, n int64) string {
	read, write := s.named("read", n), s.named("write", n+1)
	source := fmt.Sprintf(`await call(%q, {id: %q}); return call(%q, {id: %[2]q})`, read, id, write)
	patience := time.Minute
	isRunaway := n%4 == 0
	if isRunaway {
		roll := dice("script", id)
		source = runaways[roll.IntN(len(runaways))]
		patience = []time.Duration{patience, 200 * time.Millisecond}[roll.IntN(2)]
	}
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "call_write", Arguments: map[string]any{"script": source, "tools": []string{write}}})
	if err != nil && patience < time.Minute {
		return "cancelled"
	}
	if err != nil {
		s.t.Errorf("script %s: protocol error: %v", id, err)
		return "protocol error"
	}
	texts := harness.Texts(result)
	s.inspect("script", id, strings.Join(texts, "\n"))
	switch {
	case result.IsError && failures.MatchString(texts[0]) && isRunaway:
		return "runaway stopped"
	case result.IsError && failures.MatchString(texts[0]):
		return "script failed"
	case !isRunaway && texts[0] == item(id, "[masked]") && strings.Contains(texts[1], "Writes made: 1 of "+write+"."):
		return "script whole"
	}
	s.t.Errorf("script %s: %s gave %.300q", id, source, texts)
	return "wrong"
}
