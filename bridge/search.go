package bridge

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/search"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// The four tools of search mode.
const (
	searchToolsName  = "search_tools"
	describeToolName = "describe_tool"
	callReadName     = "call_read"
	callWriteName    = "call_write"
)

func (s *toolset) newSearchTools() map[string]*tool {
	const named, calling = `,"required":["name"]`, `{"name":{"type":"string"},"arguments":{"type":"object"}}`
	tools := map[string]*tool{}
	add := func(name, description, properties, required string) *catalog.Tool {
		detail := &catalog.Detail{Description: description, Input: json.RawMessage(`{"type":"object","properties":` + properties + required + "}")}
		for key := range gjson.Parse(properties).ForEach {
			detail.Args = append(detail.Args, catalog.Arg{Name: key.Str, In: catalog.Query, Required: key.Str == "name"})
		}
		if properties == calling {
			// Models often put a tool's arguments beside its name.
			detail.Body = &catalog.Body{Open: true}
		}
		t := &catalog.Tool{Name: name, ReadOnly: true, Idempotent: true, Detail: catalog.Ready(detail), Shapes: catalog.Ready(&catalog.Shapes{})}
		tools[name] = &tool{Tool: t, set: s}
		return t
	}
	add(searchToolsName, fmt.Sprintf("Find the right one of the %d tools of %.60s by saying what you want to do. With no query, lists the topics.", len(s.served), s.title()),
		`{"query":{"type":"string"}}`, "")
	add(describeToolName, "Show a tool's arguments and the fields of its response. part opens a deep one, such as input.rules or response.items.",
		`{"name":{"type":"string"},"part":{"type":"string"}}`, named)
	add(callReadName, "Call a read-only tool that search_tools found. arguments may add _fields (dotted paths to keep) and _offset.", calling, named)
	if slices.ContainsFunc(s.served, func(t *catalog.Tool) bool { return !t.ReadOnly }) {
		t := add(callWriteName, "Call a tool that changes something.", calling, named)
		t.ReadOnly, t.Idempotent, t.Destructive = false, false, true
	}
	return tools
}

func (c *call) searchTool(ctx context.Context, t *tool, arguments json.RawMessage) Result {
	values, err := t.prepared().checker().Check(arguments)
	if err != nil {
		return c.fail(err)
	}
	if t.Name == searchToolsName {
		return Result{Text: c.set.index().Answer(values.Get("query").Str)}
	}
	target, err := c.set.find(strings.TrimSpace(values.Get("name").Str))
	switch {
	case err != nil:
		return c.fail(err)
	case t.Name == describeToolName:
		return c.describe(target, values.Get("part").Str)
	case t.Name == callReadName && !target.ReadOnly:
		return c.fail(fmt.Errorf("%s is not read-only, so nothing was sent; use %s", target.Name, callWriteName))
	}
	inner := slices.DeleteFunc(slices.Clone(values), func(v request.Value) bool { return v.In != catalog.BodyField })
	for key, value := range values.Get("arguments").ForEach {
		inner = append(inner, request.Value{Arg: &catalog.Arg{Name: key.Str}, JSON: value})
	}
	return c.tool(ctx, target.Name, json.RawMessage(inner.Object()))
}

// describe shows the tool as it is served, without the arguments that the
// bridge supplies.
func (c *call) describe(t *tool, part string) Result {
	shown, detail := *t.Tool, *t.Detail()
	detail.Description = t.prepared().definition.Description
	detail.Input = editSchema(t.prepared().definition.InputSchema.(json.RawMessage), []string{fieldsName, offsetName}, nil)
	shown.Detail = catalog.Ready(&detail)
	text, err := search.Describe(&shown, part)
	if err != nil {
		return c.fail(err)
	}
	return Result{Text: text}
}
