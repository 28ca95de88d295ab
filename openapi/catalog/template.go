package catalog

import "strings"

// Variables returns the names in braces in a path, a resource's URI or a prompt.
func Variables(template string) []string {
	var names []string
	Expand(template, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// Expand replaces each {name} in one pass, so that a value is never expanded.
func Expand(template string, value func(name string) string) string {
	var b strings.Builder
	for {
		before, rest, _ := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return b.String() + template
		}
		b.WriteString(before)
		b.WriteString(value(name))
		template = after
	}
}

// SplitPath separates a document's path from the query that some documents
// write into it. A "#" part only keeps path keys apart, and is dropped.
func SplitPath(template string) (path, query string) {
	template, _, _ = strings.Cut(template, "#")
	path, query, _ = strings.Cut(template, "?")
	// RFC 6570's "{?a,b}" lists query parameters that are declared anyway.
	if trimmed, ok := strings.CutSuffix(path, "{"); ok {
		path, query = trimmed, ""
	}
	return "/" + strings.TrimPrefix(path, "/"), query
}
