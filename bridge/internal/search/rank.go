package search

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	maxMatches = 10
	// shortlist is how many of the best the matches are picked from.
	shortlist = 30
)

// The signs that make up a tool's score, where a rare word in a title is worth
// about 0.8. They were set on the tuning requests in tests/search.
const (
	partial        = .2   // share of the text score that depends on how many words match
	actionWeight   = .5   // the tool does what the verb asks
	mismatch       = .15  // share of the text score lost when it does not
	doubt          = .8   // how much a verb that may be a noun counts as one
	verbWeight     = .1   // the summary opens with the request's verb
	numberWeight   = .09  // a list for a plural, one item for a singular
	summaryWeight  = .15  // the request says all of the summary
	pathWeight     = .33  // ... of the path
	subjectWeight  = .08  // ... of the path's last segment
	strayCost      = .06  // for each rare word that it does not say
	pairWeight     = .09  // two words come in the same order
	centralWeight  = .033 // many operations lie under the path
	depthCost      = .01  // for each word of the path
	mountWeight    = .5   // the request names the tool's mount
	deprecatedCost = .2
	siblingCost    = .01 // for each better match with the same subject
	cousinCost     = .04 // more, if it also has the same action
)

// rank returns the tools that best serve a request, of those that are eligible.
// It favours those of the given mount.
func (x *Index) rank(r *request, mount string, eligible func(*entry) bool) []*catalog.Tool {
	concepts := x.concepts(r)
	m := newMatcher(r, concepts)
	var best []scored
	for i, score := range x.textScores(concepts) {
		e := &x.entries[i]
		if score == 0 || !eligible(e) {
			continue
		}
		next := scored{e, m.score(e, score)}
		if mount != "" && e.Mount == mount {
			next.score += mountWeight
		}
		at := len(best)
		for at > 0 && best[at-1].score < next.score {
			at--
		}
		if at < shortlist {
			best = slices.Insert(best[:min(len(best), shortlist-1)], at, next)
		}
	}
	return varied(best)
}

func anyTool(*entry) bool { return true }

type scored struct {
	*entry
	score float32
}

// varied picks the best in turn, marking down each pick's cousins, so that one
// reading of a request does not fill the answer.
func varied(rest []scored) []*catalog.Tool {
	var tools []*catalog.Tool
	for len(rest) > 0 && len(tools) < maxMatches {
		slices.SortStableFunc(rest, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		pick := rest[0]
		tools, rest = append(tools, pick.Tool), rest[1:]
		for i, s := range rest {
			if slices.EqualFunc(s.subject, pick.subject, func(a, b word) bool { return a.term == b.term }) {
				rest[i].score -= siblingCost
				if s.action == pick.action {
					rest[i].score -= cousinCost
				}
			}
		}
	}
	return tools
}

// textScores sums, for each tool, its best reading of each concept. Several
// words that match count for more than one that matches strongly.
func (x *Index) textScores(concepts []concept) []float32 {
	total := make([]float32, len(x.entries))
	best := make([]float32, len(x.entries))
	matched := make([]float32, len(x.entries))
	var asked float32
	for _, c := range concepts {
		asked += c.weight
		clear(best)
		for _, r := range c.readings {
			for _, h := range r.terms[0].hits {
				strength := h.strength
				for _, t := range r.terms[1:] {
					strength = min(strength, t.strengthIn(h.tool))
				}
				best[h.tool] = max(best[h.tool], strength*r.trust*r.rarity)
			}
		}
		for i, score := range best {
			if score > 0 {
				total[i] += c.weight * score
				matched[i] += c.weight
			}
		}
	}
	for i, weight := range matched {
		if weight > 0 {
			total[i] *= 1 - partial*(1-weight/asked)
		}
	}
	return total
}

func (t *term) strengthIn(tool int32) float32 {
	i, ok := slices.BinarySearchFunc(t.hits, tool, func(h hit, tool int32) int { return cmp.Compare(h.tool, tool) })
	if !ok {
		return 0
	}
	return t.hits[i].strength
}
