package audit

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// Stage returns the stage that records each request. A compound makes none of its
// own, and a job's polls count as part of the call that started it.
func (l *Log) Stage(logger *slog.Logger) call.Stage {
	return func(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
		if l == nil || c.Request == nil || c.Role == call.AsPoll {
			return next(ctx, c)
		}
		entry := entryFor(c)
		isWrite := !c.Tool.ReadOnly
		if err := l.Start(entry, isWrite); err != nil && isWrite {
			return nil, fmt.Errorf("nothing was sent, because the audit log cannot be written: %w", err)
		}
		// The end is recorded after a panic too, as a failure.
		outcome, failed := &call.Answer{}, true
		defer func() {
			if err := l.End(entry, outcome.Status, outcome.Size, failed); err != nil {
				logger.Error("the audit log cannot be written", "error", err)
			}
		}()
		answer, err := next(ctx, c)
		outcome, failed = cmp.Or(answer, outcome), err != nil
		return answer, err
	}
}

func entryFor(c *call.Call) *Entry {
	entry := &Entry{
		Caller:       c.Caller.Name,
		Tool:         c.Tool.Name,
		Method:       c.Request.Method,
		Path:         c.Caller.Secrets().Mask(c.Request.URL.EscapedPath()),
		RequestBytes: c.Request.ContentLength,
	}
	if c.Role == call.AsPart || c.Role == call.InScript {
		entry.Compound = c.Parent.Name
	}
	return entry
}
