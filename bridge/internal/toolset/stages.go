package toolset

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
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
	if c.Tool.Hash != "" {
		c.Name = c.Tool.Name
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
	checker := s.prepared(c.Tool).checker()
	if c.FollowsJob() || isCompoundsPart(c) {
		checker = checker.Strict()
	}
	values, err := checker.Check(arguments)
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

// isCompoundsPart reports a call whose arguments an overlay's author has chosen.
func isCompoundsPart(c *call.Call) bool {
	return c.Parent != nil && c.Parent.Tool != nil && c.Parent.Tool.Method == ""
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
	if c.Request != nil || c.Tool.Parts != nil {
		return send(ctx, c, next)
	}
	server, err := s.API.Server(c.Tool.Detail().Server)
	if err != nil {
		return nil, err
	}
	err = s.checkRoute(c)
	if err != nil {
		return nil, err
	}
	c.Request, err = request.Build(c.Tool, server, c.Values, s.Files)
	if err != nil {
		return nil, call.Invalid.Wrap(err)
	}
	answer, err := send(ctx, c, next)
	if err != nil {
		return answer, adviseOnEscapes(c, s.adviseOnBasePath(c, server, err))
	}
	if answer != nil {
		s.hasAnswered.Store(true)
		noteUnsent(c, answer)
	}
	return answer, nil
}

func send(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	if c.FollowsJob() {
		inheritHeaders(c.Request, c.Parent.Request)
	}
	return next(ctx, c)
}

func noteUnsent(c *call.Call, answer *call.Answer) {
	if !strings.HasPrefix(c.Request.Header.Get("Content-Type"), "multipart/") || c.Tool.Detail().Body.Find(isJSON) == nil {
		return
	}
	names := request.EmptyLists(c.Values)
	if names != nil {
		answer.Notef("Not sent, since an upload cannot hold an empty list: %s. Send that in a call without a file.", strings.Join(names, ", "))
	}
}

func isJSON(form *catalog.Body) bool { return form.Format == catalog.JSON }
