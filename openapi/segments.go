package openapi

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func (a *argument) readPathRules(node *tree.Node) {
	a.optional = node.Get("required") != nil && !a.Required
	a.Required = true
	isMarked := node.Get("x-multi-segment").True() || node.Get("x-ms-skip-url-encoding").True() || node.Get("allowReserved").True()
	a.Slashes = isMarked || a.schema.Format == "path" || isResourceName(a.schema.Keyword("pattern").Str())
}

// collections matches the start of a resource name's pattern, as in shelves/… or (users|groups)/….
var collections = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\^?(?:\(\?:|\()*[\w|-]+\)?/(?:.*\[\^/\]|.*/[\w-]+/)`)
})

// isResourceName reports a pattern that spells a path out segment by segment. In
// an ARN or in .*, a slash is part of one name, and servers want it escaped.
func isResourceName(pattern string) bool {
	return strings.Contains(pattern, "/") && collections().MatchString(strings.ReplaceAll(pattern, `\/`, "/"))
}

// freeLastSegment lets a read leave out a last segment that the document calls
// optional. A write would then reach the whole collection.
func (in *input) freeLastSegment(op spec.Operation) {
	path, _ := catalog.SplitPath(op.Path)
	for i := range in.arguments {
		a := &in.arguments[i]
		isLast := a.In == catalog.Path && strings.HasSuffix(strings.TrimSuffix(path, "/"), "/{"+a.Wire+"}")
		if isLast && (a.optional || op.EndsInOptional) {
			a.Required = false
		}
	}
}

// matchPath makes the path parameters agree with the path's variables, which
// are what the request cannot do without.
func (in *input) matchPath(template string) {
	path, query := catalog.SplitPath(template)
	variables := catalog.Variables(path)
	for _, variable := range variables {
		// {+name}, {name+}, {*name} and {name=things/*} all span segments.
		name, pattern, _ := strings.Cut(strings.Trim(variable, "+*"), "=")
		in.adoptStar(variable, name, variables)
		a := in.find(catalog.Path, variable, name, true)
		// As in RFC 6570, a list's items are then segments.
		a.Explode = a.Explode || strings.HasSuffix(variable, "*")
		a.Wire, a.Slashes = variable, a.Slashes || strings.Trim(variable, "+*") != variable || strings.Contains(pattern, "/")
	}
	for pair := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(pair, "="); strings.HasPrefix(value, "{") {
			name := strings.Trim(value, "{}")
			a := in.find(catalog.Query, key, name, !slices.Contains(variables, name))
			a.In, a.Wire, a.Style = catalog.Query, key, "form"
		}
	}
	in.arguments = slices.DeleteFunc(in.arguments, func(a argument) bool {
		unused := a.In == catalog.Path && !slices.Contains(variables, a.Wire)
		if unused {
			in.problems = append(in.problems, fmt.Errorf("the path parameter %q is left out: the path has no place for it", a.Wire))
		}
		return unused
	})
}

// adoptStar gives the last variable the parameter that is named "*", as routers
// name a catch-all, unless it has one of its own.
func (in *input) adoptStar(variable, name string, variables []string) {
	isNamed := func(wire string) func(argument) bool {
		return func(a argument) bool { return a.In == catalog.Path && a.Wire == wire }
	}
	star := slices.IndexFunc(in.arguments, isNamed("*"))
	if star < 0 || name == "" || variable != variables[len(variables)-1] || slices.Contains(variables, "*") {
		return
	}
	if !slices.ContainsFunc(in.arguments, isNamed(name)) {
		a := &in.arguments[star]
		a.Name, a.Wire, a.Slashes = cleanName(name), variable, true
	}
}

// find returns the parameter behind a variable, adding one if none is declared.
// A path parameter of that name will do if orPath is set.
func (in *input) find(place catalog.Place, wire, name string, orPath bool) *argument {
	i := slices.IndexFunc(in.arguments, func(a argument) bool {
		return a.In == place && a.Wire == wire || (a.In == place || orPath && a.In == catalog.Path) && a.Wire == name
	})
	if i < 0 {
		i = len(in.arguments)
		arg := catalog.Arg{Name: cleanName(name), Wire: wire, In: place, Required: true, Encoding: catalog.Encoding{Style: "simple"}}
		in.arguments = append(in.arguments, argument{Arg: arg, schema: &schema.Schema{Types: []string{"string"}}})
	}
	return &in.arguments[i]
}
