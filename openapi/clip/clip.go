// Package clip shortens text, and never in the middle of a character.
package clip

import (
	"strings"
	"unicode/utf8"
)

// Text returns at most limit characters of s, ending in "…" if it was shortened.
func Text(s string, limit int) string {
	if Fits(s, limit) {
		return s
	}
	if limit < 1 {
		return ""
	}
	return Prefix(s, limit-1) + "…"
}

// Fits reports whether s has at most limit characters. It counts them only when
// the number of bytes leaves the answer open.
func Fits(s string, limit int) bool {
	return len(s) <= limit || len(s)/utf8.UTFMax <= limit && utf8.RuneCountInString(s) <= limit
}

// Prefix returns the first n characters of s.
func Prefix(s string, n int) string {
	for i := range s {
		if n <= 0 {
			return s[:i]
		}
		n--
	}
	return s
}

// Bytes returns the whole characters among the first n bytes of s.
func Bytes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// Within is Text with a limit in bytes, which includes the "…".
func Within(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	if limit < len("…") {
		return ""
	}
	return Bytes(s, limit-len("…")) + "…"
}

// Prose cuts s to about limit bytes, at the end of a sentence if one is near,
// and marks the cut with "…".
func Prose(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	s = Bytes(s, limit)
	end := max(strings.LastIndex(s, ". ")+1, strings.LastIndex(s, "\n"))
	if end > len(s)/2 {
		return s[:end] + " …"
	}
	return s + "…"
}
