package call

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// An Answer is what a handler has found out: whole, unmasked and uncut.
type Answer struct {
	Status    int
	Header    http.Header
	MediaType string
	Form      Form
	// Body is UTF-8.
	Body string
	// Data holds the bytes that came, if Body is not those.
	Data []byte
	// Size is that of the body as it was read.
	Size  int
	Notes []Note
	// Parts is set on a compound's answer, in place of Body.
	Parts []Part

	// Next holds the arguments for the next page, if the answer has one.
	Next json.RawMessage

	// File says that Body is a file, byte for byte.
	File bool
	// Partial says that the API had more to send. Such an answer feeds no other call.
	Partial bool
	// Doubt, if set, says why the answer is not to be written anywhere as a whole,
	// as in "is one page of several". A single value from it may be.
	Doubt string
	// Fleeting says that the same call would not give this answer again, even if
	// it only reads.
	Fleeting bool
	// Opening, if set, is how many bytes of a stream's text are within its limits.
	Opening int
	// HeldAs is the id under which the answer is held already.
	HeldAs string
}

// A Form says what an answer's Body is.
type Form int

// The forms. The first two have no Body, JSON is valid and compact, and Streamed
// is the text of a stream or a job.
const (
	Empty Form = iota
	Binary
	Text
	JSON
	Streamed
)

// A Part is how one call of a compound went. Call is nil if it was not made.
type Part struct {
	Key    string
	Call   *Call
	Answer *Answer
	Err    error
}

// A Note is a line that is shown beside an answer.
type Note struct {
	Text string
	Kind NoteKind
}

// A NoteKind says how far a note may be shortened.
type NoteKind int

// The kinds of note, in the order in which they are shown. A Cursor holds a value
// that a later call needs, and is never shortened to fit. An Aside is kept very short.
const (
	Remark NoteKind = iota
	Cursor
	Aside
)

// Notef adds a remark.
func (a *Answer) Notef(format string, args ...any) {
	a.Notes = append(a.Notes, Note{Text: fmt.Sprintf(format, args...)})
}

// WithoutBody returns the status and notes alone, to go beside an error that
// quotes what matters of the body.
func (a *Answer) WithoutBody() *Answer {
	if a == nil {
		return nil
	}
	return &Answer{Status: a.Status, Header: a.Header, Size: a.Size, Notes: a.Notes, Fleeting: a.Fleeting}
}

// StatusLine returns "HTTP 204 No Content" and the like.
func (a *Answer) StatusLine() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", a.Status, http.StatusText(a.Status)))
}
