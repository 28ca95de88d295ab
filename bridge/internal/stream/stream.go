// Package stream collects the text of an event stream, or of JSON Lines that
// x-mcp reads as one.
package stream

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// maxOverrun is how much text is still collected past the limits.
const maxOverrun = 4 << 20

// ErrReported is an error event.
var ErrReported = errors.New("the stream reported an error")

// Options says what to collect, and how much.
type Options struct {
	// Rules may be nil: each event then stands on its own line.
	Rules               *catalog.Stream
	MaxChunks, MaxBytes int
	// OnChunk hears of each piece of the text that is within the limits.
	OnChunk func(string)
	// OnLimit hears when a limit is passed. Reading goes on, since the end may be
	// near, until the caller stops the body.
	OnLimit func()
}

// A Result is what a stream gave, even if it then failed.
type Result struct {
	Text  string
	Notes []string
	// Limit names the limit that was passed, if any, and Opening is how many
	// bytes of the text came before that.
	Limit   string
	Opening int
	// Abandoned is set if the stream went on far past its limit.
	Abandoned bool
}

// Events reads a text/event-stream.
func Events(body io.Reader, o Options) (Result, error) { return collect(events(body), o) }

// Lines reads JSON Lines, each as an event with no name.
func Lines(body io.Reader, o Options) (Result, error) { return collect(lines(body), o) }

type collector struct {
	Options
	rules
	result  Result
	text    strings.Builder
	chunks  int
	noted   map[string]string
	skipped event
}

func collect(source iter.Seq2[event, error], o Options) (Result, error) {
	parsed, err := parseRules(o.Rules)
	if err != nil {
		return Result{}, err
	}
	c := collector{Options: o, rules: parsed, noted: map[string]string{}}
	err = c.run(source)
	result := c.result
	result.Text = strings.ToValidUTF8(c.text.String(), "\uFFFD")
	for _, label := range slices.Sorted(maps.Keys(c.noted)) {
		result.Notes = append(result.Notes, label+": "+c.noted[label])
	}
	if c.chunks == 0 && c.skipped.name != "" && err == nil {
		result.Notes = append(result.Notes, "The stream held no text. Its last other event was "+c.skipped.name+": "+c.skipped.data)
	}
	return result, err
}

func (c *collector) run(source iter.Seq2[event, error]) error {
	for e, err := range source {
		if err != nil {
			return err
		}
		_, isEnd := c.end.pick(e)
		if e.unfinished && !isEnd && !e.closes() {
			return fmt.Errorf("the stream broke off in the middle of an event: %s", e.data)
		}
		c.note(e)
		if message, failed := c.failure(e); failed {
			return fmt.Errorf("%w: %s", ErrReported, message)
		}
		// An end that is only a field may come with the last of the text.
		if !isEnd || c.end.Name == "" && c.end.Field != "" {
			c.add(e)
		}
		if isEnd {
			return nil
		}
		if c.result.Limit != "" && c.text.Len() > c.result.Opening+maxOverrun {
			c.result.Abandoned = true
			return nil
		}
	}
	if c.end != nil {
		return fmt.Errorf("the stream ended before its %q event, so the answer may be incomplete", cmp.Or(c.end.Name, c.end.Data, c.end.Field))
	}
	return nil
}

func (c *collector) note(e event) {
	for label, selector := range c.notes {
		if value, _ := selector.pick(e); value != "" {
			c.noted[label] = value
		}
	}
}

func (c *collector) add(e event) {
	chunk, ok := c.chunk(e)
	if !ok {
		c.skipped = e
		return
	}
	if c.chunks == c.MaxChunks {
		c.passLimit(fmt.Sprint(c.MaxChunks, " chunks"), c.text.Len())
	}
	if c.chunks > 0 {
		c.text.WriteString(c.separator)
	}
	c.chunks++
	c.text.WriteString(chunk)
	if c.result.Limit == "" {
		c.OnChunk(chunk)
	}
	if c.text.Len() > c.MaxBytes {
		c.passLimit(fmt.Sprint(c.MaxBytes, " bytes"), c.MaxBytes)
	}
}

func (c *collector) passLimit(limit string, opening int) {
	if c.result.Limit == "" {
		c.result.Limit, c.result.Opening = limit, opening
		c.OnLimit()
	}
}

// closes reports data that shows by itself that it is whole: a JSON object or
// array, or the "[DONE]" of chat APIs.
func (e event) closes() bool {
	return e.data == "[DONE]" || tree.Read(e.data).Kind() >= tree.Array
}
