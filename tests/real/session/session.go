//go:build real && linux

// Package session calls the binary's tools over stdio, as a model's client does.
package session

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// Arguments are a tool's arguments. A json.RawMessage among them is sent as written.
type Arguments map[string]any

// A Session is one running bridge, which ends with its test.
type Session struct {
	t      testing.TB
	client *mcp.ClientSession
	// listed holds the names in the tool list. In search mode the API's tools are not among them.
	listed map[string]bool
}

// Open starts the binary with harness.Command's arguments.
func Open(t testing.TB, args ...string) *Session {
	t.Helper()
	command := harness.Command(t, args...)
	command.Stderr = t.Output()
	client := harness.Connect(t, &mcp.CommandTransport{Command: command}, nil)

	listed := map[string]bool{}
	for tool, err := range client.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		listed[tool.Name] = true
	}
	return &Session{t: t, client: client, listed: listed}
}

// Read calls a tool that only reads, and fails the test on an error.
func (s *Session) Read(name string, arguments Arguments) Result {
	s.t.Helper()
	return s.succeeded(s.TryRead(name, arguments))
}

// Write calls a tool that changes something, and fails the test on an error.
func (s *Session) Write(name string, arguments Arguments) Result {
	s.t.Helper()
	return s.succeeded(s.TryWrite(name, arguments))
}

// TryRead is Read for a call that may be refused.
func (s *Session) TryRead(name string, arguments Arguments) Result {
	s.t.Helper()
	return s.callThrough("call_read", name, arguments)
}

// TryWrite is Write for a call that may be refused.
func (s *Session) TryWrite(name string, arguments Arguments) Result {
	s.t.Helper()
	return s.callThrough("call_write", name, arguments)
}

// Find returns the name of the first tool that search_tools gives for a query.
func (s *Session) Find(query string) string {
	s.t.Helper()
	matches := s.Read("search_tools", Arguments{"query": query})
	name, _, _ := strings.Cut(matches.Body, " ")
	return name
}

// Call calls a listed tool, and returns its result whether or not that is an error.
func (s *Session) Call(name string, arguments Arguments) Result {
	s.t.Helper()
	encoded, err := json.Marshal(arguments)
	if err != nil {
		s.t.Fatal(err)
	}
	call := name + " " + string(encoded)
	result, err := s.client.CallTool(s.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(encoded)})
	if err != nil {
		s.t.Fatalf("%s: %v", call, err)
	}
	return newResult(call, result)
}

// callThrough uses the dispatcher only for a tool that the list does not offer.
func (s *Session) callThrough(dispatcher, name string, arguments Arguments) Result {
	s.t.Helper()
	if s.listed[name] {
		return s.Call(name, arguments)
	}
	return s.Call(dispatcher, Arguments{"name": name, "arguments": arguments})
}

func (s *Session) succeeded(result Result) Result {
	s.t.Helper()
	if result.IsError {
		s.t.Fatalf("the call failed: %s", result)
	}
	return result
}
