package bridge

import (
	"context"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/approve"
	"github.com/logosmcp/logos-mcp/bridge/internal/audit"
	"github.com/logosmcp/logos-mcp/bridge/internal/job"
	"github.com/logosmcp/logos-mcp/bridge/internal/operation"
	"github.com/logosmcp/logos-mcp/bridge/internal/pages"
	"github.com/logosmcp/logos-mcp/bridge/internal/preview"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/compound"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An api is one API as a server holds it, with the stages that are its own.
type api struct {
	// Mount has no name if this is the server's only API.
	Mount
	client *upstream.Client
	// audit is a mount's own log, which it has beside the server's.
	audit *audit.Log
	tools *toolset.Toolset

	chain     call.Handler
	guard     approve.Guard
	previewer preview.Previewer
}

// connect gives an API its client. If that replaces an earlier one, the
// credentials stay with that one's origin.
func (a *api) connect(earlier *upstream.Client) error {
	o := &a.Options
	var err error
	a.client, err = upstream.New(a.Catalog, upstream.Config{
		BaseURL:     o.BaseURL,
		Credentials: o.Credentials,
		Headers:     o.Headers,
		Forwards:    len(o.ForwardHeaders) > 0,
		HTTP:        o.HTTPClient,
		Timeout:     o.Limits.Timeout,
	}, earlier)
	return err
}

// link makes the API's part of the chain, which ends in the call's handler.
func (b *Bridge) link(a *api, p *pipeline) {
	o, tools := &b.options, a.tools
	compounds := compound.Runner{Enter: p.enter, Tool: tools.Tool}
	prepare := call.Chain([]call.Stage{tools.Find, tools.Check, tools.Build}, sendNothing)
	a.previewer = preview.Previewer{API: a.client, Prepare: prepare, Compounds: compounds, Serves: tools.Serves}
	needsApproval := func(t *catalog.Tool) bool { return o.Confirm.covers(t) || a.Options.Confirm.covers(t) }
	a.guard = approve.Guard{Needed: needsApproval, Previewer: a.previewer}

	sender := operation.Sender{API: a.client, Gate: b.gate, UserAgent: o.Name + "/" + o.Version}
	send := call.Chain([]call.Stage{p.meter.Stage}, sender.Handle)
	handle := func(ctx context.Context, c *call.Call) (*call.Answer, error) {
		switch {
		case c.Tool.Script != "":
			return p.scripts.HandleSaved(ctx, c)
		case c.Tool.Parts != nil:
			return compounds.Handle(ctx, c)
		}
		return send(ctx, c)
	}
	a.chain = call.Chain([]call.Stage{
		tools.Check,
		tools.Build,
		a.guard.Stage,
		b.audit.Stage(o.Logger),
		a.audit.Stage(o.Logger),
		pages.NewGuide(tools.Catalog.Schemes).Stage,
		job.Follower{Enter: p.enter, Serves: tools.Serves, Logger: o.Logger}.Stage,
	}, handle)
}

func sendNothing(context.Context, *call.Call) (*call.Answer, error) { return nil, nil }
