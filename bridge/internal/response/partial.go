package response

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// ErrUnfinished marks a body that is one JSON value without its end, which no watch gives.
var ErrUnfinished = errors.New("its JSON is unfinished")

// salvage keeps what can be used of a body that stopped for this cause: the text of
// a log, the whole values of a watch, or the whole items of an array.
func (a reader) salvage(data []byte, cause error) error {
	data = withoutBrokenEnd(data)
	if len(data) == 0 || a.identify(data) == call.Binary {
		return cause
	}
	text := string(a.decode(data))
	format := catalog.FormatOf(a.MediaType)
	if format != catalog.JSON && format != catalog.JSONLines {
		a.keepPartial(call.Text, text)
		return cause
	}
	// A number at the very end may have had more digits.
	whole := strings.TrimRight(text, "0123456789+-.eE")
	if array, end, _ := leadingValues(whole); array != "[]" {
		a.keepPartial(call.JSON, array)
		if strings.TrimSpace(text[end:]) != "" {
			a.Notef("What follows the last whole value is left out.")
		}
		return cause
	}
	// One that is merely too large is to be asked for in pages.
	if items := leadingItems(whole); items != "" && !errors.Is(cause, ErrTooLarge) {
		a.keepPartial(call.JSON, items)
		return fmt.Errorf("%w; %w", cause, ErrUnfinished)
	}
	return cause
}

func (a reader) keepPartial(form call.Form, body string) {
	a.Form, a.Body = form, body
	a.Partial, a.Fleeting = true, true
}

// leadingItems closes an array after its last whole item, or returns "" if it has none.
func leadingItems(text string) string {
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	if token, _ := decoder.ReadToken(); token.Kind() != '[' {
		return ""
	}
	end := 0
	for decoder.SkipValue() == nil {
		end = int(decoder.InputOffset())
	}
	return string(tree.Read(text[:end] + "]").JSON())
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
