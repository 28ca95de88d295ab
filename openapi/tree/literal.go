package tree

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Quote returns the text as a JSON string. Invalid UTF-8 becomes U+FFFD.
func Quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

// Unquote returns the text of a JSON string. A lone surrogate becomes U+FFFD.
func Unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, quoted)
	return string(text)
}

// StringEnd returns the position after the JSON string that starts at i, or the
// length of the text if the string is not closed.
func StringEnd(json string, i int) int {
	for {
		n := strings.IndexByte(json[i+1:], '"')
		if n < 0 {
			return len(json)
		}
		i += 1 + n
		slashes := 0
		for json[i-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i + 1
		}
	}
}

// Read returns the text as a node, or nil if it is not valid JSON.
func Read(json string) *Node {
	if !jsontext.Value(json).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		return nil
	}
	return Raw(strings.TrimSpace(json))
}

// IsNumber reports whether s is a JSON number.
func IsNumber(s string) bool {
	v := jsontext.Value(s)
	return v.Kind() == '0' && s == strings.TrimSpace(s) && v.IsValid()
}
