package jsonschema

import (
	"regexp"
	"strings"
	"sync"
)

// A Pattern is a regular expression that is compiled when it is first used.
type Pattern struct {
	Text    string
	compile func() (*regexp.Regexp, error)
}

func newPattern(text string) *Pattern {
	compile := func() (*regexp.Regexp, error) { return regexp.Compile(widenSpaces(text)) }
	return &Pattern{Text: text, compile: sync.OnceValues(compile)}
}

// Allows reports whether the text matches. A pattern that Go cannot compile
// allows any text.
func (p *Pattern) Allows(text string) bool {
	compiled, err := p.compile()
	return err != nil || compiled.MatchString(text)
}

// What JavaScript, and so JSON Schema, means by \s and \S. Go's \s is ASCII alone.
const (
	spaces    = `\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}-\x{feff}`
	nonSpaces = `\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

// widenSpaces spells \s and \S out. Each list ends in a range, so that a "-"
// after it stays a plain character.
func widenSpaces(pattern string) string {
	var b strings.Builder
	inClass := false
	for pattern != "" {
		token := pattern[:1]
		if token == `\` && len(pattern) > 1 {
			token = pattern[:2]
		}
		pattern = pattern[len(token):]
		switch token {
		case "[", "]":
			inClass = token == "["
		case `\s`:
			token = asClass(spaces, inClass)
		case `\S`:
			token = asClass(nonSpaces, inClass)
		}
		b.WriteString(token)
	}
	return b.String()
}

func asClass(ranges string, inClass bool) string {
	if inClass {
		return ranges
	}
	return "[" + ranges + "]"
}
