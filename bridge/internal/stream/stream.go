// Package stream collects the text of an event stream or of endless JSON Lines.
package stream

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Options says what to collect, and how much.
type Options struct {
	// Rules may be nil: each event's data then stands on its own line.
	Rules               *catalog.Stream
	MaxChunks, MaxBytes int
	// OnChunk hears of each piece of the text as it arrives.
	OnChunk func(string)
}

// A Result is what a stream gave, even if it then failed.
type Result struct {
	// Text may pass MaxBytes by its last chunk; the caller masks, then cuts it.
	Text  string
	Notes []string
	// Cut is set if a limit ended the stream.
	Cut bool
}

// Events reads a text/event-stream.
func Events(body io.Reader, o Options) (Result, error) { return collect(events(body), o) }

// Lines reads JSON Lines, each as an event with no name.
func Lines(body io.Reader, o Options) (Result, error) { return collect(lines(body), o) }

func collect(source iter.Seq2[event, error], o Options) (Result, error) {
	c := collector{Options: o, notes: map[string]string{}}
	if o.Rules != nil {
		c.rules = *o.Rules
	}
	if c.rules.Text == nil {
		c.rules.Text, c.rules.Separator = &catalog.Event{}, cmp.Or(c.rules.Separator, "\n")
	}
	c.rules.Error = cmp.Or(c.rules.Error, &catalog.Event{Name: "error"})
	err := c.run(source)
	result := Result{Text: strings.ToValidUTF8(c.text.String(), "\uFFFD")}
	for _, label := range slices.Sorted(maps.Keys(c.notes)) {
		result.Notes = append(result.Notes, label+": "+c.notes[label])
	}
	if c.chunks == 0 && c.skipped.name != "" && err == nil {
		result.Notes = append(result.Notes, "The stream held no text. Its last other event was "+c.skipped.name+": "+c.skipped.data)
	}
	result.Cut = c.full || len(result.Text) > o.MaxBytes
	if c.full {
		result.Notes = append(result.Notes, fmt.Sprintf("Cut: the stream was stopped at its limit of %d chunks, and had more.", o.MaxChunks))
	}
	return result, err
}

type collector struct {
	Options
	rules   catalog.Stream
	text    strings.Builder
	chunks  int
	full    bool
	notes   map[string]string
	skipped event
}

func (c *collector) run(source iter.Seq2[event, error]) error {
	for e, err := range source {
		if err != nil {
			return err
		}
		_, isEnd := e.pick(c.rules.End)
		if e.unfinished && !isEnd && !e.closes() {
			return fmt.Errorf("the stream broke off in the middle of an event: %s", e.data)
		}
		for label, selector := range c.rules.Notes {
			if value, _ := e.pick(&selector); value != "" {
				c.notes[label] = value
			}
		}
		// A selector with no event name tells an error by its field alone.
		if message, ok := e.pick(c.rules.Error); ok && message != "" || c.rules.Error.Name != "" && e.is(c.rules.Error) {
			return fmt.Errorf("the stream reported an error: %s", cmp.Or(message, e.data))
		}
		if isEnd {
			// An end that is only a field may come with the last of the text.
			if c.rules.End.Name == "" && c.rules.End.Field != "" {
				c.add(e)
			}
			return nil
		}
		if !c.add(e) {
			return nil
		}
	}
	if end := c.rules.End; end != nil {
		return fmt.Errorf("the stream ended before its %q event, so the answer may be incomplete", cmp.Or(end.Name, end.Data, end.Field))
	}
	return nil
}

// add reports whether there is room for more.
func (c *collector) add(e event) bool {
	chunk, ok := e.pick(c.rules.Text)
	if !ok && e.is(c.rules.Text) && !isJSON(e.data) {
		chunk = e.data // text where JSON was promised is still the answer
	}
	// Between separators, an empty field is a blank line.
	if chunk == "" && (!ok || c.rules.Text.Field == "" || c.rules.Separator == "") {
		c.skipped = e
		return true
	}
	if c.full = c.chunks == c.MaxChunks; c.full {
		return false
	}
	if c.chunks++; c.chunks > 1 {
		c.text.WriteString(c.rules.Separator)
	}
	c.text.WriteString(chunk)
	c.OnChunk(chunk)
	return c.text.Len() <= c.MaxBytes
}

// closes reports data that shows by itself that it is whole: a JSON object or
// array, or the "[DONE]" of chat APIs.
func (e event) closes() bool {
	return e.data == "[DONE]" || strings.IndexAny(e.data, "{[") == 0 && isJSON(e.data)
}

// isJSON has a limit on nesting, which gjson.Valid lacks.
func isJSON(data string) bool {
	return jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (e event) is(selector *catalog.Event) bool {
	return selector != nil && (selector.Name == "" || selector.Name == e.name) && (selector.Data == "" || selector.Data == e.data)
}

// pick returns the selected data or field, and whether the event has it.
func (e event) pick(selector *catalog.Event) (string, bool) {
	if !e.is(selector) {
		return "", false
	}
	if selector.Field == "" {
		return e.data, true
	}
	switch field := gjson.Get(e.data, selector.Field); field.Type {
	case gjson.Null:
		return "", false
	case gjson.String:
		return field.Str, true
	default:
		return field.Raw, field.Type != gjson.False
	}
}
