package search

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A result is what a search in plain words found, and what it could not.
type result struct {
	// tools is best first. It may be longer than an answer, and repeat a tool.
	tools []*catalog.Tool
	// leaders holds the best tool for each clause.
	leaders []*catalog.Tool
	// unknown is the noun that was asked for, if it matches no tool.
	unknown string
}

// search ranks the tools for a text as a whole and for each of its clauses, and
// takes from those rankings in turn.
func (x *Index) search(text string) result {
	q := x.tokenize(text)
	if len(q.tokens) == 0 {
		return result{tools: x.toolsOf(q.mount)}
	}
	whole := parse(q.tokens)
	found := result{unknown: x.unknownNoun(whole)}
	var rankings [][]*catalog.Tool
	for _, r := range slices.Concat([]*request{whole}, clausesOf(whole)) {
		ranked := x.rank(r, q.mount, anyTool)
		rankings = append(rankings, ranked)
		if len(ranked) > 0 {
			found.leaders = append(found.leaders, ranked[0])
		}
	}
	found.tools = interleave(rankings)
	if needsFinder(q, whole) {
		found.tools = x.withFinders(found.tools, q)
	}
	return found
}

// interleave takes the first of each ranking, then the second of each, and so on.
func interleave(rankings [][]*catalog.Tool) []*catalog.Tool {
	var tools []*catalog.Tool
	for place := range maxMatches {
		for _, ranked := range rankings {
			if place < len(ranked) && !slices.Contains(tools, ranked[place]) {
				tools = append(tools, ranked[place])
			}
		}
	}
	return tools
}

// unknownNoun returns the noun that a request acts on, if no reading of it matches
// a tool.
func (x *Index) unknownNoun(r *request) string {
	if r.head < 0 {
		return ""
	}
	noun := r.tokens[r.head]
	if noun.value || isFiller(noun.text) || x.find(noun.stem) != nil {
		return ""
	}
	if slices.ContainsFunc(x.concepts(r), func(c concept) bool { return c.stem == noun.stem }) {
		return ""
	}
	return noun.text
}
