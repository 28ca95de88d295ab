package setup

import "strings"

const (
	blanks     = " \t"
	whitespace = " \t\r\n"
)

// newline is the line ending that text uses.
func newline(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// endLine ends the last line of text, if there is one.
func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + newline(text)
}

func lineStart(text string, i int) int { return strings.LastIndexByte(text[:i], '\n') + 1 }

// lineEnd is the offset of the line ending after i, or the end of text.
func lineEnd(text string, i int) int {
	rest, _, _ := strings.Cut(text[i:], "\n")
	return i + len(strings.TrimSuffix(rest, "\r"))
}

func nextLine(text string, i int) int {
	rest, _, _ := strings.Cut(text[i:], "\n")
	return min(i+len(rest)+1, len(text))
}

// indentAt returns the indentation of the line that holds i, and whether only that precedes i.
func indentAt(text string, i int) (indent string, first bool) {
	line := text[lineStart(text, i):i]
	rest := strings.TrimLeft(line, blanks)
	return line[:len(line)-len(rest)], rest == ""
}

// skip returns the first offset from i on that holds none of chars.
func skip(text string, i int, chars string) int {
	return len(text) - len(strings.TrimLeft(text[i:], chars))
}

// skipBack returns the offset at which the run of chars before i begins.
func skipBack(text string, i int, chars string) int {
	return len(strings.TrimRight(text[:i], chars))
}

func splice(text string, start, end int, insert string) string {
	return text[:start] + insert + text[end:]
}
