package search

import (
	"slices"
	"strings"
)

// A request is what a query asks for.
type request struct {
	tokens []token
	action action
	// doubtful is set when the verb may be a noun, as in "file size".
	doubtful bool
	// verb and head are the positions of the verb and of the noun that it acts
	// on; -1 where there is none.
	verb, head int
	// context is the position at which the words after the head's phrase begin.
	context int
	// number is 1 for a request about many things, and -1 for one.
	number float32
}

func parse(tokens []token) *request {
	tokens = slices.Clone(tokens)
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.text
	}
	for n := preamble(words); n > 0 && n < len(words); n = preamble(words) {
		tokens, words = tokens[n:], words[n:]
	}
	r := &request{tokens: tokens, verb: -1, head: -1}
	if len(words) == 0 {
		return r
	}
	n := r.readVerb(words)
	// The rest of "look up" or "show me" names nothing.
	for i := 1; i < n; i++ {
		tokens[i].idle = true
	}
	r.findHead(words, n)
	// "open issues" and "file history" have no verb.
	if r.doubtful && is("adjective", words[0]) && (r.head > 0 && plural(words[r.head]) || is("vague", words[r.context-1])) {
		r.verb, r.action = -1, unstated
	}
	if n == 0 {
		r.findLateVerb(words)
	}
	switch {
	case r.head < 0:
	case plural(words[r.head]) || slices.ContainsFunc(words[:r.head+1], func(w string) bool { return is("many", w) }):
		r.number = 1
	case r.action != list:
		r.number = -1
	}
	return r
}

// preamble counts the opening words that only introduce a request, as
// "please" and "which endpoint can I use to" do.
func preamble(words []string) int {
	means := false
	for i, w := range words {
		if w == "to" && means {
			return i + 1
		}
		means = means || is("means", w)
		if !is("means", w) && !is("preamble", w) && !isFiller(w) && w != "find" {
			break
		}
	}
	n, _ := opening(words, language().classes["preamble"])
	return n
}

// readVerb reads the verb that opens a request, and returns its length in words.
func (r *request) readVerb(words []string) int {
	n, asked := opening(words, language().verbs)
	next := append(slices.Clone(words[1:]), "", "")
	// Only a verb comes before an object, as in "star a repository".
	object := is("determiner", next[0]) || is("pronoun", next[0]) ||
		is("particle", next[0]) && is("determiner", next[1]) && !is("nounlike", words[0])
	// The particle may come late: "take the label off".
	for _, w := range next {
		if a, ok := language().verbs[words[0]+" "+w]; ok && n < 2 && is("adverb", w) {
			r.verb, r.action = 0, a
			return 1
		}
	}
	switch {
	case words[0] == "stop" && (strings.HasSuffix(next[0], "ing") || slices.Contains(next, "from")):
		asked, r.tokens[0].idle = undo, true
	case n == 0 && object && !plural(words[0]) && !is("many", words[0]):
		n, asked = 1, act
	case n == 0, n == 1 && next[0] == "of":
		return 0
	case n == 1:
		r.doubtful = is("nounlike", words[0]) && !object
	}
	// "unstar" undoes what "star" does.
	if asked == act && strings.HasPrefix(words[0], "un") {
		asked = undo
	}
	r.verb, r.action = 0, asked
	return n
}

// findHead finds the last word of the first noun phrase from a position on.
func (r *request) findHead(words []string, from int) {
	r.context = len(words)
	if who := slices.Index(words, "who"); who == 0 || who == from {
		r.head, r.context = who, who+1
		return
	}
	for i := from; i < len(words); i++ {
		switch w := words[i]; {
		case r.head >= 0 && w != "s" && (isFiller(w) || w == "i" || i > r.head && plural(words[r.head]) && participle(w)):
			r.context = i
			return
		case !isFiller(w) && !r.tokens[i].value && !is("vague", w) && !is("many", w):
			r.head = i
		}
	}
}

func participle(word string) bool {
	return strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")
}

// findLateVerb reads keywords such as "issue comment create".
func (r *request) findLateVerb(words []string) {
	for i, w := range words[:r.context] {
		if a := language().verbs[w]; a != unstated && !plural(w) && !is("nounlike", w) && !isFiller(w) {
			r.verb, r.action = i, a
			if r.head = i - 1; i+1 < len(words) {
				r.head = -1
				r.findHead(words, i+1)
			}
			return
		}
	}
}
