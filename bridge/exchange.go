package bridge

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/stream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// exchange sends a request with its credentials and reads the answer, within
// the time limits.
func (c *call) exchange(ctx context.Context, t *tool, r *http.Request, isRead bool) (response.Answer, error) {
	detail, started := t.Detail(), time.Now()
	timeout := cmp.Or(c.limits.Timeout, detail.Timeout, DefaultLimits().Timeout)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(timeout, func() { cancel(&timeoutError{"no answer within", timeout}) })
	defer timer.Stop()

	r = r.WithContext(ctx)
	maps.Copy(r.Header, c.trace)
	if r.Header["User-Agent"] == nil {
		r.Header["User-Agent"] = []string{c.options.Name + "/" + c.options.Version}
	}
	token, err := c.set.api.Authorize(r, detail.Security, c.forwarded)
	if err != nil {
		return response.Answer{}, err
	} else if token != "" {
		c.learn(token)
	}

	var answer response.Answer
	last := r
	err = c.set.api.Send(r, isRead, started.Add(timeout), func(resp *http.Response) error {
		answer, last = response.Head(resp), resp.Request
		if !response.IsStream(resp, answer) {
			return answer.Read(resp, resp.StatusCode/100 == 2 && promisesJSON(detail))
		}
		timer.Stop()
		whole := time.AfterFunc(c.limits.StreamTimeout-time.Since(started), func() { cancel(&timeoutError{"the stream did not end within", c.limits.StreamTimeout}) })
		defer whole.Stop()
		idle := time.AfterFunc(c.limits.StreamIdle, func() { cancel(&timeoutError{"the stream was silent for", c.limits.StreamIdle}) })
		defer idle.Stop()
		resp.Body = &watched{resp.Body, func() { idle.Reset(c.limits.StreamIdle) }}
		return c.readStream(resp, detail.Stream, &answer)
	})
	if last.Method != r.Method {
		// After a 303, the write is done whatever became of the GET.
		answer.Notes = append(answer.Notes, "The API took the request and redirected (303) to "+last.URL.EscapedPath()+"; this answer is from there.")
		isRead = true
	}
	if err != nil || answer.Status/100 != 2 && answer.Status != http.StatusNotModified {
		return answer, c.explain(ctx, err, answer, attempt{r, detail, isRead})
	}
	return answer, nil
}

func promisesJSON(detail *catalog.Detail) bool {
	first, _, _ := strings.Cut(detail.Accept, ",")
	return catalog.FormatOf(first) == catalog.JSON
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
	if isLines && err == nil && (rules == nil || rules.Text == nil) && answer.Size <= options.MaxBytes && !answer.JoinLines() {
		answer.Notes = append(answer.Notes, "Not every line is whole JSON; the answer may have been cut off.")
	}
	return err
}
