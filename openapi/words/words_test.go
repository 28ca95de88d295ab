package words_test

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/words"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "",
		"repos/getHTTPStatus": "repos get HTTP Status",
		"--list_tags.v2":      "list tags v2",
		"userIDsByURLs":       "user IDs By URLs",
		"APIUsers":            "API Users",
		"S3Bucket":            "S3 Bucket",
		"größeÄndern":         "größe Ändern",
		"get用户id":             "get 用 户 id",
		"a\xffb":              "a b",
	} {
		got := strings.Join(words.Split(text), " ")
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestASCII(t *testing.T) {
	got := strings.Join(words.ASCII("getCafé用户List"), " ")
	if got != "get Caf List" {
		t.Error(got)
	}
}
