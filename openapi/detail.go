package openapi

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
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
	for _, response := range c.doc.Successes(op.Operation) {
		for _, content := range response.Value.Get("content").Members() {
			if node := c.doc.Follow(content.Value).Get("schema"); node != nil && formatOf(content.Key) == catalog.JSON {
				shapes.Output = schema.Deep(c.responses.Convert(node))
				return shapes
			}
		}
	}
	return shapes
}

// accept asks for JSON where it is offered, beside any stream. Other types come
// second, and only if they are a web page or their response has no JSON.
func (c *compiler) accept(op *operation) string {
	var json string
	var streams, others []string
	for _, response := range c.doc.Successes(op.Operation) {
		offers := response.Value.Get("content").Members()
		hasJSON := slices.ContainsFunc(offers, func(m tree.Member) bool { return catalog.FormatOf(m.Key) == catalog.JSON })
		for _, offer := range offers {
			switch mediaType := strings.TrimSpace(offer.Key); {
			case strings.Contains(mediaType, "*/") || !strings.Contains(mediaType, "/") || strings.ContainsAny(mediaType, "\r\n"):
			case strings.HasPrefix(mediaType, "text/event-stream"):
				streams = []string{mediaType}
			case formatOf(mediaType) == catalog.JSON && !strings.Contains(mediaType, "*"):
				if json == "" || mediaType == "application/json" {
					json = mediaType
				}
			case hasJSON && !strings.HasPrefix(mediaType, "text/html"):
			case len(others) < 16 && !slices.Contains(others, mediaType):
				others = append(others, mediaType)
			}
		}
	}
	if json == "" {
		return strings.Join(append(others, streams...), ", ")
	}
	for i := range others {
		others[i] += ";q=0.5"
	}
	return strings.Join(slices.Concat([]string{json}, streams, others), ", ")
}
