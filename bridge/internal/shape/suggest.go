package shape

import (
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

const (
	// large is the size in bytes from which a suggestion adds at most half a percent.
	large = 16_000
	// linkSample is how much of a body is searched for links, which keeps the
	// suggestion from slowing an answer that is otherwise passed on unread.
	linkSample = 8 << 10
)

// Both say "next time", so that nobody repeats a write for a smaller answer.
const (
	suggestPaths   = `Large answer: next time pass _fields, with paths to keep or -paths to drop.`
	suggestNoLinks = `Large answer: next time pass _fields; "-**.*_url" drops its many links.`
)

// suggest returns the note that suggests _fields for a body, or "".
func (o Options) suggest(body string) string {
	if !o.Suggest || min(len(body), o.limit()) < large {
		return ""
	}
	// A string cannot be made smaller by paths.
	if body[0] != '{' && body[0] != '[' {
		return ""
	}
	if linkBytes(body[:linkSample]) >= linkSample/5 {
		return suggestNoLinks
	}
	return suggestPaths
}

// linkBytes counts the bytes of the strings whose keys end in _url.
func linkBytes(json string) int {
	total := 0
	for {
		_, rest, found := strings.Cut(json, `_url":"`)
		if !found {
			return total
		}
		var link string
		link, json, _ = strings.Cut(rest, `"`)
		total += len(link)
	}
}

// withSuggestion adds the suggestion to an uncut result that has room for it.
// Nothing is ever cut for its sake.
func (o Options) withSuggestion(result Result) Result {
	note := o.suggest(result.Body)
	if note != "" && clip.Fits(result.Body, o.limit()-result.notesSize()-1-len(note)) {
		result.Notes = append(result.Notes, note)
	}
	return result
}
