package openapi

import (
	"cmp"
	"slices"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
)

func (c *compiler) detail(op *operation) *catalog.Detail {
	in, _ := c.input(op) // only x-mcp can fail, and it was checked at load
	listed, broken := schema.Listed(in.schema())
	x := op.extension
	detail := &catalog.Detail{
		Description: c.description(op), Input: listed, Body: in.body,
		Waivable: choose(x.Unchecked, c.waivable),
		Accept:   cmp.Or(in.accept, c.accept(op)),
		Headers:  c.responseHeaders(op),
		Files:    c.fileTypes(op),
		Watch:    c.isWatch(op),
		Server:   cmp.Or(c.doc.Server(op.Node), c.doc.Server(op.Item)),
		Security: c.security(op),
		Timeout:  time.Duration(x.Timeout), Fields: x.Fields, Stream: x.Stream, Poll: x.Poll, Paging: op.paging(),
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
