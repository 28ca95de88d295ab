package search

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// maxWord is the length in bytes past which a run of letters is not a word.
const maxWord = 64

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
	text = strings.TrimSpace(plain(clip.Within(text, 600)))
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
