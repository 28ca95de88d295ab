// Package searchmode has the handlers through which a large API's tools are
// found, described and called.
package searchmode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/search"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Mode serves one toolset.
type Mode struct {
	Toolset *toolset.Toolset
	Index   func() *search.Index
	// Enter is the pipeline's door.
	Enter call.Handler
	// Reader is the tool that reads held answers. Models call it as they do any other.
	Reader string
}

const callInput = `{"type":"object","properties":{"name":{"type":"string"},"arguments":{"type":"object"}},"required":["name"]}`

// Tools returns search_tools, describe_tool, call_read and, if there is anything
// for it to call, call_write.
func (m Mode) Tools() own.Tools {
	tools := own.Tools{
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
		own.New(own.Spec{
			Name:        "call_read",
			Description: "Call a read-only tool that search_tools found. arguments may add _fields (dotted paths to keep) and _offset.",
			Input:       callInput,
			Open:        true,
			Handle:      m.relay,
		}),
	}
	if !m.Toolset.HasWrites() {
		return tools
	}
	return append(tools, own.New(own.Spec{
		Name:        "call_write",
		Description: "Call a tool that changes something.",
		Input:       callInput,
		Open:        true,
		Writes:      true,
		Handle:      m.relay,
	}))
}

// textAnswer is Fleeting because these tools take no _offset.
func textAnswer(text string) *call.Answer {
	return &call.Answer{Form: call.Text, Body: text, Fleeting: true}
}

func (m Mode) search(_ context.Context, c *call.Call) (*call.Answer, error) {
	return textAnswer(m.Index().Answer(c.Values.Get("query").Str)), nil
}

func namedTool(c *call.Call) string { return strings.TrimSpace(c.Values.Get("name").Str) }

// describe shows the tool as it is served, without the arguments that the bridge supplies.
func (m Mode) describe(_ context.Context, c *call.Call) (*call.Answer, error) {
	t, err := m.Toolset.Lookup(namedTool(c))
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

// relay turns the call into one of the tool that it names, and enters it again.
func (m Mode) relay(ctx context.Context, c *call.Call) (*call.Answer, error) {
	arguments, err := relayedArguments(c.Values)
	if err != nil {
		return nil, err
	}
	name := namedTool(c)
	if name != m.Reader {
		target, err := m.Toolset.Lookup(name)
		if err != nil {
			return nil, err
		}
		if c.Name == "call_read" && !target.ReadOnly {
			return nil, call.Invalid.Errorf("%s is not read-only, so nothing was sent; use call_write", name)
		}
		c.Tool = target
	}
	c.Name, c.Arguments = name, arguments
	return m.Enter(ctx, c)
}

// relayedArguments also takes those that stand beside the name, where models often put them.
func relayedArguments(values request.Values) (json.RawMessage, error) {
	arguments := tree.Raw(cmp.Or(values.Get("arguments").Raw, "{}"))
	for _, v := range values {
		if v.In != catalog.BodyField {
			continue
		}
		if arguments.Get(v.Name) != nil {
			return nil, call.Invalid.Errorf("%.80q is given twice, beside the name and in arguments; nothing was sent", v.Name)
		}
		arguments.Set(v.Name, tree.Raw(v.JSON.Raw))
	}
	return json.RawMessage(arguments.String()), nil
}
