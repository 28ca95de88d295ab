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

// template writes such variables as OpenAPI does, if the operation declares them.
func (d *Document) template(op Operation) string {
	if !strings.ContainsAny(op.Path, ":?") || !routerVariable().MatchString(op.Path) {
		return op.Path
	}
	parameters, _ := d.Parameters(op)
	return routerVariable().ReplaceAllStringFunc(op.Path, func(variable string) string {
		match := routerVariable().FindStringSubmatch(variable)
		slash, name, pattern := match[1], cmp.Or(match[2], match[3]), match[4]
		if !slices.ContainsFunc(parameters, func(p *tree.Node) bool { return p.Get("in").Str() == "path" && p.Get("name").Str() == name }) {
			return variable
		}
		if pattern == ".+" || pattern == ".*" || pattern == "path" {
			name += "+"
		}
		return slash + "{" + name + "}"
	})
}
