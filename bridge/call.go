package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/audit"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
)

// A call is one tool call, with all that belongs to its caller alone.
type call struct {
	*Bridge
	set    *toolset
	limits Limits
	caller string
	// forwarded holds the caller's own credentials, and trace its trace context.
	forwarded, trace http.Header
	progress         func(message string)
	// approve returns nil once a person has agreed to the message.
	approve func(subject, message string) error

	mu      sync.Mutex // a compound's parts run at once
	secrets upstream.Secrets
}

func (b *Bridge) newCall() *call {
	set := b.current.Load()
	return &call{Bridge: b, set: set, limits: b.options.Limits, caller: "library", secrets: set.api.Secrets, approve: cannotAsk}
}

func (c *call) dispatch(ctx context.Context, name string, arguments json.RawMessage) (result Result) {
	defer c.rescue(func(err error) { result = c.fail(err) })
	if t := c.set.searchTools[name]; t != nil {
		return c.searchTool(ctx, t, arguments)
	}
	return c.tool(ctx, name, arguments)
}

// rescue, deferred, turns a panic into an error so that the server goes on.
func (b *Bridge) rescue(report func(error)) {
	if cause := recover(); cause != nil {
		message := b.current.Load().api.Secrets.Mask(fmt.Sprint(cause))
		b.options.Logger.Error("panic", "cause", message, "stack", string(debug.Stack()))
		report(errors.New("the bridge failed inside, and a request may have been sent: " + message))
	}
}

// tool is the whole pipeline.
func (c *call) tool(ctx context.Context, name string, arguments json.RawMessage) Result {
	t, values, err := c.check(name, arguments)
	if err == nil {
		err = c.confirm(t, values)
	}
	if err != nil {
		return c.fail(err)
	}
	if t.Parts != nil {
		return c.compound(ctx, t, values)
	}
	answer, err := c.operation(ctx, t, values, "")
	if err != nil {
		return c.failAfter(err, answer)
	}
	return c.present(t, values, answer)
}

func (c *call) check(name string, arguments json.RawMessage) (*tool, request.Values, error) {
	t, err := c.set.find(name)
	if err != nil {
		return nil, nil, err
	}
	values, err := t.prepared().checker().Check(arguments)
	return t, values, err
}

func (c *call) build(t *tool, values request.Values) (*http.Request, error) {
	server, err := c.set.api.Server(t.Detail().Server)
	if err != nil {
		return nil, err
	}
	return request.Build(t.Tool, server, values, c.files)
}

// operation makes one tool's request, follows any job that it starts, and
// records both in the audit log. A failed stream still returns its text.
func (c *call) operation(ctx context.Context, t *tool, values request.Values, compound string) (answer response.Answer, err error) {
	r, err := c.build(t, values)
	if err != nil {
		return answer, err
	}
	if c.audit != nil {
		entry := audit.Entry{Caller: c.caller, Tool: t.Name, Compound: compound, Method: r.Method, Path: c.mask(r.URL.EscapedPath()), RequestBytes: r.ContentLength}
		if err := c.audit.Start(&entry, !t.ReadOnly); err != nil && !t.ReadOnly {
			return answer, fmt.Errorf("nothing was sent, because the audit log cannot be written: %w", err)
		}
		defer func() {
			if err := c.audit.End(&entry, answer.Status, answer.Size, err != nil || answer.Status == 0); err != nil {
				c.options.Logger.Error("the audit log cannot be written", "error", err)
			}
		}()
	}
	started := time.Now()
	if answer, err = c.exchange(ctx, t, r, t.ReadOnly); err != nil {
		return answer, err
	}
	return c.follow(ctx, t, r, answer, started.Add(c.limits.StreamTimeout))
}
