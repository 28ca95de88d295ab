// Package response reads an API's answer into a form that a model can take.
package response

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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

// Read adds the body. If the document promises JSON, a web page or other text
// that only claims to be JSON is an error; a cut-off one always is.
func (a *Answer) Read(r *http.Response, promisesJSON bool) error {
	data, err := readBody(r)
	if err != nil {
		return err
	}
	if a.Size = len(data); len(data) == 0 {
		a.Kind, a.Text = Empty, StatusLine(a.Status)
		return nil
	}
	declared := a.MediaType
	if declared == "" || declared == "application/octet-stream" {
		a.MediaType, _, _ = strings.Cut(http.DetectContentType(data), ";")
	}
	format := catalog.FormatOf(a.MediaType)
	if format == catalog.Binary && !isText(a.MediaType, data) || declared != a.MediaType && !utf8.Valid(data) {
		a.Kind, a.Data = Binary, data
		return nil
	}
	data = a.decode(data)
	opening := bytes.TrimSpace(data)
	structured := bytes.HasPrefix(opening, []byte("{")) || bytes.HasPrefix(opening, []byte("["))
	if format == catalog.JSON || structured && format != catalog.JSONLines {
		if compact, ok := compactJSON(data); ok {
			a.Kind, a.Text = JSON, compact
			return nil
		}
	}
	a.Text = string(data)
	if (format == catalog.JSON && structured || format == catalog.JSONLines) && a.JoinLines() {
		return nil
	}
	switch {
	case len(opening) == 0:
	case format == catalog.JSON && (structured || promisesJSON), format == catalog.JSONLines:
		return fmt.Errorf("the API answered %s with JSON that is broken or cut off: %s", StatusLine(a.Status), a.Text)
	case a.MediaType == "text/html" && promisesJSON:
		return fmt.Errorf("the API answered %s with a web page, not JSON; check the base URL: %s", StatusLine(a.Status), a.Message())
	}
	return nil
}

// isText recognises text under a media type that we do not know.
func isText(mediaType string, data []byte) bool {
	return strings.HasPrefix(mediaType, "application/") && utf8.Valid(data) && !bytes.ContainsRune(data, 0) &&
		strings.HasPrefix(http.DetectContentType(data), "text/") && !strings.Contains(mediaType, "pdf")
}

// decode converts the body to UTF-8 from its declared charset.
func (a *Answer) decode(data []byte) []byte {
	_, parameters, _ := mime.ParseMediaType(a.Header.Get("Content-Type"))
	charset := strings.ToLower(cmp.Or(parameters["charset"], "utf-8"))
	if charset == "utf-8" && utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte("\uFEFF"))
	}
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		encoding = unicode.UTF8
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	if bytes.ContainsRune(data, utf8.RuneError) {
		a.Notes = append(a.Notes, "Bytes that are not valid "+charset+" are shown as \uFFFD.")
	}
	return data
}

// compactJSON keeps key order and digits, and writes escaped letters out.
func compactJSON(data []byte) (string, bool) {
	compact, err := jsontext.AppendFormat(nil, data, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return string(compact), err == nil
}

// JoinLines turns a text of JSON Lines into one array, if that is what it is.
func (a *Answer) JoinLines() bool {
	var items []string
	for line := range strings.Lines(a.Text) {
		if line = strings.Trim(line, "\x1e \t\r\n"); line == "" {
			continue
		}
		item, ok := compactJSON([]byte(line))
		if !ok {
			return false
		}
		items = append(items, item)
	}
	a.Kind, a.Text = JSON, "["+strings.Join(items, ",")+"]"
	return true
}

// StatusLine returns "HTTP 204 No Content" and the like.
func StatusLine(status int) string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, http.StatusText(status)))
}
