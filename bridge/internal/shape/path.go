package shape

import (
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// parseFields returns nil if fields asks for everything.
func parseFields(fields string) []tree.Path {
	paths := tree.ParsePaths(fields)
	for _, p := range paths {
		if len(p) == 1 && p[0].Kind == tree.AnyKey {
			return nil
		}
	}
	return paths
}

// spell writes the _fields that selects each of paths inside the value at base.
func spell(base tree.Path, paths []tree.Path) string {
	names := make([]string, len(paths))
	for i, p := range paths {
		names[i] = slices.Concat(base, p).String()
	}
	return strings.Join(names, ",")
}

// below returns what paths select inside the value at this place. One empty
// path stands for all of it.
func below(paths []tree.Path, at tree.Path) []tree.Path {
	for _, s := range at {
		var inside []tree.Path
		for _, p := range paths {
			if rest, ok := p.After(s); ok {
				inside = append(inside, rest)
			}
		}
		paths = inside
		if len(paths) == 0 || slices.ContainsFunc(paths, func(p tree.Path) bool { return len(p) == 0 }) {
			return []tree.Path{nil}
		}
	}
	return paths
}
