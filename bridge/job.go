package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Polling starts quickly and slows by half each time.
const (
	firstPoll   = 50 * time.Millisecond
	slowestPoll = 2 * time.Second
)

// follow waits, until the deadline, for a job that the answer names.
func (c *call) follow(ctx context.Context, t *tool, r *http.Request, answer response.Answer, deadline time.Time) (response.Answer, error) {
	poll := t.Detail().Poll
	if poll == nil && answer.Status != http.StatusAccepted {
		return answer, nil
	}
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, &timeoutError{"the job did not finish within", c.limits.StreamTimeout})
	defer cancel()
	if arguments := jobArguments(poll, answer); arguments != nil {
		return c.pollJob(ctx, poll, arguments, answer)
	}
	return c.pollLocation(ctx, t, r, answer)
}

// jobArguments returns the arguments that fetch the job, or nil if the answer
// is not a job's record.
func jobArguments(poll *catalog.Poll, answer response.Answer) json.RawMessage {
	if poll == nil || answer.Kind != response.JSON {
		return nil
	}
	values := map[string]json.RawMessage{}
	for name, path := range poll.Arguments {
		value := gjson.Get(answer.Text, path)
		if value.Type == gjson.Null {
			return nil
		}
		values[name] = json.RawMessage(value.Raw)
	}
	arguments, _ := json.Marshal(values)
	return arguments
}

// A pacer spaces out polls.
type pacer struct{ pause time.Duration }

func (p *pacer) wait(ctx context.Context, last response.Answer) error {
	p.pause = min(max(firstPoll, p.pause*3/2), slowestPoll)
	asked, _ := upstream.RetryAfter(last.Header)
	return upstream.Sleep(ctx, max(p.pause, asked))
}

func (c *call) report(message string) {
	if c.progress != nil {
		c.progress(c.mask(message))
	}
}

func (c *call) pollJob(ctx context.Context, poll *catalog.Poll, arguments json.RawMessage, record response.Answer) (response.Answer, error) {
	fetcher := c.set.tools[poll.Tool]
	values, err := fetcher.prepared().checker().Check(arguments)
	var pace pacer
	// A first answer may be no more than the job's id.
	for first := true; err == nil; first = false {
		status := gjson.Get(record.Text, poll.Status)
		if running := slices.Contains(poll.Running, status.String()); status.Exists() && !running && (!first || isComplete(poll, record)) {
			return c.finishJob(poll, record)
		} else if !first && !status.Exists() {
			err = fmt.Errorf("the job's record has no %q: %s", poll.Status, c.clip(record.Text))
			break
		}
		c.report("job " + cmp.Or(status.String(), "started"))
		var r *http.Request
		if err = pace.wait(ctx, record); err == nil {
			r, err = c.build(fetcher, values)
		}
		if err == nil {
			record, err = c.exchange(ctx, fetcher, r, true)
		}
	}
	if errors.Is(context.Cause(ctx), context.Canceled) && poll.Cancel != "" {
		c.cancelJob(ctx, c.set.tools[poll.Cancel], arguments)
	}
	advice := "The job may still be running"
	if ctx.Err() != nil {
		advice = "The job is still running"
	}
	if fetcher.served {
		return record, advise(err, fmt.Sprintf("%s; fetch it with %s %s.", advice, fetcher.Name, arguments))
	}
	return record, advise(err, fmt.Sprintf("%s: %s.", advice, arguments))
}

// isComplete reports a record that holds what a finished job has to say.
func isComplete(poll *catalog.Poll, record response.Answer) bool {
	return poll.Text == "" || gjson.Get(record.Text, poll.Text).Exists()
}

func (c *call) finishJob(poll *catalog.Poll, record response.Answer) (response.Answer, error) {
	get := func(path string) gjson.Result { return gjson.Get(record.Text, path) }
	for _, label := range slices.Sorted(maps.Keys(poll.Notes)) {
		if value := get(poll.Notes[label]).String(); value != "" {
			record.Notes = append(record.Notes, label+": "+value)
		}
	}
	if slices.Contains(poll.Failed, get(poll.Status).String()) {
		return record, errors.New("the job failed: " + c.clip(cmp.Or(get(poll.Error).String(), record.Text)))
	}
	// With no text, the record itself shows what became of the job.
	if text := get(poll.Text); text.Type == gjson.JSON {
		record.Text = text.Raw
	} else if text.String() != "" {
		record.Kind, record.Text = response.Streamed, text.String()
	}
	return record, nil
}

// cancelJob stops a job whose caller has gone.
func (c *call) cancelJob(ctx context.Context, t *tool, arguments json.RawMessage) {
	values, err := t.prepared().checker().Check(arguments)
	if err == nil {
		_, err = c.operation(context.WithoutCancel(ctx), t, values, "")
	}
	if err != nil {
		c.options.Logger.Warn("the job could not be cancelled", "tool", t.Name, "error", c.mask(err.Error()))
	}
}
