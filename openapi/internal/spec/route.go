package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// routerVariable matches /:id, {id?} and {id:[0-9]{3}}, which generators copy
// from their web frameworks' routes.
var routerVariable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(/):(\w+)(?:\?$)?|\{(\w+)(?:\?|\s*:\s*((?:[^{}]|\{[^{}]*\})*))\}`)
})

// withTemplate writes an operation's path as OpenAPI does.
func (d *Document) withTemplate(op Operation, writtenMethod string) Operation {
	written := op.Path
	op.Path = d.template(op)
	op.Identity = op.String()
	if !isStandardMethod(writtenMethod) {
		op.Identity = writtenMethod + " " + op.Path
	}
	op.EndsInOptional = op.Path != written && strings.HasSuffix(strings.TrimSuffix(written, "}"), "?")
	if strings.Contains(op.Path, "*") || strings.Contains(op.Path, "{/") || strings.Contains(op.Path, "...}") {
		op.Path = d.spellCatchAll(op)
	}
	return op
}

var (
	// segmentExpansion matches RFC 6570's {/name} and {/name*}.
	segmentExpansion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/?\{/([\w-]+\*?)\}`) })
	// catchAll matches a last segment such as *rest, *, {rest...}, or {rest}* from :rest*.
	catchAll = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/(?:\*(\w*)|\{(\w+)(?:\.\.\.\}|\}\*))$`) })
)

// spellCatchAll writes a variable that spans segments as {name+}.
func (d *Document) spellCatchAll(op Operation) string {
	path := segmentExpansion().ReplaceAllString(op.Path, "/{$1}")
	match := catchAll().FindStringSubmatch(path)
	if match == nil {
		return path
	}
	start := strings.TrimSuffix(path, match[0])
	name := cmp.Or(match[1], match[2])
	switch {
	case name != "":
		return start + "/{" + name + "+}"
	case d.declares(op, "*"):
		return start + "/{*}"
	}
	return path
}

func (d *Document) declares(op Operation, variable string) bool {
	parameters, _ := d.Parameters(op)
	return slices.ContainsFunc(parameters, func(p *tree.Node) bool { return p.Get("in").Str() == "path" && p.Get("name").Str() == variable })
}

// template writes a router's variables as OpenAPI does, if the operation declares them.
func (d *Document) template(op Operation) string {
	if !strings.ContainsAny(op.Path, ":?") || !routerVariable().MatchString(op.Path) {
		return op.Path
	}
	return routerVariable().ReplaceAllStringFunc(op.Path, func(variable string) string {
		match := routerVariable().FindStringSubmatch(variable)
		slash, name, pattern := match[1], cmp.Or(match[2], match[3]), match[4]
		if !d.declares(op, name) {
			return variable
		}
		if pattern == ".+" || pattern == ".*" || pattern == "path" {
			name += "+"
		}
		return slash + "{" + name + "}"
	})
}

// removedRoutes is the root key that lists the routes which the API has and the
// document no longer does.
const removedRoutes = "x-removed-routes"

// RemovedRoutes returns those that KeepRemoved has recorded, as "GET /pets/{id}".
func (d *Document) RemovedRoutes() []string { return d.Root.Get(removedRoutes).Strings() }

// KeepRemoved returns the routes of the earlier operations that are gone. It records
// those to which a value in a remaining path could lead.
func (d *Document) KeepRemoved(earlier []Operation) (gone []string) {
	remaining, _ := d.Operations()
	isLeft := make(map[string]bool, len(remaining))
	var starts []string
	for _, op := range remaining {
		route := op.String()
		isLeft[route] = true
		if start, _, hasVariable := strings.Cut(route, "{"); hasVariable {
			starts = append(starts, start)
		}
	}
	slices.Sort(starts)
	removed := cmp.Or(d.Root.Get(removedRoutes), tree.NewArray())
	for _, op := range earlier {
		route := op.String()
		if isLeft[route] {
			continue
		}
		gone = append(gone, route)
		if leadsTo(route, starts) {
			removed.Append(tree.Text(route))
			d.Root.Set(removedRoutes, removed)
		}
	}
	return gone
}

// leadsTo reports whether one of the sorted starts, each a route up to its first
// variable, begins with this route's own start or is a beginning of it.
func leadsTo(route string, starts []string) bool {
	own, _, _ := strings.Cut(route, "{")
	next, _ := slices.BinarySearch(starts, own)
	if next < len(starts) && strings.HasPrefix(starts[next], own) {
		return true
	}
	for end := range len(own) {
		if _, found := slices.BinarySearch(starts, own[:end]); found {
			return true
		}
	}
	return false
}
