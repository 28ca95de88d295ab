package response

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<(?:style|script)\b.*?</(?:style|script)>|<[^>]*>`)
})

// maxPage is how much of a web page is read for its words.
const maxPage = 256 << 10

// Message returns an answer's body as the words of an error.
func Message(a *call.Answer) string {
	switch {
	case a.Body == "":
		return http.StatusText(a.Status)
	case a.MediaType == "text/html" && a.Form == call.Text:
		words := html.UnescapeString(markup().ReplaceAllString(clip.Bytes(a.Body, maxPage), " "))
		return strings.Join(strings.Fields(words), " ")
	}
	return strings.TrimSpace(a.Body)
}
