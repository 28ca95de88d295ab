package server

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func textResultOf(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}, &mcp.TextContent{}}, IsError: true, Meta: mcp.Meta{FileKey: true}}
}

func TestOnePassWritesWhatTheSDKWould(t *testing.T) {
	image := &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{Data: []byte{1}, MIMEType: "image/png"}}}
	question := &mcp.CallToolResult{Content: []mcp.Content{}, RequestState: "s"}
	for _, result := range []*mcp.CallToolResult{textResultOf(`{"a":"<é>"}`), image, question} {
		want, _ := json.Marshal(result)
		got, err := json.Marshal(flatten(result, false))
		if err != nil || string(got) != string(want) {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}
}

// BenchmarkOnePass encodes 40 KB of JSON text with and without it.
func BenchmarkOnePass(b *testing.B) {
	result := textResultOf(strings.Repeat(`{"id":12345,"name":"hexagon bolt"},`, 1150))
	for name, encoded := range map[string]mcp.Result{"sdk": result, "one pass": flatten(result, false)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := json.Marshal(encoded); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
