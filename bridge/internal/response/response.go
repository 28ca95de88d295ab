// Package response reads an API's answer into a form that a model can take.
package response

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Kind says what an answer holds, and so how it is cut.
type Kind int

// The kinds of answer.
const (
	// Text is in Answer.Text, as UTF-8.
	Text Kind = iota
	// JSON is in Answer.Text, valid and compact.
	JSON
	// Streamed is the Text of a stream or job, which has its own limits.
	Streamed
	// Binary is in Answer.Data.
	Binary
	// Empty has the status line as its Text.
	Empty
)

// An Answer is a response, read whole.
type Answer struct {
	Status    int
	Header    http.Header
	Kind      Kind
	Text      string
	Data      []byte
	MediaType string
	// Size is that of the body as read.
	Size  int
	Notes []string
	// Cut is set if a stream was ended by a limit, whatever its Kind became.
	Cut bool
}

// Head returns the answer so far: all but the body.
func Head(r *http.Response) Answer {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return Answer{Status: r.StatusCode, Header: r.Header, MediaType: strings.ToLower(strings.TrimSpace(mediaType)), Notes: headerNotes(r)}
}

// IsStream reports a successful answer that may never end.
func IsStream(r *http.Response, a Answer) bool {
	endless := a.MediaType == "text/event-stream" || r.ContentLength < 0 && !r.Uncompressed && catalog.FormatOf(a.MediaType) == catalog.JSONLines
	return endless && r.StatusCode/100 == 2 && r.StatusCode != http.StatusNoContent && r.Request.Method != http.MethodHead
}

// Read adds the body. JSON that is cut off is an error. Where the document
// promises JSON, so is a web page, and so is a read's answer that only claims to
// be JSON; after a write, that may be a bare word of success.
func (a *Answer) Read(r *http.Response, promisesJSON bool) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer release(buffer)
	if err := readBody(r, buffer); err != nil {
		return err
	}
	data := buffer.Bytes()
	a.Size = len(data)
	// The usual answer takes one pass, which also checks its UTF-8.
	if a.MediaType == "application/json" && a.charset() == "" && a.takeJSON(data, false) == nil {
		return nil
	}
	// A page is no surprise where the document offers one too.
	promisesJSON = promisesJSON && (a.MediaType != "text/html" || !strings.Contains(r.Request.Header.Get("Accept"), "text/html"))
	strict := promisesJSON && r.Request.Method == http.MethodGet && catalog.FormatOf(a.MediaType) == catalog.JSON
	if len(data) > 0 && a.identify(data) == Binary {
		a.Kind, a.Data = Binary, bytes.Clone(data)
	} else if err := a.readText(a.decode(data), promisesJSON); err != nil {
		return err
	}
	if strict && (a.Kind == Text && !isPythonJSON(a.Text) || a.MediaType == "application/octet-stream") {
		a.Notes = nil
		return fmt.Errorf("the API answered %s with something that is not valid JSON: %s", StatusLine(a.Status), cmp.Or(a.Text, "binary data"))
	}
	return nil
}

// identify mends a media type that is missing or that the bytes contradict, and
// says whether they are Text or Binary.
func (a *Answer) identify(data []byte) Kind {
	seen, _, _ := strings.Cut(http.DetectContentType(data), ";")
	looksLikeText := strings.HasPrefix(seen, "text/")
	switch {
	case a.MediaType == "" || strings.HasSuffix(a.MediaType, "/octet-stream"):
		// With no charset to go by, only UTF-8 is safely text.
		if looksLikeText && a.charset() == "" && !utf8.Valid(data) {
			seen = "application/octet-stream"
		}
		a.MediaType = seen
	case strings.HasPrefix(a.MediaType, "image/") && strings.HasPrefix(seen, "image/"):
		a.MediaType = seen // clients refuse a JPEG that is called a PNG
	case catalog.FormatOf(a.MediaType) != catalog.Binary:
		if looksLikeText || a.charset() != "" || utf8.Valid(data) {
			return Text
		}
		a.MediaType = seen
	case looksLikeText && (strings.HasPrefix(a.MediaType, "application/") || strings.HasPrefix(a.MediaType, "message/")) && !strings.Contains(a.MediaType, "pdf") && utf8.Valid(data):
		return Text // under a media type that we do not know
	}
	if catalog.FormatOf(a.MediaType) == catalog.Binary {
		return Binary
	}
	return Text
}

// readText takes UTF-8 as JSON if it is that, whatever it is called.
func (a *Answer) readText(data []byte, promisesJSON bool) error {
	format, opening := catalog.FormatOf(a.MediaType), bytes.TrimSpace(data)
	if len(data) == 0 || len(opening) == 0 && format != catalog.Text {
		a.Kind, a.Text = Empty, StatusLine(a.Status)
		return nil
	}
	claimed := format == catalog.JSON || format == catalog.JSONLines
	structured := bytes.HasPrefix(opening, []byte("{")) || bytes.HasPrefix(opening, []byte("["))
	var err error
	if format == catalog.JSON || structured && format != catalog.JSONLines {
		if err = a.takeJSON(data, true); err == nil {
			return nil
		}
	}
	a.Text = string(data)
	if format == catalog.JSONLines || claimed && structured {
		if err = a.joinValues(); err == nil {
			return nil
		}
	}
	// Some frameworks call every plain word text/html.
	if promisesJSON && (claimed || a.MediaType == "text/html") && bytes.HasPrefix(opening, []byte("<")) {
		a.MediaType = "text/html"
		return fmt.Errorf("the API answered %s with a web page, not JSON; check the base URL: %s", StatusLine(a.Status), a.Message())
	}
	if claimed {
		return a.flawed(err)
	}
	return nil
}

// StatusLine returns "HTTP 204 No Content" and the like.
func StatusLine(status int) string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, http.StatusText(status)))
}
