package bridge

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// A Result is what a call gives the model.
type Result struct {
	// Text is the body, a status line, or what went wrong. It is empty for an
	// image or audio.
	Text string
	// Data is a binary body that is passed on, of type MediaType.
	Data      []byte
	MediaType string
	// Notes say what was cut, and what the API's headers add.
	Notes   []string
	IsError bool

	// pending replaces the result while a person is being asked.
	pending *pendingError
}

const (
	maskedNote = "A secret that the API sent back is masked."
	textSoFar  = "Text so far:\n"
)

// present shapes a successful answer.
func (c *call) present(t *tool, values request.Values, answer response.Answer) Result {
	switch answer.Kind {
	case response.JSON:
		return c.fit(answer, c.shaping(t, values), shape.JSON)
	case response.Text:
		return c.fit(answer, c.shaping(t, values), shape.Text)
	case response.Streamed:
		return c.fitStream(answer)
	case response.Empty:
		return c.fit(answer, shape.Options{Limit: c.limits.MaxChars}, shape.Text)
	case response.Binary:
	}
	return c.presentBinary(t, answer)
}

func (c *call) shaping(t *tool, values request.Values) shape.Options {
	o := shape.Options{Limit: c.limits.MaxChars, Fields: t.Detail().Fields, Resumable: t.ReadOnly}
	for _, v := range values {
		switch {
		case v.In != "": // the API's own
		case v.Name == fieldsName && v.JSON.Str != "":
			o.Fields = v.JSON.Str
		case v.Name == offsetName:
			o.Offset = int(min(v.JSON.Num, 1<<31-1))
		}
	}
	return o
}

// fit masks an answer, then cuts it so that it and its notes keep to the limit.
func (c *call) fit(answer response.Answer, o shape.Options, cut func(string, shape.Options) shape.Result) Result {
	text, notes := c.maskAnswer(answer)
	if answer.Kind == response.JSON && text != answer.Text && !gjson.Valid(text) {
		cut = shape.Text // the secret was a bare number
	}
	if notes != nil {
		joined := clip.Text(strings.Join(notes, "\n"), o.Limit/2)
		notes, o.Limit = strings.Split(joined, "\n"), max(1, o.Limit-utf8.RuneCountInString(joined)-1)
	}
	shaped := cut(text, o)
	return Result{Text: shaped.Body, Notes: append(shaped.Notes, notes...)}
}

func (c *call) fitStream(answer response.Answer) Result {
	text, notes := c.maskAnswer(answer)
	if limit := c.limits.StreamMaxBytes; max(len(text), len(answer.Text)) > limit {
		text = strings.ToValidUTF8(text[:min(limit, len(text))], "")
		notes = append(notes, fmt.Sprintf("Cut: the text was stopped at its limit of %d bytes, and had more.", limit))
	}
	if text == "" {
		text = response.StatusLine(answer.Status)
	}
	return Result{Text: text, Notes: notes}
}

func (c *call) fail(err error) Result {
	if pending, ok := errors.AsType[*pendingError](err); ok {
		return Result{pending: pending}
	}
	f := *word(err)
	// The advice is the last thing to go.
	f.advice = c.clip(f.advice)
	f.message = clip.Text(c.mask(f.message), max(40, c.limits.MaxChars-len(f.kind)-len(f.advice)-3))
	return Result{Text: clip.Text(f.Error(), c.limits.MaxChars), IsError: true}
}

// failAfter keeps what a stream or job gave before it failed.
func (c *call) failAfter(err error, answer response.Answer) Result {
	result := c.fail(err)
	if answer.Kind == response.Streamed && answer.Text != "" {
		partial := c.fitStream(answer)
		result.Text, result.Notes = result.Text+"\n"+textSoFar+partial.Text, partial.Notes
	} else if notes, _ := c.maskNotes(answer.Notes); len(result.Text)+len(strings.Join(notes, "\n")) < c.limits.MaxChars {
		result.Notes = notes
	}
	return result
}

func quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s)
	return string(quoted)
}
