package bridge

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/stream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// watch holds a stream to its time limits, until the returned function is called.
func (c *call) watch(resp *http.Response, started time.Time, cancel context.CancelCauseFunc) (stop func()) {
	l := c.limits
	whole := time.AfterFunc(l.StreamTimeout-time.Since(started), func() { cancel(&timeoutError{"the stream did not end within", l.StreamTimeout}) })
	idle := time.AfterFunc(l.StreamIdle, func() { cancel(&timeoutError{"the stream was silent for", l.StreamIdle}) })
	resp.Body = &watched{resp.Body, func() { idle.Reset(l.StreamIdle) }}
	return func() {
		whole.Stop()
		idle.Stop()
	}
}

// watched reports any bytes, so that pings count as life.
type watched struct {
	io.ReadCloser
	alive func()
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	if n > 0 {
		w.alive()
	}
	return n, err
}

func (c *call) readStream(resp *http.Response, rules *catalog.Stream, answer *response.Answer) error {
	body, err := response.Open(resp)
	if err != nil {
		return err
	}
	var held string
	options := stream.Options{Rules: rules, MaxChunks: c.limits.StreamMaxChunks, MaxBytes: c.limits.StreamMaxBytes, OnChunk: func(chunk string) {
		if c.progress != nil {
			// A secret may arrive split over chunks.
			chunk, held = c.knownSecrets().Hold(held + chunk)
			c.progress(chunk)
		}
	}}
	isLines := answer.MediaType != "text/event-stream"
	read := stream.Events
	if isLines {
		read = stream.Lines
	}
	result, err := read(body, options)
	answer.Kind, answer.Text, answer.Size, answer.Notes = response.Streamed, result.Text, len(result.Text), append(answer.Notes, result.Notes...)
	answer.Cut = result.Cut
	if isLines && err == nil && (rules == nil || rules.Text == nil) && answer.Size <= options.MaxBytes && !answer.JoinLines() {
		answer.Notes = append(answer.Notes, "Not every line is whole JSON; the answer may have been cut off.")
	}
	return err
}
