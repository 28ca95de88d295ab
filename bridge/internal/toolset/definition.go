package toolset

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// The server's instructions explain the bridge's own arguments once, so their
// schemas have no description.
const (
	FieldsSchema = `{"type":"string"}`
	OffsetSchema = `{"type":"integer","minimum":0}`
)

// Claude Code moves a result to a file past the first size, unless the tool
// allows more, up to the second.
const (
	clientInlineChars    = 50_000
	clientMaxInlineChars = 500_000
)

// prepared is what a tool builds on first use.
type prepared struct {
	definition *mcp.Tool
	// input is the schema of the API's arguments alone.
	input   json.RawMessage
	checker func() *request.Checker
}

// Definition returns a tool as MCP lists it.
func (s *Toolset) Definition(t *catalog.Tool) *mcp.Tool { return s.prepared(t).definition }

// Input returns the schema of a tool's arguments, without those that the bridge
// supplies and without its own.
func (s *Toolset) Input(t *catalog.Tool) json.RawMessage { return s.prepared(t).input }

func (s *Toolset) prepared(t *catalog.Tool) *prepared {
	entry := s.tools[t.Name]
	entry.once.Do(func() { entry.prepared = entry.owner.prepare(t) })
	return &entry.prepared
}

func (s *Toolset) prepare(t *catalog.Tool) prepared {
	detail := t.Detail()
	for _, warning := range detail.Warnings {
		s.Logger.Warn(warning)
	}
	schema := tree.Raw(string(detail.Input))
	var args []catalog.Arg
	var supplied []string
	for _, arg := range detail.Args {
		if s.supplies(arg, detail) {
			supplied = append(supplied, arg.Name, arg.Wire)
			schema.Get("properties").Remove(arg.Name)
			schema.Get("required").Delete(func(name tree.Member) bool { return name.Value.Str() == arg.Name })
		} else {
			args = append(args, arg)
		}
	}
	input := json.RawMessage(schema.String())
	for _, own := range viewArguments(t) {
		// An API's own parameter of that name comes first.
		if !hasArgument(args, own.Key) {
			args = append(args, catalog.Arg{Name: own.Key})
			schema.Ensure("properties").Set(own.Key, own.Value)
		}
	}
	rules := request.Rules{Args: args, Body: detail.Body, Input: []byte(schema.String()), Write: !t.ReadOnly, Method: t.Method, Waivable: detail.Waivable}
	if detail.Body != nil && t.Shapes != nil {
		rules.DeepInput = func() []byte { return t.Shapes().Input }
	}
	// A write takes _fields too, but listing that would cost more than it saves.
	listed := input
	if t.ReadOnly {
		listed = rules.Input
	}
	newChecker := func() *request.Checker {
		rules.Reserved = append(s.reservedNames(t), supplied...)
		return request.NewChecker(rules)
	}
	return prepared{
		definition: s.define(t, withContentTypes(listed, detail)),
		input:      input,
		checker:    sync.OnceValue(newChecker),
	}
}

// reservedNames lists what credentials fill, and what the address puts in the query.
func (s *Toolset) reservedNames(t *catalog.Tool) []string {
	var names []string
	for _, scheme := range s.Catalog.Schemes {
		names = append(names, scheme.Key)
	}
	_, fixed := catalog.SplitPath(t.Path)
	server, err := s.API.Server(t.Detail().Server)
	if err == nil {
		fixed += "&" + server.RawQuery
	}
	query, _ := url.ParseQuery(fixed) // The pairs that can be read are enough.
	return slices.AppendSeq(names, maps.Keys(query))
}

// supplies reports a parameter that a credential or a configured header fills.
func (s *Toolset) supplies(arg catalog.Arg, detail *catalog.Detail) bool {
	isForwarded := func(name string) bool { return strings.EqualFold(name, arg.Wire) }
	return s.API.Supplies(arg, detail.Security) || arg.In == catalog.Header && slices.ContainsFunc(s.Forwarded, isForwarded)
}

func viewArguments(t *catalog.Tool) []tree.Member {
	fields := tree.Member{Key: call.FieldsArgument, Value: tree.Raw(FieldsSchema)}
	offset := tree.Member{Key: call.OffsetArgument, Value: tree.Raw(OffsetSchema)}
	switch {
	case t.Method == http.MethodHead:
		return nil
	case t.ReadOnly:
		return []tree.Member{fields, offset}
	}
	return []tree.Member{fields}
}

func hasArgument(args []catalog.Arg, name string) bool {
	return slices.ContainsFunc(args, func(arg catalog.Arg) bool { return arg.Name == name })
}

func (s *Toolset) define(t *catalog.Tool, input json.RawMessage) *mcp.Tool {
	detail := t.Detail()
	definition := &mcp.Tool{
		Name:        t.Name,
		Description: detail.Description,
		InputSchema: input,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.ReadOnly, DestructiveHint: new(t.Destructive), IdempotentHint: t.Idempotent},
	}
	s.DescribeResults(definition)
	if s.Structured {
		definition.OutputSchema = looseSchema(t.Shapes().Output)
	}
	return definition
}

// DescribeResults adds to a definition what the settings say of every tool's results.
func (s *Toolset) DescribeResults(definition *mcp.Tool) {
	if s.Structured {
		definition.OutputSchema = looseSchema(nil)
	}
	if s.MaxChars > clientInlineChars {
		definition.Meta = mcp.Meta{"anthropic/maxResultSizeChars": min(s.MaxChars, clientMaxInlineChars)}
	}
}

// maxFieldDescription keeps an output schema small.
const maxFieldDescription = 200

// looseSchema names an answer's top fields and constrains none of them, so
// that no answer can fail it.
func looseSchema(output json.RawMessage) json.RawMessage {
	schema := tree.Raw(`{"type":"object"}`)
	properties := schema.Ensure("properties")
	for _, field := range tree.Read(string(output)).Get("properties").Members() {
		property := properties.Ensure(field.Key)
		if description := field.Value.Get("description"); len(description.String()) < maxFieldDescription {
			property.Set("description", description)
		}
	}
	return json.RawMessage(schema.String())
}

// Size is close to the length of a definition's JSON, without making it.
func Size(t *mcp.Tool) int {
	const punctuation = 130
	input, _ := t.InputSchema.(json.RawMessage)
	output, _ := t.OutputSchema.(json.RawMessage)
	return len(t.Name) + len(t.Description) + len(input) + len(output) + punctuation
}
