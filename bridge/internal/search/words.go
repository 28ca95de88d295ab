package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// maxWord is the length in bytes past which a run of letters is not a word.
const maxWord = 64

// runs yields the runs of letters and digits in s. Han characters stand alone,
// since nothing marks the words that they form.
func runs(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		emit := func(end int) bool { return end == start || end-start > maxWord || yield(s[start:end]) }
		for i, r := range s {
			han := r >= utf8.RuneSelf && unicode.Is(unicode.Han, r)
			if !han && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				if start < 0 {
					start = i
				}
				continue
			}
			if start >= 0 && !emit(i) || han && !yield(string(r)) {
				return
			}
			start = -1
		}
		if start >= 0 {
			emit(len(s))
		}
	}
}

// humps splits "getHTTPHeaders" into get, http and headers, and leaves "IDs" whole.
func humps(run string) []string {
	var parts []string
	letters, start := []rune(run), 0
	for i := 1; i < len(letters); i++ {
		rest := letters[i+1:]
		opensWord := len(rest) > 0 && unicode.IsLower(rest[0]) && string(rest) != "s"
		if unicode.IsUpper(letters[i]) && (unicode.IsLower(letters[i-1]) || opensWord) {
			parts = append(parts, strings.ToLower(string(letters[start:i])))
			start = i
		}
	}
	return append(parts, strings.ToLower(string(letters[start:])))
}

func stem(word string) string {
	// Snowball takes these for singulars that end in "s".
	if len(word) == 3 && plural(word) || strings.HasSuffix(word, "apis") {
		return word[:len(word)-1]
	}
	for _, ending := range []string{"ise", "ised", "ises", "ising", "isation", "isations"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) > 3 {
			word = root + "ize"
		}
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

func plural(word string) bool {
	before, ok := strings.CutSuffix(word, "s")
	return ok && len(before) > 1 && !strings.ContainsAny(before[len(before)-1:], "sui") &&
		word != "dns" && word != "tls" && word != "sms" && word != "alias" || word == "people"
}

// lead returns a description's first sentence, as plain text on one line.
func lead(text string) string {
	text = strings.TrimSpace(plain(clip(text, 600)))
	for _, end := range []string{"\n\n", "\r\n\r\n", ". ", ".\n", ".\r"} {
		text, _, _ = strings.Cut(text, end)
	}
	return strings.TrimSuffix(oneLine(text), ".")
}

// plain drops HTML tags and the targets of Markdown links.
func plain(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "<]")
		if i < 0 {
			return out.String() + text
		}
		out.WriteString(text[:i])
		text = text[i:]
		closer := ""
		switch {
		case strings.HasPrefix(text, "]("):
			closer = ")"
		case text[0] == '<' && !strings.HasPrefix(text, "< "):
			closer = ">"
		default:
			out.WriteByte(text[0])
			text = text[1:]
			continue
		}
		_, text, _ = strings.Cut(text, closer)
	}
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// clip shortens s to at most limit bytes, and marks the cut.
func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len("…")], "") + "…"
}
