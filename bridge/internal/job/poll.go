package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// followRecord fetches a job's record until its state leaves those that are running.
func (j *job) followRecord(ctx context.Context, rules *rules) (*call.Answer, error) {
	latest := rules.read(j.first)
	arguments, missing := latest.identify()
	if missing != "" {
		return j.withoutID(ctx, latest, missing)
	}
	if latest.isComplete() {
		return latest.result()
	}
	for {
		j.origin.Caller.Report("job " + cmp.Or(latest.state(), "started"))
		polled, err := j.poll(ctx, j.origin.Child(call.AsPoll, rules.Tool, arguments), latest.answer)
		if err != nil {
			last := cmp.Or(polled, latest.answer)
			j.keepAcceptance(last)
			return last, j.giveUp(ctx, rules, arguments, err)
		}
		latest = rules.read(polled)
		if latest.hasState() && latest.isRunning() {
			continue
		}
		j.keepAcceptance(polled)
		if !latest.hasState() {
			return polled, j.giveUp(ctx, rules, arguments, fmt.Errorf("the job's record has no %q: %s", rules.Status, polled.Body))
		}
		j.keepOtherFields(latest)
		return latest.result()
	}
}

// keepOtherFields notes what the first record has and the last lacks, but for the
// job's id. A 202's body is noted whole.
func (j *job) keepOtherFields(last record) {
	only := tree.Read(j.first.Body)
	only.Delete(func(field tree.Member) bool { return last.json.Get(field.Key) != nil })
	for _, path := range last.arguments {
		only.Remove(path.String())
	}
	if len(only.Members()) > 0 && j.first.Status != http.StatusAccepted {
		last.answer.Notef("The first answer also had: %s", only)
	}
}

// withoutID deals with a first answer that does not name its job. The API may have
// answered at once, or a path in x-mcp may be mistyped, so it never passes for a
// finished job unless it says so.
func (j *job) withoutID(ctx context.Context, first record, missing string) (*call.Answer, error) {
	switch {
	case first.isRunning():
		err := fmt.Errorf("the job cannot be followed, because the answer has no %q: %s", missing, j.first.Body)
		return j.first, call.Advise(err, "It has started and is still running, so do not repeat the call.")
	case first.hasState():
		return first.result()
	}
	j.first.Notef("The answer has no %q, so it was not followed as a job; the work may not be done yet.", missing)
	return j.followLocation(ctx)
}

// giveUp cancels a job whose caller has gone, and says how to find one that goes on.
func (j *job) giveUp(ctx context.Context, rules *rules, arguments json.RawMessage, err error) error {
	if errors.Is(context.Cause(ctx), context.Canceled) && rules.Cancel != "" {
		j.cancel(ctx, rules.Cancel, arguments)
	}
	advice := "The job may still be running"
	if ctx.Err() != nil {
		advice = "The job is still running"
	}
	if j.Serves(rules.Tool) {
		return call.Advise(err, fmt.Sprintf("%s; fetch it with %s %s.", advice, rules.Tool, arguments))
	}
	return call.Advise(err, fmt.Sprintf("%s: %s.", advice, arguments))
}

func (j *job) cancel(ctx context.Context, tool string, arguments json.RawMessage) {
	_, err := j.Enter(context.WithoutCancel(ctx), j.origin.Child(call.AsCancel, tool, arguments))
	if err != nil {
		j.Logger.Warn("the job could not be cancelled", "tool", tool, "error", call.Classify(err).Heading())
	}
}
