package request

import (
	"net/url"
	"strings"
)

// An escaper makes text safe for one place in a request.
type escaper func(string) string

func verbatim(s string) string { return s }

func escapeQuery(s string) string { return escapeExcept(s, "") }

// Even with allowReserved, & # and + would split or change the value, and a
// query may not hold brackets.
func escapeReserved(s string) string { return escapeExcept(s, "%:/?@!$'()*,;=") }

// escapeWholeQuery takes a query that the caller has written out.
func escapeWholeQuery(s string) string { return escapeExcept(s, "%:/?@!$&'()*+,;=") }

func escapeCookie(s string) string { return escapeExcept(s, "!#$&'()*+/:<=>?@[]^`{|}") }

func escapeToken(s string) string { return escapeExcept(s, "!#$&'*+^`|") }

func escapeLiteralPath(s string) string { return escapeExcept(s, "%/:@!$&'()*+,;=") }

func escapeSegments(s string) string { return strings.ReplaceAll(url.PathEscape(s), "%2F", "/") }

// escapeExcept percent-encodes all but unreserved characters and those to keep.
// Keeping "%" keeps the escapes that the text already has.
func escapeExcept(s, keep string) string {
	const hex = "0123456789ABCDEF"
	var b []byte
	done := 0
	for i := range len(s) {
		c := s[i]
		plain := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '-' || c == '.' || c == '_' || c == '~'
		if !plain && strings.IndexByte(keep, c) >= 0 {
			plain = c != '%' || i+2 < len(s) && strings.Trim(s[i+1:i+3], hex+"abcdef") == ""
		}
		if !plain {
			b, done = append(append(b, s[done:i]...), '%', hex[c>>4], hex[c&15]), i+1
		}
	}
	if b == nil {
		return s
	}
	return string(b) + s[done:]
}
