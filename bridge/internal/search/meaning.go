package search

import (
	"slices"
	"strings"
)

// A concept is one word of a request, with the ways in which the API may say it.
type concept struct {
	token
	weight   float32
	readings []reading
	verb     bool
}

// A reading matches the tools that hold all of its terms.
type reading struct {
	terms []*term
	// trust is 1 for the word itself, and less for a synonym.
	trust  float32
	rarity float32
}

// How far each kind of reading is trusted, against 1 for the word itself.
const (
	sameTrust  = .85
	looseTrust = .7
	affixTrust = .5
)

// How much each kind of word counts, against 1 for the main noun.
const (
	contextWeight = .7
	personWeight  = .55
	valueWeight   = .4
	genericWeight = .35
	// laterWord is for each word of a phrase but one, since they come together.
	laterWord = .4
)

// concepts gives each word of a request its readings.
func (v *vocabulary) concepts(r *request) []concept {
	all := make([]concept, len(r.tokens))
	for i, t := range r.tokens {
		c := &all[i]
		*c = concept{token: t, weight: 1, verb: i == max(r.verb, 0)}
		switch {
		case t.value:
			c.weight = valueWeight
		case i == r.verb && is("generic", t.text), t.idle, is("many", t.text) && i != r.head, is("weak", t.text):
			c.weight = genericWeight
		case is("person", t.text):
			c.weight = personWeight
		case i >= r.context:
			c.weight = contextWeight
		}
		if !isFiller(t.text) && (!t.idle || t.text != "me") {
			v.readWord(c)
		}
	}
	for i := range all {
		v.readPhrases(all, i)
	}
	var kept []concept
	for _, c := range all {
		repeated := slices.ContainsFunc(kept, func(k concept) bool { return k.stem == c.stem })
		if len(c.readings) > 0 && !repeated {
			kept = append(kept, c)
		}
	}
	return kept
}

// readWord adds the word itself, or else what it may be made of or short for.
func (v *vocabulary) readWord(c *concept) {
	own := v.find(c.stem)
	c.add(own, 1, 1)
	if c.value {
		return
	}
	for _, w := range v.long {
		if w.stem != c.stem && (holds(w.text, c.stem) || holds(w.text, c.text)) && !is("generic", c.text) {
			c.add([]*term{w.term}, affixTrust*capped(own, w.rarity), 1)
		}
	}
	if own != nil && own[0].titled {
		return
	}
	var stems []string
	for _, piece := range v.unglue(c.text) {
		stems = append(stems, stem(piece))
	}
	c.add(v.find(stems...), sameTrust, 1)
	for _, prefix := range []string{"un", "re"} {
		if rest, ok := strings.CutPrefix(c.text, prefix); ok && len(rest) > 2 && v.titled(rest) {
			c.add(v.find(stem(rest)), looseTrust, 1)
		}
	}
}

// minAffix is the length of the shortest word that is sought inside others.
const minAffix = 4

// holds reports whether a word opens or ends with another, as "webhook" does with "hook".
func holds(whole, part string) bool {
	return len(part) >= minAffix && len(whole)-len(part) >= minAffix-1 && (strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part))
}

// capped keeps a rare substitute from outscoring a word that the API itself uses.
func capped(own []*term, rarity float32) float32 {
	if own == nil || !own[0].titled {
		return 1
	}
	return min(1, own[0].rarity/rarity)
}

// readPhrases adds the synonyms of each phrase that begins at a position. A
// phrase's words share its worth.
func (v *vocabulary) readPhrases(all []concept, at int) {
	first := &all[at]
	if first.idle {
		return
	}
	key := ""
	for end := at; end < min(at+maxPhrase, len(all)); end++ {
		key = strings.TrimPrefix(key+" "+all[end].stem, " ")
		for i := at; i <= end; i++ {
			v.readSynonyms(&all[i], key, end-at+1)
		}
	}
	for i := at + 2; first.verb && i < len(all); i++ {
		if is("particle", all[i].text) {
			v.readSynonyms(&all[i], first.stem+" "+all[i].stem, 1)
		}
	}
	if at+1 < len(all) {
		if joined := v.find(stem(first.text + all[at+1].text)); joined != nil && joined[0].titled {
			first.add(joined, sameTrust, 2)
			all[at+1].add(joined, sameTrust, 2)
		}
	}
}

func (v *vocabulary) readSynonyms(c *concept, key string, words int) {
	for _, s := range language().synonyms[key] {
		trust := float32(sameTrust)
		if s.loose {
			trust = looseTrust
		}
		terms := v.find(s.stems...)
		c.add(terms, trust*capped(v.find(key), rarityOf(terms)), words)
	}
}

// add records a reading, whose worth this many of the request's words share.
func (c *concept) add(terms []*term, trust float32, shares int) {
	if terms != nil {
		c.readings = append(c.readings, reading{terms, trust, rarityOf(terms) / (1 + laterWord*float32(shares-1))})
	}
}

func rarityOf(terms []*term) float32 {
	var top, sum float32
	for _, t := range terms {
		top, sum = max(top, t.rarity), sum+t.rarity
	}
	return top + laterWord*(sum-top)
}
