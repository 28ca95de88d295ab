package search

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// finderPlaces are the places in an answer for the API's own search operations.
// They leave the first two to the tools that do what was asked.
var finderPlaces = []int{2, 6}

// isFinder reports whether a tool is one of the API's own search operations.
func isFinder(e *entry) bool {
	if e.Deprecated || e.action != read && e.action != list {
		return false
	}
	isSearch := func(w word) bool { return w.stem == "search" }
	return slices.ContainsFunc(e.path, isSearch) || len(e.summary) > 0 && isSearch(e.summary[0])
}

// needsFinder reports whether a request knows a thing only by its name or title.
// Tools take ids, so the thing must be looked up first. In a write, quoted text is
// more often what is to be written.
func needsFinder(q query, whole *request) bool {
	reads := whole.action == unstated || whole.action == read || whole.action == list
	return q.properName || q.quotation && reads
}

// withFinders adds to ranked tools the search operations that best fit a query.
func (x *Index) withFinders(tools []*catalog.Tool, q query) []*catalog.Tool {
	tokens := slices.Concat([]token{{text: "search", stem: "search"}}, q.tokens)
	if q.properName {
		// A request seldom says that a name is a person's, so that is a weak guess.
		tokens = append(tokens, token{text: "person", stem: "person", value: true})
	}
	finders := x.rank(parse(tokens), q.mount, func(e *entry) bool {
		return e.finder && (q.mount == "" || q.mount == e.Mount)
	})
	for i, finder := range finders[:min(len(finders), len(finderPlaces))] {
		place := min(finderPlaces[i], len(tools))
		if !slices.Contains(tools[:place], finder) {
			tools = slices.Insert(tools, place, finder)
		}
	}
	return tools
}
