package bridge

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// The arguments that the bridge adds to every read. The server's instructions
// explain them once, instead of every tool.
const (
	fieldsName = "_fields"
	offsetName = "_offset"
)

var shapingSchemas = [][2]string{{fieldsName, `{"type":"string"}`}, {offsetName, `{"type":"integer","minimum":0}`}}

// Claude Code moves a result to a file past the first size, unless the tool
// allows more, up to the second.
const (
	clientInlineChars    = 50_000
	clientMaxInlineChars = 500_000
)

func (t *tool) prepare() prepared {
	detail, o := t.Detail(), t.set.options
	for _, warning := range detail.Warnings {
		o.Logger.Warn(warning)
	}
	var dropped, added []string
	args := slices.DeleteFunc(slices.Clone(detail.Args), func(arg catalog.Arg) bool {
		supplied := t.set.api.Supplies(arg, detail.Security) || arg.In == catalog.Header &&
			slices.ContainsFunc(slices.Collect(maps.Values(o.ForwardHeaders)), func(name string) bool { return strings.EqualFold(name, arg.Wire) })
		if supplied {
			dropped = append(dropped, arg.Name)
		}
		return supplied
	})
	for _, shaping := range shapingSchemas {
		// An API's own parameter of that name comes first.
		if t.shapes() && !slices.ContainsFunc(args, func(arg catalog.Arg) bool { return arg.Name == shaping[0] }) {
			args, added = append(args, catalog.Arg{Name: shaping[0]}), append(added, `"`+shaping[0]+`":`+shaping[1])
		}
	}
	input := editSchema(detail.Input, dropped, added)
	definition := &mcp.Tool{
		Name: t.Name, Description: detail.Description, InputSchema: input,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.ReadOnly, DestructiveHint: new(t.Destructive), IdempotentHint: t.Idempotent},
	}
	if detail.Fields != "" && t.ReadOnly {
		definition.Description += ` Shows ` + detail.Fields + `; _fields "*" shows all.`
	}
	if o.Structured {
		definition.OutputSchema = looseSchema(t.Shapes().Output)
	}
	if o.Limits.MaxChars > clientInlineChars {
		definition.Meta = mcp.Meta{"anthropic/maxResultSizeChars": min(o.Limits.MaxChars, clientMaxInlineChars)}
	}
	return prepared{definition, sync.OnceValue(func() *request.Checker { return request.NewChecker(args, detail.Body, input) })}
}

// shapes reports whether the tool takes _fields and _offset.
func (t *tool) shapes() bool {
	return t.ReadOnly && t.Method != http.MethodHead && t.set.tools[t.Name] == t
}

// editSchema removes properties by name, and adds others as JSON members.
func editSchema(schema json.RawMessage, dropped, added []string) json.RawMessage {
	if dropped == nil && added == nil {
		return schema
	}
	var members []string
	for key, value := range gjson.ParseBytes(schema).ForEach {
		var kept []string
		switch key.Str {
		case "properties":
			for name, property := range value.ForEach {
				if !slices.Contains(dropped, name.Str) {
					kept = append(kept, name.Raw+":"+property.Raw)
				}
			}
			value.Raw = "{" + strings.Join(append(kept, added...), ",") + "}"
		case "required":
			for _, name := range value.Array() {
				if !slices.Contains(dropped, name.Str) {
					kept = append(kept, name.Raw)
				}
			}
			value.Raw = "[" + strings.Join(kept, ",") + "]"
		}
		members = append(members, key.Raw+":"+value.Raw)
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}

// looseSchema names an answer's top fields and constrains none of them, so
// that no answer can fail it.
func looseSchema(output json.RawMessage) json.RawMessage {
	var properties []string
	for name, property := range gjson.GetBytes(output, "properties").ForEach {
		if description := property.Get("description"); description.Exists() && len(description.Raw) < 200 {
			properties = append(properties, name.Raw+`:{"description":`+description.Raw+"}")
		} else {
			properties = append(properties, name.Raw+":{}")
		}
	}
	return json.RawMessage(`{"type":"object","properties":{` + strings.Join(properties, ",") + "}}")
}
