package search

import (
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/words"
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
	// idle marks the later words of a verb phrase.
	idle bool
}

// tokenize splits a query into words, and marks those that look like data.
func (v *vocabulary) tokenize(query string) []token {
	var tokens []token
	var quote rune
	named := false
	for i, chunk := range strings.Fields(clip.Within(query, maxRequest)) {
		if first := []rune(chunk)[0]; quote == 0 && i > 0 {
			quote = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’', '`': '`'}[first]
		}
		quoted := quote != 0
		if strings.HasSuffix(strings.TrimRight(chunk, ".,;:?!)"), string(quote)) {
			quote = 0
		}
		// Once a request has said what it wants, quoted text is only its data.
		if quoted && len(tokens) > 1 {
			continue
		}
		chunk = strings.TrimFunc(chunk, func(r rune) bool { return unicode.IsPunct(r) && r != '#' && r != '@' })
		if kind := kindOfValue(chunk); kind != "" && !v.titled(strings.ToLower(chunk)) && !v.knowsAll(chunk) {
			tokens = append(tokens, token{text: kind, stem: stem(kind), value: true})
			continue
		}
		if strings.EqualFold(strings.TrimSuffix(chunk, "'s"), v.brand) && strings.TrimSpace(query) != chunk {
			continue
		}
		value := named || v.isName(chunk, i)
		for run := range words.Runs(chunk) {
			for _, text := range v.spell(run, false) {
				if !value || !isFiller(text) && !is("pronoun", text) {
					tokens = append(tokens, token{text: text, stem: stem(text), value: value})
				}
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

// isName reports whether a chunk looks like a name or id: "owner/name", "my-app",
// or a word that the API's titles lack with a capital, a digit or a joining mark.
func (v *vocabulary) isName(chunk string, position int) bool {
	marked := strings.ContainsAny(chunk, "0123456789#/_-.") || position > 0 && chunk != strings.ToLower(chunk) && chunk != "I"
	sample := strings.HasPrefix(chunk, "my-") || position > 0 && strings.Count(chunk, "/") == 1
	return sample || marked && !v.knowsAll(chunk)
}

// knowsAll reports whether each word of a chunk is in a title or the thesaurus.
func (v *vocabulary) knowsAll(chunk string) bool {
	for run := range words.Runs(chunk) {
		for _, text := range v.spell(run, true) {
			root := stem(text)
			if t := v.terms[root]; (t == nil || !t.titled) && language().synonyms[root] == nil && !isFiller(text) {
				return false
			}
		}
	}
	return true
}
