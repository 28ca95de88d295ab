package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
)

// Pages of the tool list stay well inside what clients read in one message.
const (
	pageBytes  = 4 << 20
	pagePrefix = "catalog:"
)

// placeholder is a tool that exists for an instant.
const placeholder = "bridge.reloading"

// AnnounceTools sends tools/list_changed, which the SDK does only when its own
// list changes.
func (s *Server) AnnounceTools() {
	s.MCP.AddTool(&mcp.Tool{Name: placeholder, InputSchema: json.RawMessage(`{"type":"object"}`)}, nil)
	s.MCP.RemoveTools(placeholder)
}

// listTools lists the service's tools, then any that were added to the server.
func (s *Server) listTools(ctx context.Context, req *mcp.ListToolsRequest, next mcp.MethodHandler) (mcp.Result, error) {
	req.Params = cmp.Or(req.Params, &mcp.ListToolsParams{})
	position, ours := strings.CutPrefix(cmp.Or(req.Params.Cursor, pagePrefix+"0"), pagePrefix)
	start, err := strconv.Atoi(position)
	if !ours || err != nil || start < 0 {
		return next(ctx, "tools/list", req)
	}
	req.Params.Cursor = ""
	added, err := next(ctx, "tools/list", req)
	result, ok := added.(*mcp.ListToolsResult)
	if err != nil || !ok {
		return added, err
	}
	if req.Extra != nil && req.Extra.TokenInfo != nil {
		result.CacheScope = "private" // The list may depend on the token.
	}
	listed := s.Service().For(ctx).Listed(s.clientOf(req, req.Params.Meta))
	listed = listed[min(start, len(listed)):]
	if size := pageSize(listed); size < len(listed) {
		result.Tools = listed[:size]
		result.NextCursor = fmt.Sprint(pagePrefix, start+size)
		return result, nil
	}
	handWritten := slices.DeleteFunc(result.Tools, func(t *mcp.Tool) bool { return t.Name == placeholder })
	result.Tools = append(slices.Clip(listed), handWritten...)
	return result, nil
}

// pageSize returns how many of the tools fit in a page, which is at least one.
func pageSize(tools []*mcp.Tool) int {
	total := 0
	for i, t := range tools {
		total += toolset.Size(t)
		if total > pageBytes && i > 0 {
			return i
		}
	}
	return len(tools)
}
