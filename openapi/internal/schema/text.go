package schema

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

type rewrite struct {
	// hint is text without which the pattern cannot match.
	hint    string
	pattern func() *regexp.Regexp
	with    string
}

// compileLater spares a document's start the patterns that it never needs.
func compileLater(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var rewrites = sync.OnceValue(func() []rewrite {
	const target = `\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)`
	const link = `["“*_]*(?:\[[^\]]*\]` + target + `|<a [^>]*>[^<]*</a>|<?https?://\S*[^\s.,)])[,"”*_]*`
	// A sentence that only points at a page says nothing without its link.
	const lead = `(?:for (?:more|further|additional|details|information|an overview)|to learn)(?:[^.\n\[<]|\n[a-z]){0,120}\s*|` +
		`(?:see|refer to|learn more|read more|more info\w*)(?: also| about[^.\n\[<]{0,80}| at| in| here)?:?\s(?:the |our )?`
	const pointer = `(?i)(^|[.!?:]["”]?\s+|\n(?:> )?|<p>\s*)(?:(?:` + lead + `)` + link + `(?:\s+(?:and|or)\s+` + link + `)?` +
		`(?:\s(?:for (?:more|further)|for details|to learn more|in the)(?:[^.\n]|\n[a-z]){0,80})?|` +
		`(?:\[learn more[^\]]*\]` + target + `|<a [^>]*>learn more[^<]*</a>)(?: about[^.\n]{0,80})?)(?:\.["”*_]*(\s|$|</p>)| *(\n|$|</p>))`
	pointers := compileLater(pointer)
	return []rewrite{
		{"](", compileLater(`!\[[^\]]*\]` + target), ""},
		{"http", pointers, "$1$2$3"},
		{"ore information", pointers, "$1$2$3"}, // one that follows another
		{"](", compileLater(`\[([^\]]*)\]` + target), "$1"},
		{"<!--", compileLater(`(?s)<!--.*?-->`), ""},
		// Only real tags go: <owner> is a placeholder.
		{"<", compileLater(`(?i)<li>`), "\n- "},
		{"<", compileLater(`(?i)</?(?:p|br|div|ul|ol|li|dl|dt|dd|h[1-6]|hr|table|thead|tbody|tr|td|th|pre|note|important|fullname|blockquote|details|summary)(?:\s+[\w-]+=[^<>]*)?\s*/?>`), " "},
		{"<", compileLater(`(?i)</?(?:a|b|i|u|em|strong|span|font|img|sup|sub|small|tt)(?:\s+[\w-]+=[^<>]*)?\s*/?>`), ""},
		{"code>", compileLater(`</?code>`), "`"},
		{"**", compileLater(`\*\*([^*\s/][^*\n]*)\*\*`), "$1"},
		{"[!", compileLater(`>\s*\[![A-Z]+\]\s*>?`), ""},
	}
})

// Tidy drops what a description holds for a web page and not for a model:
// HTML, images, links to documentation and runs of white space.
func Tidy(text string) string {
	text = clip.Prose(text, MaxSource)
	if strings.ContainsAny(text, "<[*") || strings.Contains(text, "http") {
		for _, r := range rewrites() {
			if strings.Contains(text, r.hint) {
				text = r.pattern().ReplaceAllString(text, r.with)
			}
		}
	}
	if strings.Contains(text, ";") {
		text = html.UnescapeString(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return clip.Prose(strings.Join(lines, "\n"), maxDescription)
}

// maxDescription stays below the length at which clients cut descriptions.
const maxDescription = 1900

// MaxSource is how much of a description is read.
const MaxSource = 16_000

// FirstSentence returns the opening of a description, for a summary.
func FirstSentence(text string) string {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	text, _, _ = strings.Cut(text, ". ")
	return clip.Prose(strings.TrimSuffix(strings.TrimSpace(text), "."), 120)
}

// MarkDeprecated says so in a description that does not yet.
func MarkDeprecated(text string) string {
	if strings.Contains(strings.ToLower(text), "deprecated") {
		return text
	}
	return strings.TrimSpace("Deprecated. " + text)
}

// Repeats reports whether text says no more than the name does, as generated
// titles do: "Source Id" for source_id.
func Repeats(text, name string) bool {
	return len(text) <= 2*len(name)+8 && letters(strings.TrimPrefix(text, "The ")) == letters(name)
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
