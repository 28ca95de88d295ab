// Package relay has call_read and call_write, which call another tool by its name
// or run a script. They are two, so that a client's "always allow" on the first
// never covers a write.
package relay

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/compound/script"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const (
	readName  = "call_read"
	writeName = "call_write"
)

// A Relay serves one toolset.
type Relay struct {
	Toolset *toolset.Toolset
	// Enter is the pipeline's door.
	Enter call.Handler
	// Reader is the tool that reads held answers. Models call it as they do any other.
	Reader string
	// Scripts is nil if they are off.
	Scripts *script.Runner
}

// Tools returns call_read and, if there is anything for it to call, call_write.
func (r Relay) Tools() own.Tools {
	const byName = `{"type":"object","properties":{"name":{"type":"string"},"arguments":{"type":"object"}},"required":["name"]}`
	read := own.Spec{
		Name:        readName,
		Description: "Call a read-only tool by name; arguments may add _fields and _offset.",
		Input:       byName,
		Open:        true,
		Handle:      r.handle,
	}
	write := own.Spec{
		Name:        writeName,
		Description: "Call a tool that changes something.",
		Input:       byName,
		Open:        true,
		Writes:      true,
		Handle:      r.handle,
	}
	if r.Scripts != nil {
		offerScripts(&read, &write)
	}
	if !r.Toolset.HasWrites() {
		return own.Tools{own.New(read)}
	}
	return own.Tools{own.New(read), own.New(write)}
}

func (r Relay) handle(ctx context.Context, c *call.Call) (*call.Answer, error) {
	name := strings.TrimSpace(c.Values.Get("name").Str)
	if name == "" && r.Scripts != nil {
		return r.runScript(ctx, c)
	}
	return r.enterAs(ctx, c, name)
}

// enterAs turns the call into one of the tool that it names, and enters it again.
func (r Relay) enterAs(ctx context.Context, c *call.Call, name string) (*call.Answer, error) {
	arguments, err := relayedArguments(c.Values)
	if err != nil {
		return nil, err
	}
	if name != r.Reader {
		target, err := r.Toolset.Lookup(name)
		if err != nil {
			return nil, err
		}
		if c.Name == readName && !target.ReadOnly {
			return nil, call.Invalid.Errorf("%s is not read-only, so nothing was sent; use %s", name, writeName)
		}
		c.Tool = target
	}
	c.Name, c.Arguments = name, arguments
	return r.Enter(ctx, c)
}

// relayedArguments also takes those that stand beside the name, where models often put them.
func relayedArguments(values request.Values) (json.RawMessage, error) {
	arguments := tree.Raw(cmp.Or(values.Get("arguments").Raw, "{}"))
	for _, v := range values {
		if v.Name == "name" || v.Name == "arguments" {
			continue
		}
		if arguments.Get(v.Name) != nil {
			return nil, call.Invalid.Errorf("%.80q is given twice, beside the name and in arguments; nothing was sent", v.Name)
		}
		arguments.Set(v.Name, tree.Raw(v.JSON.Raw))
	}
	return json.RawMessage(arguments.String()), nil
}
