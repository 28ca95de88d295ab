package response

import (
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// salvage keeps what can be used of a body that did not end: the whole values of
// a watch, or the text of a log. A piece of one JSON value is of no use.
func (a reader) salvage(data []byte) {
	data = withoutBrokenEnd(data)
	if len(data) == 0 || a.identify(data) == call.Binary {
		return
	}
	text := string(a.decode(data))
	format := catalog.FormatOf(a.MediaType)
	if format != catalog.JSON && format != catalog.JSONLines {
		a.Form, a.Body = call.Text, text
		a.Partial, a.Fleeting = true, true
		return
	}
	// A number at the very end may have had more digits.
	array, end, _ := leadingValues(strings.TrimRight(text, "0123456789+-.eE"))
	if array == "[]" {
		return
	}
	a.Form, a.Body = call.JSON, array
	a.Partial, a.Fleeting = true, true
	if strings.TrimSpace(text[end:]) != "" {
		a.Notef("What follows the last whole value is left out.")
	}
}

// withoutBrokenEnd drops the first bytes of a character whose last have not come.
func withoutBrokenEnd(data []byte) []byte {
	for i := len(data) - 1; i >= max(0, len(data)-utf8.UTFMax); i-- {
		if utf8.RuneStart(data[i]) && !utf8.FullRune(data[i:]) {
			return data[:i]
		}
	}
	return data
}
