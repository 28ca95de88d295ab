// Package rescue turns a panic into an error, so that the server goes on.
package rescue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
)

// Recover must be deferred. It logs a panic and reports it, with secrets masked.
func Recover(logger *slog.Logger, secrets func() secret.List, report func(error)) {
	cause := recover()
	if cause == nil {
		return
	}
	message := secrets().Mask(fmt.Sprint(cause))
	logger.Error("panic", "cause", message, "stack", string(debug.Stack()))
	report(&call.Error{Kind: call.Failed, MayBeDone: true, Err: errors.New("the bridge failed inside, and a request may have been sent: " + message)})
}

// Stage returns the stage that guards each call, on whichever goroutine it runs.
func Stage(logger *slog.Logger) call.Stage {
	return func(ctx context.Context, c *call.Call, next call.Handler) (answer *call.Answer, err error) {
		defer Recover(logger, c.Caller.Secrets, func(cause error) { answer, err = nil, cause })
		return next(ctx, c)
	}
}
