// Package words splits names and text into words, at separators, at the humps
// of camelCase and at the end of an acronym.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split returns the words of a text as they are spelt: "repos/getHTTPStatus"
// gives repos, get, HTTP and Status.
func Split(text string) []string {
	var words []string
	for run := range Runs(text) {
		start := 0
		var previous rune
		for i, letter := range run {
			if i > 0 && beginsWord(previous, run[i:]) {
				words = append(words, run[start:i])
				start = i
			}
			previous = letter
		}
		words = append(words, run[start:])
	}
	return words
}

// beginsWord reports whether a word begins with the rest of a run.
func beginsWord(previous rune, rest string) bool {
	letter, size := utf8.DecodeRuneInString(rest)
	if !unicode.IsUpper(letter) {
		return false
	}
	if !unicode.IsUpper(previous) {
		return true
	}
	// An acronym ends before a capital that small letters follow, but the s of
	// "IDs" is only its plural.
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest[size:], "s"))
	return unicode.IsLower(next)
}

// Runs yields the runs of letters and digits in a text. Han characters stand
// alone, since nothing marks the words that they form.
func Runs(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i, r := range text {
			han := r >= utf8.RuneSelf && unicode.Is(unicode.Han, r)
			if !han && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				continue
			}
			if start < i && !yield(text[start:i]) {
				return
			}
			_, size := utf8.DecodeRuneInString(text[i:])
			start = i + size
			if han && !yield(text[i:start]) {
				return
			}
		}
		if start < len(text) {
			yield(text[start:])
		}
	}
}

// ASCII is Split for identifiers: any character outside ASCII is a separator.
func ASCII(text string) []string {
	return Split(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return ' '
		}
		return r
	}, text))
}
