package response

import (
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/paging"
)

// NextPage begins the note that leads to the next page.
const NextPage = "Next page: "

var (
	// guiding headers tell a model what to do next, or what went amiss.
	guiding = []string{
		"Location", "Operation-Location", "Retry-After", "Content-Range", "X-Total-Count", "X-Next-Page", "X-Next-Cursor", "X-Ms-Continuation",
		"Warning", "Deprecation", "Sunset", "WWW-Authenticate",
	}
	// descriptive headers are all that there is to a HEAD or OPTIONS.
	descriptive = []string{"Content-Type", "Content-Length", "ETag", "Last-Modified", "Allow"}
	// plumbing headers say nothing to a model, even if the document declares them.
	plumbing = []string{"content-type", "content-length", "content-encoding", "transfer-encoding", "connection", "date", "vary"}
	// cursorWords mark the headers whose value a later call may need whole.
	cursorWords = strings.Fields("next cursor token continu marker page link location etag after offset scroll bookmark sync")
)

func headerNotes(r *http.Response, declared []string) []call.Note {
	names := guiding
	if r.Request.Method == http.MethodHead || r.Request.Method == http.MethodOptions {
		names = slices.Concat(names, descriptive)
	}
	next := paging.NextLink(r.Header)
	for _, name := range declared {
		if isWorthShowing(strings.ToLower(name), r.Header) && !slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) }) {
			names = append(slices.Clip(names), name)
		}
	}
	var notes []call.Note
	for _, name := range names {
		value := strings.Join(r.Header.Values(name), ", ")
		if value != "" {
			notes = append(notes, call.Note{Text: name + ": " + strings.ToValidUTF8(value, "\uFFFD"), Kind: noteKind(strings.ToLower(name))})
		}
	}
	if next != "" {
		notes = append(notes, call.Note{Text: NextPage + next, Kind: call.Cursor})
	}
	return notes
}

func isWorthShowing(name string, header http.Header) bool {
	if name == "link" {
		// Of a list's links only the next is of use, and it has its own note.
		return paging.NextLink(header) == "" && !strings.Contains(header.Get("Link"), `"prev"`)
	}
	return !slices.Contains(plumbing, name) && !strings.Contains(name, "cookie") && !strings.HasPrefix(name, "access-control-")
}

func noteKind(name string) call.NoteKind {
	switch {
	case name == "warning": // Kubernetes sends one for each misspelt field.
		return call.Remark
	case slices.ContainsFunc(cursorWords, func(word string) bool { return strings.Contains(name, word) }):
		return call.Cursor
	}
	return call.Aside
}
