package search

import (
	"slices"
	"strings"
	"unicode"
)

// A request is read up to these limits.
const (
	maxRequest = 1000
	maxTokens  = 40
)

// A token is one word of a request.
type token struct {
	text, stem string
	// value marks a word that is probably data, such as a name or part of an id.
	value bool
}

// A request is what a query asks for.
type request struct {
	tokens []token
	action action
	// verb and head are the positions of the verb and of the noun that it acts
	// on; -1 where there is none.
	verb, head int
	// context is the position at which the words after the head's phrase begin.
	context int
	// number is above zero for a request about many things, and below for one.
	number float32
}

func (v *vocabulary) parse(query string) *request {
	r := &request{tokens: v.tokenize(clip(query, maxRequest)), verb: -1, head: -1}
	for {
		n, _ := opening(r.texts(), language().classes["preamble"])
		if n == 0 || n == len(r.tokens) {
			break
		}
		r.tokens = r.tokens[n:]
	}
	words := r.texts()
	if len(words) == 0 {
		return r
	}
	n, asked := opening(words, language().verbs)
	if len(words) > 1 && n == 0 && (is("determiner", words[1]) || words[1] == "my" || words[1] == "me" ||
		len(words) > 2 && is("particle", words[1]) && is("determiner", words[2])) && !plural(words[0]) && !is("many", words[0]) {
		n, asked = 1, act
	}
	if n > 0 && n < len(words) && words[n] == "me" && asked <= list {
		r.tokens = slices.Delete(r.tokens, n, n+1)
		words = r.texts()
	}
	r.findHead(words, n)
	if n == 1 && is("nounlike", words[0]) && r.head > 0 && plural(words[r.head]) && !is("determiner", words[1]) {
		n, asked = 0, unstated
	}
	if n > 0 {
		r.verb, r.action = 0, asked
	} else {
		r.findLateVerb(words)
	}
	if r.action == create && slices.ContainsFunc(words, func(w string) bool { return w == "off" || w == "out" }) {
		r.action = act
	}
	if r.verb == 0 && r.action != remove {
		for _, w := range words[1:] {
			if a, ok := language().verbs[words[0]+" "+w]; ok && is("particle", w) {
				r.action = a
			}
		}
	}
	if r.head >= 0 {
		r.number = -1
		if plural(words[r.head]) || slices.ContainsFunc(words[:r.head], func(w string) bool { return is("many", w) }) {
			r.number = 1
		}
	}
	if r.action == list || words[0] == "who" && r.number < 0 {
		r.number = max(r.number, 0)
	}
	return r
}

func (r *request) texts() []string {
	words := make([]string, len(r.tokens))
	for i, t := range r.tokens {
		words[i] = t.text
	}
	return words
}

// findHead finds the last word of the first noun phrase from a position on.
func (r *request) findHead(words []string, from int) {
	r.context = len(words)
	for i := from; i < len(words); i++ {
		switch w := words[i]; {
		case r.head >= 0 && w != "s" && (language().roles[w] == filler || w == "i"):
			r.context = i
			return
		case language().roles[w] != filler && !r.tokens[i].value && !is("vague", w) && !is("many", w):
			r.head = i
		}
	}
}

// findLateVerb reads keywords such as "issue comment create".
func (r *request) findLateVerb(words []string) {
	for i, w := range words[:r.context] {
		if a := language().verbs[w]; a != unstated && !plural(w) && !is("nounlike", w) && language().roles[w] != filler {
			r.verb, r.action = i, a
			if r.head == i {
				r.head--
			}
			return
		}
	}
}

// tokenize splits a query into words, and marks those that look like data.
func (v *vocabulary) tokenize(query string) []token {
	var tokens []token
	var quote rune
	named := false
	for i, chunk := range strings.Fields(query) {
		if first := []rune(chunk)[0]; quote == 0 && i > 0 {
			quote = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’', '`': '`'}[first]
		}
		quoted := quote != 0
		if strings.HasSuffix(strings.TrimRight(chunk, ".,;:?!)"), string(quote)) {
			quote = 0
		}
		chunk = strings.TrimFunc(chunk, func(r rune) bool { return unicode.IsPunct(r) && r != '#' && r != '@' })
		if kind := kindOfValue(chunk); kind != "" && !v.titled(strings.ToLower(chunk)) && !v.knowsAll(chunk) {
			tokens = append(tokens, token{text: kind, stem: stem(kind), value: true})
			continue
		}
		value := quoted || named || v.isName(chunk, i)
		for run := range runs(chunk) {
			for _, text := range v.spell(run, false) {
				tokens = append(tokens, token{text: text, stem: stem(text), value: value})
			}
		}
		named = is("naming", chunk)
	}
	return tokens[:min(len(tokens), maxTokens)]
}

// kindOfValue names what a URL, address or file name stands for.
func kindOfValue(chunk string) string {
	dot := strings.LastIndexByte(chunk, '.')
	switch {
	case strings.Contains(chunk, "://"):
		return "url"
	case strings.HasPrefix(chunk, "@"):
		return "user"
	case strings.Contains(chunk, "@"):
		return "email"
	case dot > 0 && is("suffix", chunk[dot+1:]):
		return "domain"
	case dot > 0 && is("extension", chunk[dot+1:]):
		return "file"
	}
	return ""
}

// isName reports whether a chunk looks like a name or id: it holds a word that
// the API's titles lack, and a capital, a digit or a joining mark.
func (v *vocabulary) isName(chunk string, position int) bool {
	marked := strings.ContainsAny(chunk, "0123456789#/_-.") || position > 0 && chunk != strings.ToLower(chunk) && chunk != "I"
	return marked && !v.knowsAll(chunk)
}

// knowsAll reports whether each word of a chunk is in a title or the thesaurus.
func (v *vocabulary) knowsAll(chunk string) bool {
	for run := range runs(chunk) {
		for _, text := range v.spell(run, true) {
			root := stem(text)
			if t := v.terms[root]; (t == nil || !t.titled) && language().synonyms[root] == nil && language().roles[text] != filler {
				return false
			}
		}
	}
	return true
}
