package toolset

import (
	"bytes"
	"context"
	"encoding/json"
	"math"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Find is the stage that sets a call's Tool, unless it comes with one.
func (s *Toolset) Find(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	var err error
	switch {
	case c.Tool != nil:
	case c.FollowsJob():
		c.Tool = s.Tool(c.Name)
	case c.Role == call.AsPart && !s.Serves(c.Name):
		err = call.Invalid.Errorf("%s is not served here", c.Name)
	default:
		c.Tool, err = s.Lookup(c.Name)
	}
	if err != nil {
		return nil, err
	}
	return next(ctx, c)
}

// Check is the stage that sets a call's Values and View. A call that comes with
// its request has no arguments.
func (s *Toolset) Check(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	if c.Request != nil {
		return next(ctx, c)
	}
	if resumesWrite(c) {
		return nil, call.Invalid.Errorf("nothing was sent: _offset would repeat this write; to see more of its answer, make the call that its note names")
	}
	arguments := c.Arguments
	if c.FollowsJob() {
		arguments = withParentsHeaders(c)
	}
	values, err := s.prepared(c.Tool).checker().Check(arguments)
	if err != nil {
		return nil, call.Invalid.Wrap(err)
	}
	c.Values, c.View = values, ViewOf(values)
	if c.Tool.Parts != nil {
		// The parts are filled in from the arguments as mended.
		c.Arguments = json.RawMessage(values.Object().String())
	}
	return next(ctx, c)
}

func resumesWrite(c *call.Call) bool {
	if c.Tool.ReadOnly || !bytes.Contains(c.Arguments, []byte(call.OffsetArgument)) {
		return false
	}
	given := tree.Read(string(c.Arguments)).Get(call.OffsetArgument)
	return given != nil && !hasArgument(c.Tool.Detail().Args, call.OffsetArgument)
}

// ViewOf reads the bridge's own arguments.
func ViewOf(values request.Values) call.View {
	var view call.View
	for _, v := range values {
		switch {
		case v.In != "": // It is the API's own.
		case v.Name == call.FieldsArgument:
			view.Fields = v.JSON.Str
		case v.Name == call.OffsetArgument:
			view.Offset = int(min(v.JSON.Num, math.MaxInt32))
		}
	}
	return view
}

// Build is the stage that sets a call's Request.
func (s *Toolset) Build(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	if c.Request == nil && c.Tool.Parts == nil {
		server, err := s.API.Server(c.Tool.Detail().Server)
		if err != nil {
			return nil, err
		}
		c.Request, err = request.Build(c.Tool, server, c.Values, s.Files)
		if err != nil {
			return nil, call.Invalid.Wrap(err)
		}
	}
	if c.FollowsJob() {
		inheritHeaders(c.Request, c.Parent.Request)
	}
	return next(ctx, c)
}
