package relay

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/compound/script"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// offerScripts teaches scripts in as few words as models need.
func offerScripts(read, write *own.Spec) {
	const properties = `{"type":"object","properties":{"name":{"type":"string"},"arguments":{"type":"object"},"script":{"type":"string"}`
	read.Input = properties + `}}`
	read.Description += ` Or, to do a whole task in one call, pass only script: the body of an async JS function; return just what you need.` +
		` In it, await call(name, args) gives the whole parsed answer or throws (e.status), and for await (const x of items(name, args)) yields every item of every page.` +
		` Also toBase64, fromBase64, console.log; no fetch or import. Integers past 2^53 are BigInts.`
	write.Input = properties + `,"tools":{"type":"array","items":{"type":"string"}}}}`
	write.Description += ` Or pass script, as for call_read, and in tools the name of each write that it may call (up to 100 writes, never undone). A write refuses undefined values.`
}

func (r Relay) runScript(ctx context.Context, c *call.Call) (*call.Answer, error) {
	s := script.Script{Args: json.RawMessage("{}")}
	for _, v := range c.Values {
		switch {
		case v.Name == "name":
		case v.Name == "script":
			s.Source = v.JSON.Str
		case v.Name == "arguments":
			s.Args = json.RawMessage(v.JSON.Raw)
		case v.Name == "tools" && c.Name == writeName:
			s.Tools = tree.Raw(v.JSON.Raw).Strings()
		case v.Name == "tools":
			return nil, call.Invalid.Errorf("%s takes no tools, since it may call every read and no write; for a write use %s", readName, writeName)
		default:
			return nil, call.Invalid.Errorf("%.80s: unknown argument; give name and arguments, or a script", v.Name)
		}
	}
	if strings.TrimSpace(s.Source) == "" {
		return nil, call.Invalid.Errorf("give the name of a tool, or a script")
	}
	return r.Scripts.Run(ctx, c, s)
}
