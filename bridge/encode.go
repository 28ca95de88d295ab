package bridge

import (
	"encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// wireResult is a CallToolResult that is marshalled in one pass. The SDK's own
// type scans a large text three times.
type wireResult struct {
	mcp.ResultBase
	ResultType    string              `json:"resultType,omitempty"`
	Content       []block             `json:"content"`
	Structured    json.RawMessage     `json:"structuredContent,omitempty"`
	IsError       bool                `json:"isError,omitempty"`
	InputRequests mcp.InputRequestMap `json:"inputRequests,omitempty"`
	RequestState  string              `json:"requestState,omitempty"`
}

type block struct {
	Type     string                `json:"type"`
	Text     *string               `json:"text,omitempty"`
	Data     []byte                `json:"data,omitempty"`
	MIMEType string                `json:"mimeType,omitempty"`
	Resource *mcp.ResourceContents `json:"resource,omitempty"`
}

func (b *Bridge) encode(r Result, params *mcp.CallToolParamsRaw) *wireResult {
	if r.pending != nil {
		return &wireResult{ResultType: "input_required", Content: []block{}, InputRequests: mcp.InputRequestMap{approvalID: r.pending.question}, RequestState: r.pending.state}
	}
	w := &wireResult{IsError: r.IsError, Content: []block{{Type: "text", Text: &r.Text}}}
	if isStateless(params) {
		w.ResultType = "complete"
	}
	if kind, _, _ := strings.Cut(r.MediaType, "/"); r.Data != nil && r.Text == "" {
		w.Content[0] = block{Type: kind, Data: r.Data, MIMEType: r.MediaType}
	} else if r.Data != nil {
		w.Content = append(w.Content, block{Type: "resource", Resource: &mcp.ResourceContents{URI: "bridge://answer", MIMEType: r.MediaType, Blob: r.Data}})
	}
	if len(r.Notes) > 0 {
		w.Content = append(w.Content, block{Type: "text", Text: new(strings.Join(r.Notes, "\n"))})
	}
	if b.options.Structured && !r.IsError {
		w.Structured = structure(r)
	}
	return w
}

// structure returns the result as an object. It carries the notes, since
// clients that read it hide the text.
func structure(r Result) json.RawMessage {
	members := `"result":` + quote(r.Text)
	if text := strings.TrimSpace(r.Text); json.Valid([]byte(text)) {
		if members = `"result":` + text; text[0] == '{' && !strings.Contains(text, `"_notes"`) {
			members = strings.TrimSpace(text[1 : len(text)-1])
		}
	}
	if len(r.Notes) > 0 {
		members = strings.TrimPrefix(members+`,"_notes":`+quote(strings.Join(r.Notes, "\n")), ",")
	}
	return json.RawMessage("{" + members + "}")
}
