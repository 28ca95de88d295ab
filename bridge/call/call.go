// Package call holds the values that pass through the bridge's one pipeline: a
// Call goes in, and an Answer or an Error comes out. Stages and handlers
// pass each other nothing else.
package call

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Call is one use of a tool. Whoever makes it sets the first fields, and the
// stages fill in the rest.
type Call struct {
	Name      string
	Arguments json.RawMessage
	Caller    *Caller
	// Parent is the compound, script or job that made the call, and Role says why.
	Parent *Call
	Role   Role

	Tool *catalog.Tool
	// Values are the arguments, checked and with their defaults.
	Values request.Values
	View   View
	// Request has no credentials yet. A compound has none.
	Request *http.Request
	// Waited is how long the request was held back before it was sent.
	Waited time.Duration
}

// A Role says why a call is made.
type Role int

// The roles. The caller asks for a call, a compound makes its parts, a script its
// calls, and following a job makes polls and perhaps a cancellation.
const (
	Asked Role = iota
	AsPart
	InScript
	AsPoll
	AsCancel
)

// A View is the part of an answer that the caller has asked to see.
type View struct {
	Fields string
	Offset int
}

// The arguments that make a View.
const (
	FieldsArgument = "_fields"
	OffsetArgument = "_offset"
)

// Child returns a call that this one makes for the same caller.
func (c *Call) Child(role Role, name string, arguments json.RawMessage) *Call {
	return &Call{Name: name, Arguments: arguments, Caller: c.Caller, Parent: c, Role: role}
}

// FollowsJob reports whether the call polls or cancels its parent's job.
func (c *Call) FollowsJob() bool { return c.Role == AsPoll || c.Role == AsCancel }

// A Handler answers a call. Beside an error it may return what had arrived by then.
type Handler func(context.Context, *Call) (*Answer, error)

// A Stage does its one job around the rest of the pipeline.
type Stage func(ctx context.Context, c *Call, next Handler) (*Answer, error)

// Chain returns a handler that passes each call through the stages, in order,
// and then to last.
func Chain(stages []Stage, last Handler) Handler {
	handler := last
	for _, stage := range slices.Backward(stages) {
		next := handler
		handler = func(ctx context.Context, c *Call) (*Answer, error) { return stage(ctx, c, next) }
	}
	return handler
}
