package response

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// takeJSON makes valid JSON the answer, and overwrites data only then. It keeps
// key order and digits, and writes escaped letters out.
func (a reader) takeJSON(data jsontext.Value, loneSurrogates bool) error {
	if len(data) >= largeJSON && data.IsValid(jsontext.AllowDuplicateNames(true)) {
		a.Form, a.Body = call.JSON, compact(data)
		return nil
	}
	err := data.Format(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(loneSurrogates))
	if err == nil {
		a.Form, a.Body = call.JSON, string(data)
	}
	return err
}

// JoinLines turns a stream's text into one array, if it is JSON Lines.
func JoinLines(a *call.Answer) bool { return reader{a}.joinValues() == nil }

// joinValues turns the body into an array, if it is a run of whole values.
func (a reader) joinValues() error {
	array, _, err := leadingValues(a.Body)
	if err == nil {
		a.Form, a.Body = call.JSON, array
	}
	return err
}

// leadingValues returns, as an array, the values that the text begins with, and
// where they end. It does not go by lines, since those of json-seq may span several.
func leadingValues(text string) (array string, end int, err error) {
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	decoder := jsontext.NewDecoder(strings.NewReader(strings.ReplaceAll(text, "\x1e", "\n")), lenient...)
	joined := append(make([]byte, 0, len(text)+2), '[')
	for {
		value, err := decoder.ReadValue()
		if errors.Is(err, io.EOF) {
			return string(append(joined, ']')), len(text), nil
		}
		if err != nil {
			return string(append(joined, ']')), end, err
		}
		if end > 0 {
			joined = append(joined, ',')
		}
		joined, _ = jsontext.AppendFormat(joined, value, lenient...)
		end = int(decoder.InputOffset())
	}
}

// isPythonJSON allows the NaN and Infinity that Python writes by default.
func isPythonJSON(text string) bool {
	return jsontext.Value(strings.NewReplacer("NaN", "0", "Infinity", "0").Replace(text)).IsValid()
}

// flawed judges a text that was said to be JSON. One that is whole, such as a
// bare word or Python's NaN, is still the API's answer.
func (a reader) flawed(err error) error {
	switch syntax, _ := errors.AsType[*jsontext.SyntacticError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the API answered %s with JSON that is cut off: %s", a.StatusLine(), a.Body)
	case syntax != nil && syntax.Err.Error() == "exceeded max depth":
		return errors.New("the API's answer is nested deeper than the limit of 10,000 levels")
	}
	a.Doubt = "is not valid JSON"
	a.Notef("The answer is not valid JSON, though the API says so; it is shown as it came.")
	return nil
}
