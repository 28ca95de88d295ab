package search

import (
	_ "embed"
	"strings"
	"sync"
)

var (
	//go:embed grammar.txt
	grammarText string
	//go:embed thesaurus.txt
	thesaurusText string
)

// maxPhrase is the most words that a listed phrase has.
const maxPhrase = 3

// A lexicon is what search knows of English, whatever the API.
type lexicon struct {
	// classes holds the lists of grammar.txt, by heading.
	classes map[string]map[string]bool
	// verbs maps a verb or a phrase, as written, to what it asks for.
	verbs map[string]action
	// infinitives maps a verb's stem to its shortest form.
	infinitives map[string]string
	// synonyms maps a phrase's stems, joined by spaces, to other phrases.
	synonyms map[string][]synonym
}

type synonym struct {
	stems []string
	// loose marks a related word, as against one that means the same.
	loose bool
}

var language = sync.OnceValue(func() *lexicon {
	l := &lexicon{classes: map[string]map[string]bool{}, verbs: map[string]action{}, synonyms: map[string][]synonym{}}
	l.readGrammar()
	l.findInfinitives()
	l.readThesaurus()
	return l
})

func (l *lexicon) readGrammar() {
	actions := map[string]action{"read": read, "list": list, "create": create, "update": update, "delete": remove, "act": act, "undo": undo}
	for _, line := range lines(grammarText) {
		heading, entries, _ := strings.Cut(line, ": ")
		if l.classes[heading] == nil {
			l.classes[heading] = map[string]bool{}
		}
		for entry := range strings.SplitSeq(entries, ", ") {
			l.classes[heading][entry] = true
			if a, ok := actions[heading]; ok {
				l.verbs[entry] = a
			}
		}
	}
}

func (l *lexicon) findInfinitives() {
	l.infinitives = map[string]string{}
	for verb := range l.verbs {
		root := stem(verb)
		if known := l.infinitives[root]; known == "" || len(verb) < len(known) {
			l.infinitives[root] = verb
		}
	}
}

func (l *lexicon) readThesaurus() {
	stems := map[string]string{}
	phrases := func(list string) (all [][]string) {
		for phrase := range strings.SplitSeq(list, ", ") {
			words := strings.Fields(phrase)
			for i, w := range words {
				if stems[w] == "" {
					stems[w] = stem(w)
				}
				words[i] = stems[w]
			}
			if len(words) > 0 {
				all = append(all, words)
			}
		}
		return all
	}
	for _, line := range lines(thesaurusText) {
		line, related, _ := strings.Cut(line, " ~ ")
		left, right, oneWay := strings.Cut(line, " > ")
		if !oneWay && related == "" {
			right = left
		}
		same, loose := phrases(right), phrases(related)
		for _, from := range phrases(left) {
			key := strings.Join(from, " ")
			for _, to := range same {
				l.synonyms[key] = append(l.synonyms[key], synonym{stems: to})
			}
			for _, to := range loose {
				l.synonyms[key] = append(l.synonyms[key], synonym{stems: to, loose: true})
			}
		}
	}
}

func lines(text string) []string {
	var kept []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			kept = append(kept, line)
		}
	}
	return kept
}

func isFiller(text string) bool { return is("filler", text) || is("determiner", text) }

// is reports whether grammar.txt lists the word under this heading.
func is(class, text string) bool { return language().classes[class][text] }
