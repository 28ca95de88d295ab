package search

import (
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/words"
)

// A word is one spelling, in lower case.
type word struct {
	text string
	// generic marks a verb that says nothing but its action.
	generic bool
	*term
}

// A term is what the spellings with one stem share.
type term struct {
	stem string
	// titled is set when a name, summary, tag or path holds the term.
	titled bool
	// hits lists the tools that hold the term, in order.
	hits []hit
	// rarity is the inverse document frequency.
	rarity float32
}

type hit struct {
	tool     int32
	strength float32
	// fields has a bit for each field that holds the term.
	fields uint8
}

// A vocabulary holds one API's words. It does not change once the index is built.
type vocabulary struct {
	terms map[string]*term
	words map[string]word
	// brand is the API's own name, which tells no two tools apart.
	brand string
	// mounts lists the names of the mounts that the tools are from.
	mounts []string
	// long lists the title words that are long enough to be made of two.
	long []word
	// read remembers the words of each run of letters, as it was written.
	read map[string][]word
}

func (v *vocabulary) intern(text string) word {
	w, ok := v.words[text]
	if !ok {
		root := stem(text)
		if v.terms[root] == nil {
			v.terms[root] = &term{stem: root}
		}
		w = word{text, is("generic", text), v.terms[root]}
		v.words[text] = w
	}
	return w
}

// learn appends the words of s, which is the given field of a tool.
func (v *vocabulary) learn(known []word, s string, f field) []word {
	for run := range words.Runs(s) {
		found, ok := v.read[run]
		if !ok {
			for _, text := range v.spell(run, f == pathField) {
				if !isFiller(text) {
					found = append(found, v.intern(text))
				}
			}
			v.read[run] = found
		}
		known = append(known, found...)
	}
	return known
}

// spell splits an identifier, unless the API's titles have it as one word.
func (v *vocabulary) spell(run string, runTogether bool) []string {
	if len(run) > maxWord {
		return nil
	}
	lower := strings.ToLower(run)
	if v.titled(lower) {
		return []string{lower}
	}
	parts := words.Split(run)
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	if runTogether && len(parts) == 1 {
		if pieces := v.unglue(parts[0]); pieces != nil {
			return pieces
		}
	}
	return parts
}

// titled reports whether a title holds the word, in the singular or plural.
func (v *vocabulary) titled(text string) bool {
	for _, form := range []string{text, strings.TrimSuffix(text, "s"), strings.TrimSuffix(text, "es"), text + "s"} {
		if w, ok := v.words[form]; ok && w.titled {
			return true
		}
	}
	return false
}

// unglue splits "configmaps" into the fewest words of the API's titles; nil if it cannot.
func (v *vocabulary) unglue(text string) []string {
	const shortest = 3
	best := make([][]string, len(text)+1)
	for end := shortest; end <= len(text); end++ {
		for start := 0; start <= end-shortest; start++ {
			reached := start == 0 || best[start] != nil
			if reached && (best[end] == nil || len(best[start])+1 < len(best[end])) && v.titled(text[start:end]) {
				best[end] = append(best[start][:len(best[start]):len(best[start])], text[start:end])
			}
		}
	}
	return best[len(text)]
}

// brandOf returns the name of the site that the descriptions link to most:
// "acme" for docs.acme.com.
func brandOf(tools []*catalog.Tool) string {
	brand, links := "", map[string]int{"": 2}
	for _, t := range tools {
		_, link, _ := strings.Cut(t.Text, "https://")
		host, _, _ := strings.Cut(clip.Within(link, maxWord), "/")
		if labels := strings.Split(host, "."); len(labels) > 1 {
			name := labels[len(labels)-2]
			if links[name]++; links[name] > links[brand] {
				brand = name
			}
		}
	}
	return brand
}

// find returns the terms with these stems, or nil if the API lacks one.
func (v *vocabulary) find(stems ...string) []*term {
	var terms []*term
	for _, s := range stems {
		t := v.terms[s]
		if t == nil || len(t.hits) == 0 {
			return nil
		}
		terms = append(terms, t)
	}
	return terms
}
