package openapi

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/tree"
)

func (c *compiler) detail(op *operation) *catalog.Detail {
	in, _ := c.input(op) // only x-mcp can fail, and it was checked at load
	listed, broken := schema.Listed(in.schema())
	x := op.extension
	detail := &catalog.Detail{
		Description: c.description(op), Input: listed, Body: in.body,
		Accept:   c.accept(op),
		Server:   cmp.Or(c.doc.Server(op.Node), c.doc.Server(op.Item)),
		Security: c.security(op),
		Timeout:  time.Duration(x.Timeout), Fields: x.Fields, Stream: x.Stream, Poll: x.Poll,
	}
	for _, a := range in.arguments {
		detail.Args = append(detail.Args, a.Arg)
	}
	for _, err := range in.problems {
		detail.Warnings = append(detail.Warnings, op.String()+": "+err.Error())
	}
	for _, err := range broken {
		detail.Warnings = append(detail.Warnings, op.String()+": a schema accepts any value: "+err.Error())
	}
	slices.Sort(detail.Warnings)
	detail.Warnings = slices.Compact(detail.Warnings)
	return detail
}

func (c *compiler) shapes(op *operation) *catalog.Shapes {
	in, _ := c.input(op)
	shapes := &catalog.Shapes{Input: schema.Deep(in.schema())}
	for _, content := range c.successContent(op) {
		if node := c.doc.Follow(content.Value).Get("schema"); node != nil && formatOf(content.Key) == catalog.JSON {
			shapes.Output = schema.Deep(c.responses.Convert(node))
			break
		}
	}
	return shapes
}

func (c *compiler) successContent(op *operation) []tree.Member {
	var content []tree.Member
	for _, response := range c.doc.Successes(op.Operation) {
		content = append(content, response.Value.Get("content").Members()...)
	}
	return content
}

// accept asks for JSON where it is offered, beside any stream, and else for
// whatever is.
func (c *compiler) accept(op *operation) string {
	var json string
	var streams, others []string
	for _, content := range c.successContent(op) {
		switch mediaType := strings.TrimSpace(content.Key); {
		case strings.Contains(mediaType, "*/") || !strings.Contains(mediaType, "/") || strings.ContainsAny(mediaType, "\r\n"):
		case strings.HasPrefix(mediaType, "text/event-stream"):
			streams = []string{mediaType}
		case formatOf(mediaType) == catalog.JSON && !strings.Contains(mediaType, "*"):
			if json == "" || mediaType == "application/json" {
				json = mediaType
			}
		case len(others) < 16 && !slices.Contains(others, mediaType):
			others = append(others, mediaType)
		}
	}
	if json != "" {
		others = []string{json}
	}
	return strings.Join(append(others, streams...), ", ")
}
