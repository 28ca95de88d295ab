// Package job is the stage that waits for work which an answer has only started:
// a job that x-mcp describes, or a 202 with a Location.
package job

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Polling starts quickly and slows by half each time.
const (
	firstPoll   = 50 * time.Millisecond
	slowestPoll = 2 * time.Second
)

// A Follower follows the jobs of one API.
type Follower struct {
	// Enter is the pipeline's door, which every poll goes through.
	Enter call.Handler
	// Serves reports whether a caller could use a tool by itself.
	Serves func(name string) bool
	Logger *slog.Logger
}

// Stage follows any job that the call starts.
func (f Follower) Stage(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	started := time.Now()
	first, err := next(ctx, c)
	if err != nil || c.Role == call.AsPoll {
		return first, err
	}
	poll := c.Tool.Detail().Poll
	if poll == nil && first.Status != http.StatusAccepted {
		return first, nil
	}
	limit := c.Caller.Limits.StreamTimeout
	ctx, cancel := context.WithDeadlineCause(ctx, started.Add(c.Waited+limit), call.TimeLimit("the job did not finish within", limit))
	defer cancel()

	j := &job{Follower: f, origin: c, first: first}
	last, err := j.follow(ctx, poll)
	last.Fleeting = true
	if err != nil {
		failure := call.Classify(err)
		failure.MayBeDone = !c.Tool.ReadOnly
		return last.WithoutBody(), failure
	}
	return last, nil
}

// A job is the work that one call has started.
type job struct {
	Follower
	origin *call.Call
	first  *call.Answer
	pause  time.Duration
}

// follow returns the last answer that there was, even with an error.
func (j *job) follow(ctx context.Context, poll *catalog.Poll) (*call.Answer, error) {
	if poll == nil || j.first.Form != call.JSON {
		return j.followLocation(ctx)
	}
	rules, err := parseRules(poll)
	if err != nil {
		return j.first, err
	}
	return j.followRecord(ctx, rules)
}

// poll makes the call once the pause has passed, or the wait that the last answer asked for.
func (j *job) poll(ctx context.Context, c *call.Call, last *call.Answer) (*call.Answer, error) {
	j.pause = min(max(firstPoll, j.pause*3/2), slowestPoll)
	asked, _ := upstream.RetryAfter(last.Header)
	if err := upstream.Sleep(ctx, max(j.pause, asked)); err != nil {
		return nil, err
	}
	return j.Enter(ctx, c)
}

// keepAcceptance puts a 202's own body and notes beside a later answer, since
// the API may say some things only there.
func (j *job) keepAcceptance(later *call.Answer) {
	if j.first.Status != http.StatusAccepted || later == j.first {
		return
	}
	if j.first.Body != "" {
		later.Notef("The 202 answer was: %s", j.first.Body)
	}
	for _, note := range j.first.Notes {
		if !slices.Contains(later.Notes, note) && !strings.HasPrefix(note.Text, "Retry-After:") {
			later.Notes = append(later.Notes, note)
		}
	}
}
