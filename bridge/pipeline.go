package bridge

import (
	"context"
	"maps"
	"slices"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/approve"
	"github.com/logosmcp/logos-mcp/bridge/internal/held"
	"github.com/logosmcp/logos-mcp/bridge/internal/job"
	"github.com/logosmcp/logos-mcp/bridge/internal/operation"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/pages"
	"github.com/logosmcp/logos-mcp/bridge/internal/present"
	"github.com/logosmcp/logos-mcp/bridge/internal/preview"
	"github.com/logosmcp/logos-mcp/bridge/internal/rescue"
	"github.com/logosmcp/logos-mcp/bridge/internal/search"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/compound"
	"github.com/logosmcp/logos-mcp/compound/script"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A pipeline serves one API. It never changes, so a call that has entered one is
// safe from a reload.
type pipeline struct {
	tools *toolset.Toolset
	// door is the one way in, and presenter the one way out.
	door      call.Handler
	presenter present.Presenter
	previewer preview.Previewer

	own    own.Tools
	index  func() *search.Index
	reader *held.Reader
	// describer is nil in search mode, which has its own.
	describer *own.Tool
}

func (b *Bridge) pipeline() *pipeline { return b.server.Service().(*pipeline) }

func (b *Bridge) newToolset(cat *catalog.Catalog, earlier *upstream.Client) (*toolset.Toolset, error) {
	o := &b.options
	api, err := upstream.New(cat, upstream.Config{
		BaseURL:     o.BaseURL,
		Credentials: o.Credentials,
		Headers:     o.Headers,
		Forwards:    len(o.ForwardHeaders) > 0,
		HTTP:        o.HTTPClient,
	}, earlier)
	if err != nil {
		return nil, err
	}
	return toolset.New(cat, toolset.Config{
		API:        api,
		Filter:     o.Filter,
		Search:     o.Mode.search(),
		NoScripts:  o.Scripts == ScriptsOff,
		Forwarded:  slices.Collect(maps.Values(o.ForwardHeaders)),
		Files:      o.Files,
		Structured: o.Structured,
		MaxChars:   o.Limits.MaxChars,
		Logger:     o.Logger,
	})
}

func (b *Bridge) newPipeline(tools *toolset.Toolset) *pipeline {
	o := &b.options
	p := &pipeline{tools: tools, presenter: present.Presenter{Files: o.Files, Hints: o.Hints, Fields: tools.Catalog.Fields}}
	compounds := compound.Runner{Enter: p.enter, Tool: tools.Tool}
	prepare := call.Chain([]call.Stage{tools.Find, tools.Check, tools.Build}, sendNothing)
	p.previewer = preview.Previewer{API: tools.API, Prepare: prepare, Compounds: compounds, Serves: tools.Serves}
	guard := approve.Guard{Needed: o.Confirm.covers, Previewer: p.previewer}
	scripts := &script.Runner{Enter: p.enter, Lookup: tools.Lookup, Whole: p.presenter.Whole, Allow: guard.AllowInScript, Slots: b.scriptSlots, Schemes: tools.Catalog.Schemes}
	p.addOwnTools(o, b.held, scripts)

	sender := operation.Sender{API: tools.API, UserAgent: o.Name + "/" + o.Version}
	run := func(ctx context.Context, c *call.Call) (*call.Answer, error) {
		switch {
		case c.Tool.Script != "":
			return scripts.HandleSaved(ctx, c)
		case c.Tool.Parts != nil:
			return compounds.Handle(ctx, c)
		}
		return sender.Handle(ctx, c)
	}
	p.door = call.Chain([]call.Stage{
		rescue.Stage(o.Logger),
		p.own.Route,
		tools.Find,
		tools.Check,
		tools.Build,
		guard.Stage,
		b.audit.Stage(o.Logger),
		pages.NewGuide(tools.Catalog.Schemes).Stage,
		job.Follower{Enter: p.enter, Serves: tools.Serves, Logger: o.Logger}.Stage,
	}, run)
	return p
}

func sendNothing(context.Context, *call.Call) (*call.Answer, error) { return nil, nil }

// enter lets a stage hold the door before the chain is complete.
func (p *pipeline) enter(ctx context.Context, c *call.Call) (*call.Answer, error) {
	return p.door(ctx, c)
}

// Call takes a call in and its result out.
func (p *pipeline) Call(ctx context.Context, c *call.Call) call.Result {
	answer, err := p.door(ctx, c)
	return p.presenter.Result(c, answer, err)
}

// Read is Call for a resource.
func (p *pipeline) Read(ctx context.Context, c *call.Call) call.Result {
	answer, err := p.door(ctx, c)
	return p.presenter.Resource(c, answer, err)
}

func (p *pipeline) preview(ctx context.Context, c *call.Call) (string, error) {
	text, err := p.previewer.Anew(ctx, c)
	if err != nil {
		return "", p.presenter.Result(c, nil, err).Err
	}
	return text, nil
}
