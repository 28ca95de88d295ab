package secret

import (
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Masked stands in for a secret.
const Masked = "[masked]"

// HoldsMask reports whether a text has Masked in it, however that is spelt.
func HoldsMask(text string) bool { return maskItself().In(text) }

var maskItself = sync.OnceValue(func() List { return List{}.With(Masked) })

// In reports whether the text holds a secret.
func (l List) In(text string) bool {
	return slices.ContainsFunc(l.spellings, func(spelling string) bool { return strings.Contains(text, spelling) }) ||
		slices.ContainsFunc(l.escaped, func(e escapedSecret) bool { return e.in(text) })
}

// Mask replaces each secret in the text. Text that is valid JSON stays so.
func (l List) Mask(text string) string {
	if !l.In(text) {
		return text
	}
	if tree.Read(text) != nil {
		return l.maskJSON(text)
	}
	return l.replace(text)
}

func (l List) replace(text string) string {
	for _, spelling := range l.spellings {
		text = strings.ReplaceAll(text, spelling, Masked)
	}
	for _, e := range l.escaped {
		if e.in(text) {
			text = e.pattern().ReplaceAllLiteralString(text, Masked)
		}
	}
	return text
}

// maskJSON masks each string and number by itself, and copies what is between them.
func (l List) maskJSON(json string) string {
	var masked strings.Builder
	masked.Grow(len(json))
	for json != "" {
		token := json[:tokenEnd(json)]
		json = json[len(token):]
		masked.WriteString(l.maskToken(token))
	}
	return masked.String()
}

// tokenEnd returns the length of the string or number that the JSON begins
// with, or else 1.
func tokenEnd(json string) int {
	if json[0] == '"' {
		return tree.StringEnd(json, 0)
	}
	end := 0
	for end < len(json) && isInNumber(json[end]) {
		end++
	}
	return max(1, end)
}

func isInNumber(c byte) bool {
	return c >= '0' && c <= '9' || c == '+' || c == '-' || c == '.' || c == 'e' || c == 'E'
}

func (l List) maskToken(token string) string {
	if len(token) < minLength || !l.In(token) {
		return token
	}
	if token[0] != '"' {
		return tree.Quote(Masked)
	}
	return tree.Quote(l.replace(tree.Unquote(token)))
}

// Hold masks text that may go on, and splits off an end that could be the start
// of a secret.
func (l List) Hold(text string) (safe, held string) {
	text = l.replace(text)
	at := len(text)
	for _, secret := range l.spellings {
		for i := max(0, len(text)-len(secret)+1); i < at; i++ {
			if strings.HasPrefix(secret, text[i:]) {
				at = i
			}
		}
	}
	return text[:at], text[at:]
}

// minPrefix is how much of a secret's start is more than chance.
const minPrefix = 4

// MaskEnd masks the start of a secret with which a text breaks off.
func (l List) MaskEnd(text string) string {
	safe, held := l.Hold(text)
	if len(held) < minPrefix {
		return text
	}
	return safe + Masked
}
