package transport

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A fixture is a server whose "wait" tool the test steers.
type fixture struct {
	*mcp.Server
	started, cancelled chan struct{}
	release            chan struct{}
}

func newFixture() *fixture {
	f := &fixture{
		Server:    mcp.NewServer(&mcp.Implementation{Name: "fixture"}, nil),
		started:   make(chan struct{}, 1000),
		cancelled: make(chan struct{}, 1000),
		release:   make(chan struct{}),
	}
	f.tool("echo", func(_ context.Context, r *mcp.CallToolRequest) string { return string(r.Params.Arguments) })
	f.tool("large", func(context.Context, *mcp.CallToolRequest) string { return strings.Repeat("x", maxMessage) })
	f.tool("who", func(_ context.Context, r *mcp.CallToolRequest) string {
		return Caller(r.Extra) + "|" + r.Extra.Header.Get("Authorization")
	})
	f.tool("ask", func(ctx context.Context, r *mcp.CallToolRequest) string {
		if err := r.Session.Ping(ctx, nil); err != nil {
			return err.Error()
		}
		return "answered"
	})
	f.tool("wait", func(ctx context.Context, r *mcp.CallToolRequest) string {
		if token := r.Params.GetProgressToken(); token != nil {
			_ = r.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Message: "begun"})
		}
		f.started <- struct{}{}
		select {
		case <-f.release:
			return "released"
		case <-ctx.Done():
			f.cancelled <- struct{}{}
			return "cancelled"
		}
	})
	return f
}

func (f *fixture) tool(name string, run func(context.Context, *mcp.CallToolRequest) string) {
	f.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(ctx context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: run(ctx, r)}}}, nil
		})
}

func callLine(id, tool string) string {
	return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{"name":"` + tool + `"}}`
}

func listenLine(id string) string {
	return `{"jsonrpc":"2.0","id":` + id + `,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},` +
		`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
}

// await receives from c, so that a hang fails where it happens.
func await[T any](t testing.TB, c <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-c:
	case <-time.After(30 * time.Second):
		t.Fatal("still waiting after 30 s")
	}
	return v
}

func background[T any](f func() T) <-chan T {
	c := make(chan T, 1)
	go func() { c <- f() }()
	return c
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("got %.400q, want it to contain %q", got, want)
		}
	}
}

// callText returns a tool's text, or the error's.
func callText(ctx context.Context, s *mcp.ClientSession, p *mcp.CallToolParams) string {
	result, err := s.CallTool(ctx, p)
	if err != nil {
		return err.Error()
	}
	return result.Content[0].(*mcp.TextContent).Text
}
