package script

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/compound/script/internal/sandbox"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A run is one script while it runs.
type run struct {
	Runner
	origin *call.Call
	script Script
	// writes says that the script may write.
	writes  bool
	process *sandbox.Process

	calls, writesAsked int
	// ended keeps the calls that no worker has begun from being sent.
	ended  atomic.Bool
	report report
	walks  walks
}

// A request is a call that a script has asked for. If err is set, it is refused.
type request struct {
	sandbox.Message
	tool *catalog.Tool
	err  error
}

func newRun(r Runner, origin *call.Call, script Script, writes bool, process *sandbox.Process) *run {
	return &run{Runner: r, origin: origin, script: script, writes: writes, process: process}
}

// finish serves the script to its end. Writes that are on their way then are waited
// for, so that their outcome is known.
func (r *run) finish(ctx context.Context) (*call.Answer, error) {
	reading, stopReading := context.WithCancel(ctx)
	defer stopReading()
	queue := make(chan request, maxCalls)
	var workers sync.WaitGroup
	for range callsAtOnce {
		workers.Go(func() { r.work(ctx, reading, queue) })
	}
	ending, err := r.listen(ctx, queue)
	r.ended.Store(true)
	stopReading()
	r.process.Stop()
	close(queue)
	workers.Wait()

	answer := &call.Answer{Fleeting: true}
	if err == nil {
		err = r.conclude(ending, answer)
	}
	answer.Notes = r.report.notes(err != nil)
	if err != nil {
		return answer, r.report.explain(err, r.writes)
	}
	return answer, nil
}

// listen queues the script's calls, and returns the message with which it ends.
func (r *run) listen(ctx context.Context, queue chan<- request) (sandbox.Message, error) {
	for {
		message, err := r.process.Next()
		switch {
		case err != nil && ctx.Err() != nil:
			return message, context.Cause(ctx)
		case err != nil:
			return message, fmt.Errorf("the script was stopped: it passed its limit of %d MB of memory, or recursed too deeply", sandbox.MaxMemory>>20)
		case message.Kind == sandbox.Log:
			r.report.addLog(message.Text)
			continue
		case message.Kind != sandbox.Call && message.Kind != sandbox.Items:
			return message, nil
		}
		req := r.admit(message)
		if err := r.count(req); err != nil {
			return message, err
		}
		queue <- req
	}
}

// count ends a script that passes a limit. It is not thrown, or a loop could catch it.
func (r *run) count(req request) error {
	r.calls++
	if req.isWrite() {
		r.writesAsked++
	}
	switch {
	case r.calls > maxCalls:
		return fmt.Errorf("the script was stopped at its limit of %d calls, pages included; ask for larger pages, or filter", maxCalls)
	case r.writesAsked > maxWrites:
		return fmt.Errorf("the script was stopped at its limit of %d writes; do the rest in another", maxWrites)
	}
	return nil
}

func (req request) isWrite() bool { return req.tool != nil && !req.tool.ReadOnly }

func (r *run) work(ctx, reading context.Context, queue <-chan request) {
	for req := range queue {
		switch {
		case r.ended.Load():
			if req.isWrite() {
				r.report.addWrite(req, errNotSent)
			}
		case req.isWrite():
			r.reply(ctx, req)
		default:
			r.reply(reading, req)
		}
	}
}

// reply counts an answer against the bridge's budget only until the script has it.
func (r *run) reply(ctx context.Context, req request) {
	ctx, release := r.Scope(ctx)
	defer release()
	r.process.Reply(r.serve(ctx, req))
}

func (r *run) conclude(ending sandbox.Message, answer *call.Answer) error {
	switch {
	case ending.Kind == sandbox.Throw:
		return r.mistake(ending)
	case ending.Kind == sandbox.Text:
		answer.Form, answer.Body = call.Text, ending.Text
	case ending.Text == "":
		answer.Form, answer.Body = call.Text, "The script returned nothing."
	case tree.Read(ending.Text) == nil:
		return errors.New("what the script returned is not JSON, or is nested too deeply")
	default:
		answer.Form, answer.Body = call.JSON, string(tree.Read(ending.Text).JSON())
	}
	return nil
}
