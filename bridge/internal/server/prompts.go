package server

import (
	"cmp"
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (s *Server) offerPrompt(p catalog.Prompt) {
	prompt := &mcp.Prompt{Name: p.Name, Description: p.Description}
	for _, a := range p.Arguments {
		prompt.Arguments = append(prompt.Arguments, &mcp.PromptArgument{Name: a.Name, Description: a.Description, Required: a.Required})
	}
	s.MCP.AddPrompt(prompt, func(_ context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text := catalog.Expand(p.Text, func(name string) string {
			if i := slices.IndexFunc(p.Arguments, func(a catalog.PromptArgument) bool { return a.Name == name }); i >= 0 {
				return cmp.Or(req.Params.Arguments[name], p.Arguments[i].Default)
			}
			return "{" + name + "}"
		})
		return &mcp.GetPromptResult{Description: p.Description, Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	})
}
