package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// OnePass is middleware that has a result's text encoded in one pass, where the
// SDK's own types scan it three times. BenchmarkOnePass shows what that buys.
// Middleware outside it does not see a *mcp.CallToolResult, so only the command
// line adds it.
func OnePass(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		ordinary, ok := result.(*mcp.CallToolResult)
		if !ok || err != nil {
			return result, err
		}
		return flatten(ordinary, isStateless(req.(*mcp.CallToolRequest).Params)), nil
	}
}

// A textResult is a CallToolResult with no MarshalJSON methods inside.
type textResult struct {
	mcp.ResultBase
	ResultType string      `json:"resultType,omitempty"`
	Content    []textBlock `json:"content"`
	IsError    bool        `json:"isError,omitempty"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// flatten leaves a result as it is unless that holds nothing but plain text.
func flatten(result *mcp.CallToolResult, stateless bool) mcp.Result {
	if len(result.Content) == 0 || result.StructuredContent != nil {
		return result
	}
	flat := &textResult{IsError: result.IsError}
	flat.SetMeta(result.Meta)
	if stateless {
		flat.ResultType = "complete"
	}
	for _, content := range result.Content {
		text, ok := content.(*mcp.TextContent)
		if !ok || text.Meta != nil || text.Annotations != nil {
			return result
		}
		flat.Content = append(flat.Content, textBlock{Type: "text", Text: text.Text})
	}
	return flat
}
