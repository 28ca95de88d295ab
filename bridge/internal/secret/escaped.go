package secret

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
)

// An escapedSecret finds a secret whose signs are escaped in any way. Each library
// has its own idea of which signs need it.
type escapedSecret struct {
	// anchor is the longest run that no escaping changes. Most text lacks it, and
	// is spared the pattern.
	anchor  string
	pattern func() *regexp.Regexp
}

func newEscapedSecret(secret string) escapedSecret {
	e := escapedSecret{pattern: sync.OnceValue(func() *regexp.Regexp { return anyEscaping(secret) })}
	for run := range strings.FieldsFuncSeq(secret, isSign) {
		if len(run) > len(e.anchor) {
			e.anchor = run
		}
	}
	return e
}

func (e escapedSecret) in(text string) bool {
	return strings.Contains(text, e.anchor) && e.pattern().MatchString(text)
}

// isSign is false for what is never escaped.
func isSign(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
}

func anyEscaping(secret string) *regexp.Regexp {
	var pattern strings.Builder
	for _, r := range secret {
		if isSign(r) {
			pattern.WriteString("(?i:" + strings.Join(escapesOf(r), "|") + ")")
		} else {
			pattern.WriteRune(r)
		}
	}
	return regexp.MustCompile(pattern.String())
}

// escapesOf returns patterns for a sign in JSON, HTML and a URL, also where one of
// those is inside another.
func escapesOf(r rune) []string {
	var percent, unicodeEscape string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)?%02x", b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		unicodeEscape += fmt.Sprintf(`\\+u%04x`, unit)
	}
	escapes := []string{percent, unicodeEscape, fmt.Sprintf("&#(?:0*%d|x0*%x);", r, r), "&[a-z]{2,6};", `\\*` + regexp.QuoteMeta(string(r))}
	if r == ' ' {
		return append(escapes, `\+`)
	}
	return escapes
}
