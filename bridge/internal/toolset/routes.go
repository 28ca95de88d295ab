package toolset

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A routeTable holds every route that the API is known to have, by method.
type routeTable map[string][]*route

type route struct {
	path string
	// tool is nil for a route that was removed from the document.
	tool *catalog.Tool
	// start and end are the text around the variables, in lower case. They spare
	// most routes the cost of their shape.
	start, end string
	shape      func() shape
}

// A shape is what it takes to hold a path against a route.
type shape struct {
	matcher *regexp.Regexp
	// spanning holds the pattern of each variable that spans segments, by its
	// position. The pattern may be nil.
	spanning map[int]*jsonschema.Pattern
}

func newRoute(template string, tool *catalog.Tool) *route {
	path, _ := catalog.SplitPath(template)
	start, _, _ := strings.Cut(path, "{")
	end := path[strings.LastIndexByte(path, '}')+1:]
	r := &route{path: path, tool: tool, start: strings.ToLower(plainPath(start))}
	r.end = strings.ToLower(strings.TrimPrefix(plainPath(end), "/"))
	r.shape = sync.OnceValue(r.newShape)
	return r
}

func (s *Toolset) newRouteTable() routeTable {
	table := routeTable{}
	for _, t := range s.Catalog.Tools {
		if t.Method != "" && t.AliasOf == "" {
			table[t.Method] = append(table[t.Method], newRoute(t.Path, t))
		}
	}
	for _, removed := range s.Catalog.Removed {
		method, template, _ := strings.Cut(removed, " ")
		table[method] = append(table[method], newRoute(template, nil))
	}
	return table
}

// plainPath is a path as lenient routers read it: unescaped, and without empty segments.
func plainPath(escaped string) string {
	var b strings.Builder
	for segment := range strings.FieldsFuncSeq(escaped, func(r rune) bool { return r == '/' }) {
		plain, err := url.PathUnescape(segment)
		if err != nil {
			plain = segment
		}
		b.WriteString("/" + strings.ToValidUTF8(strings.ReplaceAll(plain, "/", "%2F"), "?"))
	}
	return b.String()
}

func (r *route) newShape() shape {
	const hole = "\x00"
	outline := plainPath(catalog.Expand(r.path, func(string) string { return hole }))
	expression := regexp.QuoteMeta(outline)
	spanning := map[int]*jsonschema.Pattern{}
	for i, variable := range catalog.Variables(r.path) {
		pattern, spans := r.spans(variable)
		group := `([^/]+)`
		if spans {
			spanning[i], group = pattern, `(.+)`
		}
		expression = strings.Replace(expression, hole, group, 1)
	}
	return shape{matcher: regexp.MustCompile("(?is)^" + expression + "$"), spanning: spanning}
}

// spans reports whether a variable takes slashes, and returns its pattern if it has one.
func (r *route) spans(variable string) (*jsonschema.Pattern, bool) {
	if r.tool == nil {
		return nil, strings.ContainsAny(variable, "+*")
	}
	detail := r.tool.Detail()
	for _, arg := range detail.Args {
		if arg.In != catalog.Path || arg.Wire != variable || !arg.Slashes {
			continue
		}
		source := tree.Raw(string(detail.Input)).Get("properties", arg.Name)
		return jsonschema.Parse(source.JSON()).Pattern, true
	}
	return nil, false
}

func (r *route) matches(path string) bool {
	shape := r.shape()
	groups := shape.matcher.FindStringSubmatch(path)
	if groups == nil {
		return false
	}
	for i, pattern := range shape.spanning {
		if pattern != nil && !pattern.Allows(groups[i+1]) {
			return false
		}
	}
	return true
}

// weight says how narrow a route is: by its literal text, and then by its patterns.
func (r *route) weight(countPatterns bool) int {
	weight := 2 * len(catalog.Expand(r.path, func(string) string { return "" }))
	for _, pattern := range r.shape().spanning {
		if pattern != nil && countPatterns {
			return weight + 1
		}
	}
	return weight
}

// takesOver reports whether a path that fits both routes could be served by the other.
func (r *route) takesOver(own *route, isWaived bool) bool {
	if len(r.start) != len(own.start) { // Routers prefer the longer literal start.
		return len(r.start) > len(own.start)
	}
	spans, ownSpans := len(r.shape().spanning) > 0, len(own.shape().spanning) > 0
	if spans != ownSpans {
		return ownSpans
	}
	return r.weight(true) > own.weight(!isWaived) || isWaived && r.weight(true) == own.weight(false)
}

// checkRoute refuses path values that would make a request another operation's,
// and so pass by its filter, guards and approval.
func (s *Toolset) checkRoute(c *call.Call) error {
	name, isWaived := strayingValue(c)
	if name == "" {
		return nil
	}
	path := plainPath(request.ExpandPath(c.Tool.Path, c.Values))
	lower := strings.ToLower(path)
	isLeftOut := !c.Values.Get(name).Exists()
	own := newRoute(c.Tool.Path, c.Tool)
	for _, other := range s.routes()[c.Tool.Method] {
		if other.path == own.path || !strings.HasPrefix(lower, other.start) || !strings.HasSuffix(lower, other.end) || !other.matches(path) {
			continue
		}
		isServed := other.tool != nil && s.Serves(other.tool.Name)
		switch {
		case isLeftOut && isServed && !hasRules(other.tool), !isLeftOut && !other.takesOver(own, isWaived):
		case isServed:
			return call.Invalid.Errorf("nothing was sent: %s would make this a call of %s", name, other.tool.Name)
		default:
			return call.Invalid.Errorf("nothing was sent: %s would lead to another route of the API, which is not served here", name)
		}
	}
	return nil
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
