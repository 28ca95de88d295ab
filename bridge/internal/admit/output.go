package admit

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// writtenKey finds a context that ends when an HTTP response has been written.
type writtenKey struct{}

// CountOutput is MCP middleware that keeps a large result in the budget until the
// client has taken it.
func (g *Gate) CountOutput(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		size := sizeOf(result)
		if size <= Small {
			return result, err
		}
		// Over stdio, the SDK ends a request's context once its reply is written.
		written := ctx
		if response, ok := ctx.Value(writtenKey{}).(context.Context); ok {
			written = response
		}
		g.Keep(size)
		context.AfterFunc(written, func() { g.Free(size) })
		return result, err
	}
}

// FollowResponses lets CountOutput see the end of an HTTP response, which comes
// after that of its call.
func FollowResponses(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		written, done := context.WithCancel(context.Background())
		defer done()
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), writtenKey{}, written)))
	})
}

func sizeOf(result mcp.Result) int {
	size := 0
	if called, ok := result.(*mcp.CallToolResult); ok && called != nil {
		for _, content := range called.Content {
			size += sizeOfContent(content)
		}
	}
	if read, ok := result.(*mcp.ReadResourceResult); ok && read != nil {
		for _, contents := range read.Contents {
			size += sizeOfResource(contents)
		}
	}
	return size
}

func sizeOfContent(content mcp.Content) int {
	switch content := content.(type) {
	case *mcp.TextContent:
		return len(content.Text)
	case *mcp.ImageContent:
		return len(content.Data)
	case *mcp.AudioContent:
		return len(content.Data)
	case *mcp.EmbeddedResource:
		return sizeOfResource(content.Resource)
	}
	return 0
}

func sizeOfResource(contents *mcp.ResourceContents) int {
	if contents == nil {
		return 0
	}
	return len(contents.Text) + len(contents.Blob)
}
