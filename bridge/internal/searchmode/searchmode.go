// Package searchmode has the handlers through which a large API's tools are
// found and described.
package searchmode

import (
	"context"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/search"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Mode serves one toolset.
type Mode struct {
	Toolset *toolset.Toolset
	Index   func() *search.Index
}

// Tools returns search_tools and describe_tool.
func (m Mode) Tools() own.Tools {
	return own.Tools{
		own.New(own.Spec{
			Name:        "search_tools",
			Description: fmt.Sprintf("Find the right one of the %d tools of %.60s by saying what you want to do. With no query, lists the topics.", len(m.Toolset.Served), m.Toolset.Title()),
			Input:       `{"type":"object","properties":{"query":{"type":"string"}}}`,
			Handle:      m.search,
		}),
		own.New(own.Spec{
			Name:        "describe_tool",
			Description: "Show a tool's arguments and the fields of its response. part opens a deep one, such as input.rules or response.items.",
			Input:       `{"type":"object","properties":{"name":{"type":"string"},"part":{"type":"string"}},"required":["name"]}`,
			Handle:      m.describe,
		}),
	}
}

// textAnswer is Fleeting because these tools take no _offset.
func textAnswer(text string) *call.Answer {
	return &call.Answer{Form: call.Text, Body: text, Fleeting: true}
}

func (m Mode) search(_ context.Context, c *call.Call) (*call.Answer, error) {
	return textAnswer(m.Index().Answer(c.Values.Get("query").Str)), nil
}

// describe shows the tool as it is served, without the arguments that the bridge supplies.
func (m Mode) describe(_ context.Context, c *call.Call) (*call.Answer, error) {
	t, err := m.Toolset.Lookup(strings.TrimSpace(c.Values.Get("name").Str))
	if err != nil {
		return nil, err
	}
	shown, detail := *t, *t.Detail()
	detail.Description = m.Toolset.Definition(t).Description
	detail.Input = m.Toolset.Input(t)
	shown.Detail = catalog.Ready(&detail)
	text, err := search.Describe(&shown, c.Values.Get("part").Str)
	if err != nil {
		return nil, call.Invalid.Wrap(err)
	}
	return textAnswer(text), nil
}
