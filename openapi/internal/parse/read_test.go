package parse

import (
	"strings"
	"testing"
)

func TestReadDropsOnlyTheIndentationOfJSON(t *testing.T) {
	// The spaces of this string lie across the end of the reader's buffer.
	long := `"` + strings.Repeat(" ", 200<<10) + `"`
	for given, want := range map[string]string{
		"{\r\n  \"a\": [\r\n    \"  b\"\r\n  ]\r\n}": "{\r\n\"a\": [\r\n\"  b\"\r\n]\r\n}",
		"{\n  \"a\": " + long + "\n}\n":              "{\n\"a\": " + long + "\n}\n",
		"a:\n  b: |\n    text\n":                     "a:\n  b: |\n    text\n",
		"":                                           "",
	} {
		got, err := Read(strings.NewReader(given), 0)
		if err != nil || string(got) != want {
			t.Errorf("%.60q gave %.60q, %v", given, got, err)
		}
	}
}
