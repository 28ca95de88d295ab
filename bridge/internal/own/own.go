// Package own serves the tools that belong to the bridge and not to an API.
package own

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Tool is a handler with its definition.
type Tool struct {
	Definition *mcp.Tool
	handle     call.Handler
	checker    func() *request.Checker
}

// A Spec describes a tool.
type Spec struct {
	Name, Description string
	// Input is the JSON Schema of the arguments.
	Input string
	// Open lets other arguments through, as body fields.
	Open   bool
	Writes bool
	// Handle is given a call whose Values and View are set.
	Handle call.Handler
}

// New returns the tool that a Spec describes.
func New(spec Spec) *Tool {
	return &Tool{
		Definition: &mcp.Tool{
			Name:        spec.Name,
			Description: spec.Description,
			InputSchema: json.RawMessage(spec.Input),
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !spec.Writes, DestructiveHint: new(spec.Writes), IdempotentHint: !spec.Writes},
		},
		handle:  spec.Handle,
		checker: sync.OnceValue(spec.newChecker),
	}
}

func (spec Spec) newChecker() *request.Checker {
	schema := tree.Raw(spec.Input)
	rules := request.Rules{Input: []byte(spec.Input), Body: &catalog.Body{Open: spec.Open}}
	for _, property := range schema.Get("properties").Members() {
		required := slices.Contains(schema.Get("required").Strings(), property.Key)
		rules.Args = append(rules.Args, catalog.Arg{Name: property.Key, Required: required})
	}
	return request.NewChecker(rules)
}

// Tools are in the order in which they are listed.
type Tools []*Tool

// Get returns the tool with this name, or nil.
func (tools Tools) Get(name string) *Tool {
	for _, t := range tools {
		if t.Definition.Name == name {
			return t
		}
	}
	return nil
}

// Route is the stage that answers for these tools, and passes on all other calls.
func (tools Tools) Route(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	t := tools.Get(c.Name)
	if t == nil || c.Tool != nil || c.Role != call.Asked {
		return next(ctx, c)
	}
	values, err := t.checker().Check(c.Arguments)
	if err != nil {
		return nil, call.Invalid.Wrap(err)
	}
	c.Values, c.View = values, toolset.ViewOf(values)
	return t.handle(ctx, c)
}
