package join

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// bases holds the two spellings of the path that the joined tools stand below.
type bases struct {
	// declared is the first document's, and may be empty.
	declared string
	// actual is that of the address that requests go to.
	actual string
}

// chooseServer takes the first server that names a host.
func (j *joiner) chooseServer(baseURL string, catalogs []*catalog.Catalog) {
	first := catalogs[0]
	host := first
	i := slices.IndexFunc(catalogs, func(cat *catalog.Catalog) bool { return catalog.IsURL(cat.Server) })
	if i >= 0 && baseURL == "" {
		host = catalogs[i]
	}
	j.bases.declared = catalog.BasePath(first.Server)
	j.bases.actual = cmp.Or(j.bases.declared, catalog.BasePath(host.Server))
	if baseURL != "" {
		j.bases.actual = catalog.BasePath(baseURL)
	}
	j.joined.Server = host.Server
	base := cmp.Or(j.bases.declared, j.bases.actual)
	if base != catalog.BasePath(host.Server) {
		address, _, _ := strings.Cut(host.Server, "?")
		address = strings.TrimSuffix(strings.TrimRight(address, "/"), catalog.BasePath(host.Server))
		j.joined.Server = address + base
	}
	// The origin says who chose the server, and so whether it may have the credential.
	j.joined.Origin = cmp.Or(host.Origin, first.Origin)
}

// placement works out where a member's paths stand, whether it writes the base path
// in its server, in its paths or nowhere.
func (j *joiner) placement(m *member) func(string) string {
	own := catalog.BasePath(m.Server)
	if own == "" {
		repeated := j.repeatedBase(m)
		return func(path string) string { return relative(repeated, path) }
	}
	if own == j.bases.declared || strings.HasSuffix(j.bases.actual, own) {
		return func(path string) string { return path }
	}
	base := j.bases.declared
	if base == "" && isBelow(j.bases.actual, own) {
		base = j.bases.actual
	}
	return func(path string) string { return relative(base, own+rooted(path)) }
}

// repeatedBase returns the base path that a member writes into its paths, or "".
// It does so if half of them begin with it, or if that reading finds known routes.
func (j *joiner) repeatedBase(m *member) string {
	for _, base := range []string{j.bases.declared, j.bases.actual} {
		if base == "" {
			continue
		}
		if isMostlyBelow(base, m.Tools) || j.knownRoutes(m, base) > j.knownRoutes(m, "") {
			return base
		}
	}
	return ""
}

func isMostlyBelow(base string, tools []*catalog.Tool) bool {
	all, below := 0, 0
	for _, t := range tools {
		if t.Method == "" {
			continue
		}
		all++
		if isBelow(base, t.Path) {
			below++
		}
	}
	return below > 0 && 2*below >= all
}

func (j *joiner) knownRoutes(m *member, base string) int {
	count := 0
	for _, t := range m.Tools {
		_, isKnown := j.routes[routeKey(t.Method, relative(base, t.Path))]
		if isKnown {
			count++
		}
	}
	return count
}

func rooted(path string) string { return "/" + strings.TrimPrefix(path, "/") }

func isBelow(base, path string) bool {
	plain, _ := catalog.SplitPath(path)
	return strings.HasPrefix(plain+"/", base+"/")
}

// relative is the reverse of catalog.Below. The base itself is reached from above,
// since an empty path would gain a slash.
func relative(base, path string) string {
	if base == "" {
		return path
	}
	path = rooted(path)
	up := ""
	for !strings.HasPrefix(path, base+"/") {
		base = base[:strings.LastIndexByte(base, '/')]
		up += "/.."
	}
	return up + strings.TrimPrefix(path, base)
}

// routeKey is the same for paths that a server takes for one, whatever their
// variables are called and whether or not they end in a slash.
func routeKey(method, template string) string {
	path, query := catalog.SplitPath(template)
	outline := catalog.Expand(strings.TrimRight(path, "/")+"?"+query, func(string) string { return "{}" })
	return strings.ToUpper(method) + " " + outline
}
