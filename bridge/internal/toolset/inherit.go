package toolset

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// The requests that follow a job carry the header parameters of the call that
// started it, since those often name the tenant or the API's version.

// isInherited is false for a header that is about one request or its body.
func isInherited(name string) bool {
	name = strings.ToLower(name)
	for _, prefix := range []string{"content-", "if-", "range", "digest", "expect", "prefer"} {
		if strings.HasPrefix(name, prefix) {
			return false
		}
	}
	return !strings.Contains(name, "idempotency")
}

// withParentsHeaders adds the header parameters that both tools declare, so that
// a required one passes the check.
func withParentsHeaders(c *call.Call) json.RawMessage {
	arguments := tree.Raw(string(c.Arguments))
	for _, arg := range c.Tool.Detail().Args {
		if arg.In != catalog.Header || !isInherited(arg.Wire) && !arg.Required || arguments.Get(arg.Name) != nil {
			continue
		}
		for _, v := range c.Parent.Values {
			if v.In == catalog.Header && strings.EqualFold(v.Wire, arg.Wire) {
				arguments.Set(arg.Name, tree.Raw(v.JSON.Raw))
			}
		}
	}
	return json.RawMessage(arguments.String())
}

func inheritHeaders(r, parent *http.Request) {
	if !catalog.SameOrigin(r.URL, parent.URL) {
		return
	}
	for name, values := range parent.Header {
		if r.Header[name] == nil && isInherited(name) {
			r.Header[name] = values
		}
	}
}
