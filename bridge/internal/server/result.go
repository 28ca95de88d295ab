package server

import (
	"encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/clients"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// FileKey marks, in _meta, a result whose text is a file's own bytes.
const FileKey = "logos-mcp/file"

// encode puts the body in the first block and the notes in the last.
func (s *Server) encode(r call.Result, client clients.Client) *mcp.CallToolResult {
	result := &mcp.CallToolResult{Content: bodyBlocks(r), IsError: r.IsError}
	if len(r.Notes) > 0 {
		result.Content = append(result.Content, &mcp.TextContent{Text: strings.Join(r.Notes, "\n")})
	}
	if r.Err != nil {
		result.SetError(r.Err)
	}
	if r.File {
		result.Meta = mcp.Meta{FileKey: true}
	}
	// A text that begins with a brace is an object or no JSON, and either is accepted.
	needsObject := client.NeedsObject && r.Text != "" && r.Text[0] != '{'
	if !r.IsError && (s.Structured || needsObject) {
		result.StructuredContent = structure(r)
	}
	return result
}

func bodyBlocks(r call.Result) []mcp.Content {
	text := &mcp.TextContent{Text: r.Text}
	switch {
	case r.Data == nil:
		return []mcp.Content{text}
	case r.Text != "":
		return []mcp.Content{text, &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "bridge://answer", MIMEType: r.MediaType, Blob: r.Data}}}
	case strings.HasPrefix(r.MediaType, "audio/"):
		return []mcp.Content{&mcp.AudioContent{Data: r.Data, MIMEType: r.MediaType}}
	}
	return []mcp.Content{&mcp.ImageContent{Data: r.Data, MIMEType: r.MediaType}}
}

// structure returns the result as an object. It carries the notes, since
// clients that read it hide the text.
func structure(r call.Result) json.RawMessage {
	value := tree.Read(r.Text)
	if value == nil || r.File {
		value = tree.Text(r.Text)
	}
	if value.Kind() != tree.Object || strings.Contains(r.Text, `"_notes"`) {
		value = tree.NewObject().Set("result", value)
	}
	if len(r.Notes) > 0 {
		value.Set("_notes", tree.Text(strings.Join(r.Notes, "\n")))
	}
	return json.RawMessage(value.String())
}
