// Package operation is the handler that sends a call's request to the API and
// reads the answer, within the time limits.
package operation

import (
	"context"
	"maps"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/stream"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Sender makes requests to one API.
type Sender struct {
	API       *upstream.Client
	UserAgent string
}

// An exchange is one request with what has come of it so far.
type exchange struct {
	*call.Call
	api      *upstream.Client
	detail   *catalog.Detail
	watchdog *watchdog
	// sent has the credentials, and last is where its redirects have led.
	sent, last *http.Request
	answer     *call.Answer
}

// Handle sends the call's Request.
func (s Sender) Handle(ctx context.Context, c *call.Call) (*call.Answer, error) {
	x := &exchange{Call: c, api: s.API, detail: c.Tool.Detail()}
	ctx, x.watchdog = startWatchdog(ctx, c.Caller.Limits, x.detail.Timeout)
	defer x.watchdog.stop()

	x.sent = c.Request.Clone(ctx)
	x.last = x.sent
	maps.Copy(x.sent.Header, c.Caller.Trace)
	if x.sent.Header["User-Agent"] == nil {
		x.sent.Header.Set("User-Agent", s.UserAgent)
	}
	token, err := s.API.Authorize(x.sent, x.detail.Security, c.Caller.Forwarded)
	if err != nil {
		return nil, err
	}
	if token != "" {
		c.Caller.AddSecret(token)
	}
	x.watchdog.watchUpload(x.sent)

	err = s.API.Send(x.sent, x.isRead(), x.watchdog.answerDue, x.read)
	return x.conclude(ctx, err)
}

// isRead counts the polls of a write's job as reads.
func (x *exchange) isRead() bool { return x.Tool.ReadOnly || x.Role == call.AsPoll }

func (x *exchange) read(r *http.Response) error {
	x.answer, x.last = response.Head(r, x.detail), r.Request
	isLines := response.HasContent(r) && catalog.FormatOf(x.answer.MediaType) == catalog.JSONLines
	isEvents := response.HasContent(r) && x.answer.MediaType == "text/event-stream"
	mayBeEndless := isEvents || isLines && r.ContentLength < 0
	x.watchdog.watchBody(r, mayBeEndless)
	switch {
	case isEvents:
		return x.readStream(r, stream.Events)
	case isLines && x.detail.Stream != nil:
		return x.readStreamedLines(r)
	}
	expected := response.Expected{Detail: x.detail}
	if mayBeEndless {
		expected.Progress = &progress{caller: x.Caller}
	}
	return response.Read(x.answer, r, expected)
}
