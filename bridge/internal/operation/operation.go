// Package operation is the handler that sends a call's request to the API and
// reads the answer, within the time limits.
package operation

import (
	"context"
	"maps"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/stream"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Sender makes requests to one API.
type Sender struct {
	API       *upstream.Client
	Gate      *admit.Gate
	UserAgent string
}

// An exchange is one request with what has come of it so far.
type exchange struct {
	*call.Call
	api      *upstream.Client
	detail   *catalog.Detail
	turn     *admit.Turn
	watchdog *watchdog
	// sent has the credentials, and last is where its redirects have led.
	sent, last *http.Request
	proof      upstream.Proof
	answer     *call.Answer
}

// Handle sends the call's Request. After a 401 it renews a credential that can be,
// and repeats a read once.
func (s Sender) Handle(ctx context.Context, c *call.Call) (*call.Answer, error) {
	// The API may echo a token that was fetched while this call ran, even for another.
	defer s.addFetchedSecrets(c)
	x := s.newExchange(c)
	answer, err := s.send(ctx, x)
	if x.answer == nil || x.answer.Status != http.StatusUnauthorized || !x.proof.Renews() {
		return answer, err
	}
	renewalErr := x.proof.Renew(ctx)
	if renewalErr != nil {
		return answer, notRenewed(err, renewalErr)
	}
	if !x.isRead() {
		return answer, renewedAfterWrite(err)
	}
	return s.send(ctx, s.newExchange(c))
}

func (s Sender) newExchange(c *call.Call) *exchange {
	return &exchange{Call: c, api: s.API, detail: c.Tool.Detail()}
}

func (s Sender) addFetchedSecrets(c *call.Call) { c.Caller.AddSecrets(s.API.FetchedSecrets()) }

func (s Sender) send(ctx context.Context, x *exchange) (*call.Answer, error) {
	// The turn comes first, so that neither a token nor a time limit runs out in the queue.
	var err error
	x.turn, err = s.Gate.Admit(ctx, x.Call)
	if err != nil {
		return nil, err
	}
	defer x.endTurn()

	request := x.Request.Clone(ctx)
	maps.Copy(request.Header, x.Caller.Trace)
	if request.Header["User-Agent"] == nil {
		request.Header.Set("User-Agent", s.UserAgent)
	}
	// Fetching a credential has its own time limit, and takes none of the API's time.
	x.proof, err = s.API.Authorize(request, x.detail.Security, x.Caller.Forwarded)
	if err != nil {
		return nil, err
	}
	s.addFetchedSecrets(x.Call)

	ctx, x.watchdog = startWatchdog(ctx, x.Caller, x.detail.Timeout)
	defer x.watchdog.stop()
	*request = *request.WithContext(ctx)
	x.sent, x.last = request, request
	x.watchdog.watchUpload(x.sent)

	retry := upstream.Retry{Deadline: x.watchdog.answerDue, Allow: x.turn.MayRepeat}
	err = s.API.Send(x.sent, x.isRead(), retry, x.read)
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
	expected := response.Expected{Reserve: x.reserve, Detail: x.detail}
	if mayBeEndless {
		expected.Progress = &progress{caller: x.Caller}
	}
	return response.Read(x.answer, r, expected)
}
