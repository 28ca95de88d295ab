package toolset

import (
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// checkRoute refuses path values that would make a request another operation's,
// and so pass by its filter, guards and approval.
func (s *Toolset) checkRoute(c *call.Call) error {
	name, isWaived := strayingValue(c)
	// Even a plain value may spell a route that is not served, or an earlier document's.
	isPlain := name == ""
	hidesRoutes := len(s.Served) < len(s.Catalog.Tools) || len(s.Catalog.Removed) > 0
	if isPlain && (hidesRoutes || c.Tool.Rank > 0) {
		name = lastPathArgument(c.Tool)
	}
	if name == "" {
		return nil
	}
	path := plainPath(s.fullPath(request.ExpandPath(c.Tool.Path, c.Values)))
	lower := strings.ToLower(path)
	isLeftOut := !c.Values.Get(name).Exists()
	own := newRoute(s.fullPath(c.Tool.Path), c.Tool)
	for _, other := range s.routes()[c.Tool.Method] {
		if other.path == own.path || !other.resembles(lower) {
			continue
		}
		isServed := other.tool != nil && s.Serves(other.tool.Name)
		if isPlain && isServed && other.tool.Rank >= c.Tool.Rank || !other.matches(path) {
			continue
		}
		if !isLeftOut && !other.takesOver(own, isWaived) {
			continue
		}
		if !isServed {
			return call.Invalid.Errorf("nothing was sent: %s would lead to another route of the API, which is not served here", name)
		}
		// Leaving a segment out may reach a read that the caller could make anyway.
		if !isLeftOut || hasRules(other.tool) {
			return call.Invalid.Errorf("nothing was sent: %s would make this a call of %s", name, other.tool.Name)
		}
	}
	return nil
}

func lastPathArgument(t *catalog.Tool) string {
	for _, arg := range slices.Backward(t.Detail().Args) {
		if arg.In == catalog.Path {
			return arg.Name
		}
	}
	return ""
}

func hasRules(t *catalog.Tool) bool {
	return !t.ReadOnly || slices.ContainsFunc(t.Detail().Args, func(a catalog.Arg) bool { return a.Guard != nil })
}

// strayingValue names a path argument that could lead off the tool's route: one
// that spans segments, was not checked, or is left out.
func strayingValue(c *call.Call) (name string, isWaived bool) {
	for _, arg := range c.Tool.Detail().Args {
		if arg.In != catalog.Path {
			continue
		}
		i := slices.IndexFunc(c.Values, func(v request.Value) bool { return v.Name == arg.Name })
		if i >= 0 && c.Values[i].Waived {
			return arg.Name, true
		}
		if i < 0 || arg.Slashes && (c.Values[i].JSON.IsArray() || strings.Contains(c.Values[i].JSON.Str, "/")) {
			name = arg.Name
		}
	}
	return name, false
}
