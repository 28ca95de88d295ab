// Package response reads an API's answer into a form that a model can take.
package response

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Expected is what the document says of an operation's answers.
type Expected struct {
	*catalog.Detail
	// Progress, if set, is given the body as it arrives.
	Progress io.Writer
	// Reserve, if set, is asked before the body may take so many bytes in all.
	Reserve func(total int) error
}

func (e Expected) reserve(total int) error {
	if e.Reserve == nil {
		return nil
	}
	return e.Reserve(total)
}

// A reader fills in one answer.
type reader struct {
	*call.Answer
}

// Head returns the answer so far: all but the body.
func Head(r *http.Response, detail *catalog.Detail) *call.Answer {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return &call.Answer{
		Status:    r.StatusCode,
		Header:    r.Header,
		MediaType: strings.ToLower(strings.TrimSpace(mediaType)),
		Notes:     headerNotes(r, detail.Headers),
		Doubt:     doubtAbout(r),
		Partial:   r.StatusCode == http.StatusPartialContent,
	}
}

// HasContent reports a success that can have a body.
func HasContent(r *http.Response) bool {
	return r.StatusCode/100 == 2 && r.StatusCode != http.StatusNoContent && r.Request.Method != http.MethodHead
}

// Read adds the body to an answer. If a body of no stated length does not end,
// the answer is Partial and holds what arrived, beside the error.
func Read(answer *call.Answer, r *http.Response, expected Expected) error {
	body := buffers.Get().(*buffer)
	defer release(body)
	err := readBody(r, body, expected)
	a, data := reader{answer}, body.data
	a.Size = len(data)
	isSequence := a.isSequence(r, expected.Detail, data)
	switch {
	case err != nil && isSequence && len(data) == 0 && r.ContentLength < 0:
		a.keepPartial(call.JSON, "[]")
		return err
	case err != nil && HasContent(r) && r.ContentLength < 0:
		return a.salvage(data, err)
	case err != nil:
		return err
	case HasContent(r) && a.isFile(expected.Files):
		a.takeFile(data)
		return nil
	case isSequence && a.takeSequence(data):
		return nil
	}
	return a.take(data, r.Request, r.StatusCode/100 == 2 && promisesJSON(expected.Detail))
}

func promisesJSON(detail *catalog.Detail) bool {
	first, _, _ := strings.Cut(detail.Accept, ",")
	return catalog.FormatOf(first) == catalog.JSON
}

// take reads a whole body. JSON that is cut off is an error. Where the document
// promises JSON, so is a web page, and so is a read's answer that only claims to
// be JSON; after a write, that may be a bare word of success.
func (a reader) take(data []byte, r *http.Request, promisesJSON bool) error {
	// The usual answer takes one pass, which also checks its UTF-8.
	if a.MediaType == "application/json" && a.charset() == "" && a.takeJSON(data, false) == nil {
		return nil
	}
	// A page is no surprise where the document offers one too.
	if a.MediaType == "text/html" && strings.Contains(r.Header.Get("Accept"), "text/html") {
		promisesJSON = false
	}
	strict := promisesJSON && r.Method == http.MethodGet && catalog.FormatOf(a.MediaType) == catalog.JSON
	if len(data) > 0 && a.identify(data) == call.Binary {
		a.Form, a.Data = call.Binary, bytes.Clone(data)
	} else if err := a.readText(a.decode(data), promisesJSON); err != nil {
		return err
	}
	if strict && (a.Form == call.Text && !isPythonJSON(a.Body) || a.MediaType == "application/octet-stream") {
		a.Notes = nil
		return fmt.Errorf("the API answered %s with something that is not valid JSON: %s", a.StatusLine(), cmp.Or(a.Body, "binary data"))
	}
	return nil
}

// identify mends a media type that is missing or that the bytes contradict, and
// says whether they are Text or Binary.
func (a reader) identify(data []byte) call.Form {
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
			return call.Text
		}
		a.MediaType = seen
	case looksLikeText && mayBeText(a.MediaType) && utf8.Valid(data):
		return call.Text // under a media type that we do not know
	}
	if catalog.FormatOf(a.MediaType) == catalog.Binary {
		return call.Binary
	}
	return call.Text
}

// readText takes UTF-8 as JSON if it is that, whatever it is called.
func (a reader) readText(data []byte, promisesJSON bool) error {
	format, opening := catalog.FormatOf(a.MediaType), bytes.TrimSpace(data)
	if len(data) == 0 || len(opening) == 0 && format != catalog.Text {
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
	a.Form, a.Body = call.Text, string(data)
	if format == catalog.JSONLines || claimed && structured {
		if err = a.joinValues(); err == nil {
			return nil
		}
	}
	// Some frameworks call every plain word text/html.
	if promisesJSON && (claimed || a.MediaType == "text/html") && bytes.HasPrefix(opening, []byte("<")) {
		a.MediaType = "text/html"
		return fmt.Errorf("the API answered %s with a web page, not JSON; check the base URL: %s", a.StatusLine(), Message(a.Answer))
	}
	if claimed {
		return a.flawed(err)
	}
	return nil
}

// mayBeText is false for a PDF, which can be all ASCII and is still no text.
func mayBeText(mediaType string) bool {
	isGeneral := strings.HasPrefix(mediaType, "application/") || strings.HasPrefix(mediaType, "message/")
	return isGeneral && !strings.Contains(mediaType, "pdf")
}
