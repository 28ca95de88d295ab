package response

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// takeJSON makes valid JSON the answer, and overwrites data only then. It keeps
// key order and digits, and writes escaped letters out.
func (a *Answer) takeJSON(data jsontext.Value, loneSurrogates bool) error {
	err := data.Format(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(loneSurrogates))
	if err == nil {
		a.Kind, a.Text = JSON, string(data)
	}
	return err
}

// JoinLines turns a text of JSON Lines into one array, if that is what it is.
func (a *Answer) JoinLines() bool { return a.joinValues() == nil }

// joinValues takes any run of values, since those of json-seq may span lines.
func (a *Answer) joinValues() error {
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	decoder := jsontext.NewDecoder(strings.NewReader(strings.ReplaceAll(a.Text, "\x1e", "\n")), lenient...)
	array := append(make([]byte, 0, len(a.Text)+2), '[')
	for {
		value, err := decoder.ReadValue()
		if errors.Is(err, io.EOF) {
			a.Kind, a.Text = JSON, string(append(array, ']'))
			return nil
		} else if err != nil {
			return err
		}
		if len(array) > 1 {
			array = append(array, ',')
		}
		array, _ = jsontext.AppendFormat(array, value, lenient...)
	}
}

// isPythonJSON allows the NaN and Infinity that Python writes by default.
func isPythonJSON(text string) bool {
	return jsontext.Value(strings.NewReplacer("NaN", "0", "Infinity", "0").Replace(text)).IsValid()
}

// flawed judges a text that was said to be JSON. One that is whole, such as a
// bare word or Python's NaN, is still the API's answer.
func (a *Answer) flawed(err error) error {
	switch syntax, _ := errors.AsType[*jsontext.SyntacticError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the API answered %s with JSON that is cut off: %s", StatusLine(a.Status), a.Text)
	case syntax != nil && syntax.Err.Error() == "exceeded max depth":
		return errors.New("the API's answer is nested deeper than the limit of 10,000 levels")
	}
	a.Notes = append(a.Notes, "The answer is not valid JSON, though the API says so; it is shown as it came.")
	return nil
}
