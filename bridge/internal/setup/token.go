package setup

import (
	"fmt"
	"strings"
)

// passToken leaves an entry alone that already sends a token, which may be the user's own.
func (c client) passToken(d *document, at keyPath, variable string) {
	if len(tokenPaths(d, at)) > 0 {
		return
	}
	if c.reference == "" {
		d.set(at.to("bearer_token_env_var"), variable)
		return
	}
	d.set(at.to("headers", "Authorization"), c.bearer(variable))
}

// removeToken removes what passToken wrote, and no token of the user's own.
func (c client) removeToken(d *document, at keyPath, variable string) {
	for _, path := range tokenPaths(d, at) {
		if get[string](d, path) != c.bearer(variable) {
			continue
		}
		if len(get[object](d, path.parent())) == 1 {
			path = path.parent() // There is no other header.
		}
		d.remove(path)
	}
}

// bearer returns the text by which an entry refers to a token.
func (c client) bearer(variable string) string {
	if c.reference == "" {
		return variable
	}
	return "Bearer " + fmt.Sprintf(c.reference, variable)
}

// tokenPaths lists the keys that give an entry its Authorization header, in any client's dialect.
func tokenPaths(d *document, at keyPath) []keyPath {
	var paths []keyPath
	if get[any](d, at.to("bearer_token_env_var")) != nil {
		paths = append(paths, at.to("bearer_token_env_var"))
	}
	for _, table := range []string{"headers", "http_headers", "env_http_headers"} {
		for header := range get[object](d, at.to(table)) {
			if strings.EqualFold(header, "Authorization") {
				paths = append(paths, at.to(table, header))
			}
		}
	}
	return paths
}
