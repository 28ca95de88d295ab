package catalog

import "strings"

// BasePath returns the path of a server's address, with no slash at its end.
func BasePath(server string) string {
	_, afterScheme, isAbsolute := strings.Cut(server, "//")
	if isAbsolute {
		_, server, _ = strings.Cut(afterScheme, "/")
	}
	path, _ := SplitPath(server)
	return strings.TrimRight(path, "/")
}

// Below appends a tool's path to a base path. In a joined catalog, a route that
// lies beside the base path starts with "/.." for each segment that it goes up.
func Below(base, path string) string {
	base = strings.TrimSuffix(base, "/")
	for strings.HasPrefix(path, "/../") {
		path = strings.TrimPrefix(path, "/..")
		base = base[:max(0, strings.LastIndexByte(base, '/'))]
	}
	return base + path
}
