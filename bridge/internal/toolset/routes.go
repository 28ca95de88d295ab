package toolset

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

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
	// outline is the plain path with a hole for each variable, and literals the
	// text around the holes, in lower case.
	outline  string
	literals []string
	shape    func() shape
}

// A shape is what it takes to hold a path against a route.
type shape struct {
	matcher *regexp.Regexp
	// spanning holds the pattern of each variable that spans segments, by its
	// position. The pattern may be nil.
	spanning map[int]*jsonschema.Pattern
}

const hole = "\x00"

func newRoute(template string, tool *catalog.Tool) *route {
	path, _ := catalog.SplitPath(template)
	outline := plainPath(catalog.Expand(path, func(string) string { return hole }))
	r := &route{path: path, tool: tool, outline: outline, literals: strings.Split(strings.ToLower(outline), hole)}
	r.shape = sync.OnceValue(r.newShape)
	return r
}

func (s *Toolset) newRouteTable() routeTable {
	table := routeTable{}
	for _, t := range s.Catalog.Tools {
		if t.Method != "" && t.AliasOf == "" {
			table[t.Method] = append(table[t.Method], newRoute(s.fullPath(t.Path), t))
		}
	}
	for _, removed := range s.Catalog.Removed {
		method, template, _ := strings.Cut(removed, " ")
		table[method] = append(table[method], newRoute(s.fullPath(template), nil))
	}
	return table
}

// fullPath puts the base path first in a joined catalog, whose routes may lie beside it.
func (s *Toolset) fullPath(path string) string {
	if s.Catalog.Joined == nil {
		return path
	}
	base := catalog.Expand(catalog.BasePath(s.Catalog.Server), func(name string) string { return name })
	return catalog.Below(base, "/"+strings.TrimPrefix(path, "/"))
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
	expression := regexp.QuoteMeta(r.outline)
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

// resembles spares nearly every route the cost of its shape.
func (r *route) resembles(lower string) bool {
	rest, ok := strings.CutPrefix(lower, r.literals[0])
	for i := 1; ok && i < len(r.literals); i++ {
		_, rest, ok = strings.Cut(rest, r.literals[i])
	}
	return ok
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
	start, ownStart := len(r.literals[0]), len(own.literals[0])
	if start != ownStart { // Routers prefer the longer literal start.
		return start > ownStart
	}
	spans, ownSpans := len(r.shape().spanning) > 0, len(own.shape().spanning) > 0
	if spans != ownSpans {
		return ownSpans
	}
	return r.weight(true) > own.weight(!isWaived) || isWaived && r.weight(true) == own.weight(false)
}
