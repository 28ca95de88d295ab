package search

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Sizes in bytes.
const (
	maxSummary  = 120
	maxRequired = 200
	maxOverview = 1400
)

// matches returns the tools that best serve a query, best first, ten at most, and
// notes on what they leave out. A tool's name or "METHOD /path" puts that tool
// first; a tag lists its tools.
func (x *Index) matches(query string) (tools []*catalog.Tool, notes []string) {
	exact := x.named(query)
	found := x.search(query)
	g := x.group(query)
	if g != nil {
		for _, t := range found.tools {
			if slices.Contains(g.tools, t) {
				exact = append(exact, t)
			}
		}
		exact = append(exact, g.tools...)
	}
	for _, t := range slices.Concat(exact, found.tools) {
		if len(tools) < maxMatches && !slices.Contains(tools, t) {
			tools = append(tools, t)
		}
	}
	if g != nil && len(g.tools) > maxMatches {
		notes = append(notes, fmt.Sprintf("(%s has %d tools; add words to find the others.)", g.name, len(g.tools)))
	}
	if len(exact) == 0 {
		notes = found.notes(tools)
	}
	return tools, notes
}

// notes says which of the words that were read have no answer among the tools shown.
func (r result) notes(shown []*catalog.Tool) []string {
	var notes []string
	if r.unknown != "" {
		notes = append(notes, fmt.Sprintf("(No name or summary mentions %q.)", r.unknown))
	}
	if slices.ContainsFunc(r.leaders, func(t *catalog.Tool) bool { return !slices.Contains(shown, t) }) {
		notes = append(notes, "(Not every part of the request fits in one answer; search for fewer at a time.)")
	}
	return notes
}

// named returns the tools that a query names, by name, route, path or URL. Of the
// routes that fit "GET /users/me", those with fewer parameters come first.
func (x *Index) named(query string) []*catalog.Tool {
	method, path, ok := strings.Cut(query, " ")
	if !ok {
		method, path = "", query
	}
	path, _, _ = strings.Cut(strings.TrimSpace(path), "?")
	if _, address, ok := strings.Cut(path, "://"); ok {
		_, path, _ = strings.Cut(address, "/")
		path = "/" + path
	}
	var tools []*catalog.Tool
	for _, e := range x.entries {
		if strings.EqualFold(e.Name, query) || (method == "" || strings.EqualFold(e.Method, method)) && fitsPath(e.Path, path) {
			tools = append(tools, e.Tool)
		}
	}
	inexact := func(t *catalog.Tool) int {
		if t.Path == path {
			return -1
		}
		return strings.Count(t.Path, "{")
	}
	slices.SortStableFunc(tools, func(a, b *catalog.Tool) int { return cmp.Compare(inexact(a), inexact(b)) })
	return tools
}

func fitsPath(template, path string) bool {
	if !strings.HasPrefix(path, "/") || template == "" {
		return false
	}
	template, path = strings.TrimSuffix(template, "/"), strings.TrimSuffix(path, "/")
	return strings.Count(template, "/") == strings.Count(path, "/") &&
		slices.EqualFunc(strings.Split(template, "/"), strings.Split(path, "/"), func(want, got string) bool {
			return want == got || strings.HasPrefix(want, "{")
		})
}

// Answer is the text of search_tools: a line for each match, or else the API's tags.
func (x *Index) Answer(query string) string {
	query = strings.TrimSpace(query)
	if query == "" {
		return x.overview()
	}
	tools, notes := x.matches(query)
	var lines []string
	for _, t := range tools {
		lines = append(lines, line(t))
	}
	lines = append(lines, notes...)
	if len(tools) == 0 {
		lines = []string{"No tool matches. " + x.overview()}
	}
	if len(query) > maxRequest {
		lines = append(lines, fmt.Sprintf("(Only the first %d bytes of the request were read.)", maxRequest))
	}
	return strings.Join(lines, "\n")
}

func line(t *catalog.Tool) string {
	text := heading(t)
	if summary := summaryOf(t); summary != "" {
		text += ": " + summary
	}
	if names := required(t); names != "" {
		text += " (" + names + ")"
	}
	safe := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions, "QUERY"}, t.Method)
	if t.Method == "" || t.ReadOnly != safe {
		text += " [" + caller(t) + "]"
	}
	if t.Deprecated {
		text += " [deprecated]"
	}
	return text
}

func heading(t *catalog.Tool) string { return oneLine(t.Name + " " + t.Route()) }

func caller(t *catalog.Tool) string {
	if t.ReadOnly {
		return "call_read"
	}
	return "call_write"
}

// required names the arguments that the input schema requires, and then the
// fields that are required only once a call sends a body.
func required(t *catalog.Tool) string {
	detail := t.Detail()
	takesWhole := slices.ContainsFunc(detail.Args, func(a catalog.Arg) bool { return a.In == catalog.WholeBody })
	needsFields := detail.Body != nil && detail.Body.Required && !takesWhole
	var always, withBody []string
	for _, arg := range detail.Args {
		switch {
		case !arg.Required || arg.Default != nil:
		case arg.In == catalog.BodyField && !needsFields:
			withBody = append(withBody, arg.Name)
		default:
			always = append(always, arg.Name)
		}
	}
	text := joinWithin(always, maxRequired)
	if withBody == nil {
		return text
	}
	return strings.TrimPrefix(text+"; if a body is sent: ", "; ") + joinWithin(withBody, maxRequired-len(text))
}

// joinWithin joins as many items as fit in about limit bytes, and counts the rest.
func joinWithin(items []string, limit int) string {
	for i, item := range items {
		if limit -= len(item) + len(", "); limit < 0 {
			return strings.Join(append(items[:i:i], fmt.Sprintf("… %d more", len(items)-i)), ", ")
		}
	}
	return strings.Join(items, ", ")
}
