package operation

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/stream"
)

// overtime is how long a stream is still read once it has passed its limits. One
// that ends in that time is whole, and its rest can be held.
const overtime = 2 * time.Second

func (x *exchange) readStream(r *http.Response, collect func(io.Reader, stream.Options) (stream.Result, error)) error {
	body, err := response.Open(r)
	if err != nil {
		return err
	}
	reporter := &progress{caller: x.Caller}
	result, err := collect(&reservingReader{Reader: body, reserve: x.reserve}, stream.Options{
		Rules:     x.detail.Stream,
		MaxChunks: x.Caller.Limits.StreamMaxChunks,
		MaxBytes:  x.Caller.Limits.StreamMaxBytes,
		OnChunk:   reporter.report,
		OnLimit:   func() { x.watchdog.endAfter(overtime, "the stream did not end within") },
	})
	a := x.answer
	a.Form, a.Body, a.Size = call.Streamed, result.Text, len(result.Text)
	a.Fleeting, a.Opening = true, result.Opening
	a.Partial = err != nil || result.Abandoned
	for _, note := range result.Notes {
		a.Notef("%s", note)
	}
	// Once past its limit, a stream has given all that was asked of it.
	if result.Abandoned || result.Limit != "" && err != nil && !errors.Is(err, stream.ErrReported) {
		a.Notef("Incomplete: the stream was stopped soon after its limit of %s, before its end.", result.Limit)
		return nil
	}
	return err
}

// readStreamedLines gives an array, unless x-mcp picks a text out of the lines.
func (x *exchange) readStreamedLines(r *http.Response) error {
	err := x.readStream(r, stream.Lines)
	if err == nil && x.detail.Stream.Text == nil && !response.JoinLines(x.answer) {
		x.answer.Notef("Not every line is whole JSON; the answer may have been cut off.")
	}
	return err
}

// progress tells the caller of a body as it arrives.
type progress struct {
	caller *call.Caller
	// held is an end that may be the start of a secret, which can be split over chunks.
	held string
}

func (p *progress) report(chunk string) {
	if p.caller.Progress != nil {
		chunk, p.held = p.caller.Secrets().Hold(p.held + chunk)
		p.caller.Report(chunk)
	}
}

func (p *progress) Write(chunk []byte) (int, error) {
	p.report(string(chunk))
	return len(chunk), nil
}
