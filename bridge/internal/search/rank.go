package search

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	maxMatches = 10
	shortlist  = 30
)

// What each sign adds to a tool's score. A rare word in a title is worth about 1.
var (
	actionWeight   float32 = .5
	doubt          float32 = 1.2
	siblingCost    float32 = .01
	cousinCost     float32 = .02
	depthCost      float32 = .01
	mismatch       float32 = .2
	relative       float32 = .4
	verbWeight     float32 = .15
	numberWeight   float32 = .09
	summaryWeight  float32 = .18
	pathWeight     float32 = .25
	subjectWeight  float32 = .1
	headBonus      float32 = .08
	spellingWeight float32 = .04
	pairWeight     float32 = .06
	strayCost      float32 = .04
	centralWeight  float32 = .02
	deprecatedCost float32 = .2
)

// rank returns the tools that best serve a request in plain words.
func (x *Index) rank(query string) []*catalog.Tool {
	r := parse(x.tokenize(query))
	concepts := x.concepts(r)
	m := newMatcher(r, concepts)
	var best []scored
	texts := x.textScores(concepts)
	for _, score := range texts {
		m.top = max(m.top, score)
	}
	for i, score := range texts {
		if score == 0 {
			continue
		}
		next := scored{&x.entries[i], m.score(&x.entries[i], score)}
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

// textScores sums, for each tool, its best reading of each concept.
func (x *Index) textScores(concepts []concept) []float32 {
	total := make([]float32, len(x.entries))
	best := make([]float32, len(x.entries))
	for _, c := range concepts {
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
			total[i] += c.weight * score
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

// A matcher judges how well a tool as a whole fits a request.
type matcher struct {
	*request
	said map[*term]mention
	// top is the best text score.
	top float32
}

// A mention says how a request holds one of the API's terms.
type mention struct {
	trust      float32
	text       string
	position   int
	verb, head bool
}

func newMatcher(r *request, concepts []concept) *matcher {
	m := &matcher{request: r, said: map[*term]mention{}}
	for i, c := range concepts {
		for _, reading := range c.readings {
			trust := reading.trust
			if c.weight < contextWeight || c.value {
				trust *= c.weight
			}
			for _, t := range reading.terms {
				if trust > m.said[t].trust {
					m.said[t] = mention{trust, c.text, i, c.verb, c.head}
				}
			}
		}
	}
	return m
}

func (m *matcher) score(e *entry, text float32) float32 {
	score := e.plainness
	agreement := affinity[m.action][e.action]
	if m.doubtful {
		agreement = max(agreement, doubt*affinity[unstated][e.action])
	}
	if len(e.summary) > 0 {
		if first := m.said[e.summary[0].term]; first.verb && !e.summary[0].generic {
			score += verbWeight * first.trust
			if m.action == unstated && first.text == e.summary[0].text {
				agreement = 1
			}
		}
	}
	score += actionWeight*agreement + text*(1-mismatch*(1-agreement))
	switch e.action {
	case list:
		score += numberWeight * m.number
	case read:
		score -= numberWeight * m.number
	}

	// The plain operation is the one with the least that the request did not say.
	summary, stray := m.coverage(e.summary)
	path, strayPath := m.coverage(e.path)
	subject, _ := m.coverage(e.subject)
	score += (summaryWeight*summary+pathWeight*path+subjectWeight*subject)*(1-relative*(1-text/m.top)) - strayCost*(min(stray, 4)+strayPath)

	var head float32
	for _, w := range e.subject {
		if said := m.said[w.term]; said.head {
			head = max(head, said.trust)
		}
	}
	score += headBonus * head
	var last mention
	for _, w := range e.summary {
		said := m.said[w.term]
		if said.text == w.text {
			score += spellingWeight * w.rarity
		}
		if said.position == last.position+1 {
			score += pairWeight * said.trust * last.trust
		}
		last = said
	}
	return score
}

// coverage returns the share of the words that the request said, by rarity,
// and the rarity of the rest.
func (m *matcher) coverage(words []word) (share, stray float32) {
	var said, total float32
	for _, w := range words {
		if !w.generic {
			said += w.rarity * m.said[w.term].trust
			total += w.rarity
		}
	}
	if total == 0 {
		return 0, 0
	}
	return said / total, total - said
}
