package search

// A matcher judges how well a tool as a whole fits a request.
type matcher struct {
	*request
	said map[*term]mention
}

// A mention says how a request holds one of the API's terms.
type mention struct {
	trust    float32
	text     string
	position int
	verb     bool
}

func newMatcher(r *request, concepts []concept) *matcher {
	m := &matcher{request: r, said: map[*term]mention{}}
	for i, c := range concepts {
		for _, reading := range c.readings {
			trust := reading.trust
			if c.weight < contextWeight {
				trust *= c.weight
			}
			for _, t := range reading.terms {
				if trust > m.said[t].trust {
					m.said[t] = mention{trust, c.text, i, c.verb}
				}
			}
		}
	}
	return m
}

// score completes a tool's text score.
func (m *matcher) score(e *entry, text float32) float32 {
	agreement := m.agreement(e)
	score := text*(1-mismatch*(1-agreement)) + actionWeight*agreement + e.plainness + m.wording(e)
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
	covered := summaryWeight*summary + pathWeight*path + subjectWeight*subject
	return score + covered - strayCost*(min(stray, maxStray)+strayPath)
}

// maxStray spares the long summaries that are taken from descriptions.
const maxStray = 4

// agreement says how well a tool's action serves the request's, up to 1.
func (m *matcher) agreement(e *entry) float32 {
	switch verb := m.verbOf(e); {
	case m.action == unstated && verb.trust > 0 && verb.text == e.summary[0].text:
		return 1
	case e.upsert && (m.action == create || m.action == update):
		return 1
	case m.doubtful:
		return max(affinity[m.action][e.action], doubt*affinity[unstated][e.action])
	}
	return affinity[m.action][e.action]
}

// verbOf returns the request's verb, if it is the one that opens the tool's summary.
func (m *matcher) verbOf(e *entry) mention {
	if len(e.summary) == 0 || e.summary[0].generic {
		return mention{}
	}
	said := m.said[e.summary[0].term]
	if !said.verb {
		return mention{}
	}
	return said
}

// wording scores a tool for having the request's verb, and its words in order.
func (m *matcher) wording(e *entry) float32 {
	score := verbWeight * m.verbOf(e).trust
	var last mention
	for _, w := range e.summary {
		said := m.said[w.term]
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
