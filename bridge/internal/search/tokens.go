package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/words"
)

// maxRequest is how much of a request is read, in bytes.
const maxRequest = 2000

// A token is one word of a request.
type token struct {
	text, stem string
	// value marks a word that is probably data, such as a name or part of an id.
	value bool
	// idle marks the later words of a verb phrase.
	idle bool
	// afterPause marks the first word after a comma or the end of a sentence.
	afterPause bool
}

// A query is the text of a search, as words and what they name.
type query struct {
	tokens []token
	// mount is the mount that the text names, if any.
	mount string
	// properName is set by a capitalised word that the API's titles lack.
	properName bool
	// quotation is set by text in quotes, or after a word such as "called".
	quotation bool
}

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’', '`': '`'}

// tokenize splits a text into words, and marks those that look like data.
func (v *vocabulary) tokenize(text string) query {
	var q query
	var quote rune
	var named, paused bool
	// position counts the chunks of the sentence so far.
	position := 0
	chunks := strings.Fields(clip.Bytes(text, maxRequest))
	q.mount, chunks = v.cutMount(chunks)
	for i, written := range chunks {
		if quote == 0 && i > 0 {
			quote = closingQuotes[[]rune(written)[0]]
		}
		quoted := quote != 0
		if strings.HasSuffix(strings.TrimRight(written, ".,;:?!)"), string(quote)) {
			quote = 0
		}
		chunk := unpunctuated(written)
		var tokens []token
		switch {
		case quoted && len(q.tokens) > 1:
			// Once a request has said what it wants, quoted text is only its data.
		case len(chunks) > 1 && strings.EqualFold(strings.TrimSuffix(chunk, "'s"), v.brand):
			// The API's own name tells no two tools apart.
		default:
			tokens = v.tokensOf(chunk, named || v.isName(chunk, position))
			q.properName = q.properName || position > 0 && !named && !quoted && v.isProperName(chunk)
		}
		q.quotation = q.quotation || quoted || named
		named = !quoted && is("naming", chunk)
		if len(tokens) > 0 {
			tokens[0].afterPause, paused = paused, false
		}
		q.tokens = append(q.tokens, tokens...)
		position++
		if quote == 0 && endsInAny(written, ",;") {
			paused = true
		}
		if quote == 0 && endsInAny(written, ".?!") {
			paused, position = true, 0
		}
	}
	return q
}

func unpunctuated(chunk string) string {
	return strings.TrimFunc(chunk, func(r rune) bool { return unicode.IsPunct(r) && r != '#' && r != '@' })
}

func endsInAny(chunk, marks string) bool { return strings.TrimRight(chunk, marks) != chunk }

// tokensOf returns the words of a chunk of text that has no spaces.
func (v *vocabulary) tokensOf(chunk string, value bool) []token {
	kind := kindOfValue(chunk)
	if kind != "" && !v.titled(strings.ToLower(chunk)) && !v.knowsAll(chunk) {
		return []token{{text: kind, stem: stem(kind), value: true}}
	}
	var tokens []token
	for run := range words.Runs(chunk) {
		for _, text := range v.spell(run, false) {
			if !value || !isFiller(text) && !is("pronoun", text) {
				tokens = append(tokens, token{text: text, stem: stem(text), value: value})
			}
		}
	}
	return tokens
}

// isProperName reports whether a chunk is written like "Austen", and is no word of
// the API's titles. Ids and acronyms are not.
func (v *vocabulary) isProperName(chunk string) bool {
	letters := []rune(strings.TrimSuffix(chunk, "'s"))
	if len(letters) < 2 || !unicode.IsUpper(letters[0]) || !unicode.IsLower(letters[1]) {
		return false
	}
	isWord := !slices.ContainsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
	return isWord && !v.titled(strings.ToLower(string(letters)))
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
