package response

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// Headers that tell a model what to do next, and those that are all there is
// to a HEAD or OPTIONS.
var (
	guiding     = []string{"Location", "Operation-Location", "Retry-After", "Content-Range", "X-Total-Count", "X-Next-Page", "X-Next-Cursor", "X-Ms-Continuation"}
	descriptive = []string{"Content-Type", "Content-Length", "Etag", "Last-Modified", "Allow"}
)

func headerNotes(r *http.Response) []string {
	var notes []string
	add := func(names []string) {
		for _, name := range names {
			if value := r.Header[name]; len(value) > 0 && value[0] != "" {
				notes = append(notes, name+": "+value[0])
			}
		}
	}
	add(guiding)
	if r.Request.Method == http.MethodHead || r.Request.Method == http.MethodOptions {
		add(descriptive)
	}
	if next := nextLink(r.Header["Link"]); next != "" {
		notes = append(notes, "Next page: "+next)
	}
	return notes
}

var nextRelation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<([^>]*)>[^<]*?;\s*rel\s*=\s*(?:next\s*(?:[;,]|$)|"(?:[^"]*\s)?next(?:\s[^"]*)?")`)
})

func nextLink(links []string) string {
	for _, link := range links {
		if match := nextRelation().FindStringSubmatch(link); match != nil {
			return match[1]
		}
	}
	return ""
}

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<(?:style|script)\b.*?</(?:style|script)>|<[^>]*>`)
})

// Message returns the body as the words of an error.
func (a *Answer) Message() string {
	switch {
	case a.Kind == Empty || a.Kind == Binary:
		return http.StatusText(a.Status)
	case a.MediaType == "text/html" && a.Kind == Text:
		page := a.Text[:min(len(a.Text), 256<<10)]
		return strings.Join(strings.Fields(html.UnescapeString(markup().ReplaceAllString(page, " "))), " ")
	}
	return strings.TrimSpace(a.Text)
}
