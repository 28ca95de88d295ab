// Package script is the handler that runs JavaScript which calls other tools, so
// that a whole task takes one call.
package script

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/compound/script/internal/sandbox"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Limits on scripts, beside the sandbox's own and the caller's StreamTimeout.
const (
	maxSource = 256 << 10
	maxCalls  = 1000
	maxWrites = 100
	// callsAtOnce is for one script, and scriptsAtOnce for a bridge.
	callsAtOnce   = 6
	scriptsAtOnce = 4
)

// Slots bounds the scripts that run at once. It outlives a reload.
type Slots chan struct{}

// NewSlots returns slots that are all free.
func NewSlots() Slots { return make(Slots, scriptsAtOnce) }

// A Runner runs scripts against the tools of one server.
type Runner struct {
	// Enter is the pipeline's door, which every call of a script goes through.
	Enter call.Handler
	// Lookup returns a tool that is served.
	Lookup func(name string) (*catalog.Tool, error)
	// Whole is the way out for a script: it masks an answer, and does not cut it.
	Whole func(*call.Call, *call.Answer, error) (*call.Answer, error)
	// Allow refuses a write that a script may never make.
	Allow func(*catalog.Tool) error
	Slots Slots
	// Scope returns a context whose answers count as memory in use until release is called.
	Scope func(context.Context) (_ context.Context, release func())
	// Schemes says which parameters of a link are credentials.
	Schemes []catalog.Scheme
}

// A Script is source with what it is given and allowed.
type Script struct {
	Source string
	// Args is a JSON object.
	Args json.RawMessage
	// Tools names the writes that it may call. A saved script's also names its reads.
	Tools []string
	Saved bool
	// Aliases maps the names that a saved script uses to those that are served.
	Aliases map[string]string
}

// HandleSaved runs a compound that has a script.
func (r Runner) HandleSaved(ctx context.Context, c *call.Call) (*call.Answer, error) {
	script := Script{Source: c.Tool.Script, Args: withoutView(c.Arguments), Saved: true, Aliases: map[string]string{}}
	for _, part := range c.Tool.Parts {
		script.Tools = append(script.Tools, part.Tool)
		script.Aliases[part.Key] = part.Tool
	}
	return r.Run(ctx, c, script)
}

func withoutView(arguments json.RawMessage) json.RawMessage {
	object := tree.Raw(string(arguments))
	object.Remove(call.FieldsArgument, call.OffsetArgument)
	return json.RawMessage(object.String())
}

// Run answers with what the script returns. However it ends, the answer's notes
// say what became of its writes.
func (r Runner) Run(ctx context.Context, c *call.Call, script Script) (*call.Answer, error) {
	writes, err := r.check(script)
	if err != nil {
		return nil, call.Advise(err, "The script was not run.")
	}
	if err := r.Slots.take(ctx, c.Caller.Timeout(0)); err != nil {
		return nil, err
	}
	defer r.Slots.release()

	limit := c.Caller.Limits.StreamTimeout
	ctx, cancel := context.WithTimeoutCause(ctx, limit, call.TimeLimit("the script did not finish within", limit))
	defer cancel()
	process, err := sandbox.Start(ctx, sandbox.Program{Source: script.Source, Args: string(script.Args), Writes: writes})
	if err != nil {
		return nil, fmt.Errorf("the script's sandbox could not start: %w", err)
	}
	return newRun(r, c, script, writes, process).finish(ctx)
}

// check refuses a script that would be stopped half-way, and reports whether it may write.
func (r Runner) check(script Script) (writes bool, err error) {
	if len(script.Source) > maxSource {
		return false, call.Invalid.Errorf("a script is limited to %d KiB; pass data in arguments, which it has as args", maxSource>>10)
	}
	for _, name := range script.Tools {
		tool, err := r.Lookup(name)
		if err != nil {
			return false, err
		}
		if err := r.Allow(tool); err != nil {
			return false, err
		}
		writes = writes || !tool.ReadOnly
	}
	return writes, nil
}

func (s Slots) take(ctx context.Context, patience time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, call.TimeLimit(fmt.Sprintf("%d scripts may run at once, and none ended within", cap(s)), patience))
	defer cancel()
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return call.Advise(context.Cause(ctx), "The script was not run; try again.")
	}
}

func (s Slots) release() { <-s }
