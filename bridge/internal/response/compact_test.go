package response

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func FuzzCompactAgreesWithFormat(f *testing.F) {
	f.Add(` { "a b" : [ 1.50 , -0, 1E+2 , true ] ,` + "\r\n\t" + `"a b" : { } } `)
	f.Add(`["\u00e9\/", "\\u0041", "\\", "\" ", "\ud83d\ude00", "\u000A\u001F\u0022\u2028", "<é>\b\f"]`)
	f.Add(`""`)
	f.Fuzz(func(t *testing.T, text string) {
		want := jsontext.Value(text)
		if want.Format(jsontext.AllowDuplicateNames(true)) != nil {
			t.Skip("it is not JSON")
		}
		if got := compact([]byte(text)); got != string(want) {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}
