package bridge

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
	"github.com/logosmcp/logos-mcp/bridge/internal/held"
	"github.com/logosmcp/logos-mcp/bridge/internal/metrics"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/present"
	"github.com/logosmcp/logos-mcp/bridge/internal/rescue"
	"github.com/logosmcp/logos-mcp/bridge/internal/search"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/compound/script"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A pipeline serves a server's APIs. It never changes, so a call that has entered
// one is safe from a reload.
type pipeline struct {
	apis []*api
	// tools lists and finds the tools of them all.
	tools *toolset.Toolset
	// door is the one way in, and presenter the one way out.
	door      call.Handler
	presenter present.Presenter
	scripts   *script.Runner
	gate      *admit.Gate
	meter     metrics.Meter

	own    own.Tools
	index  func() *search.Index
	reader *held.Reader
	// describer is nil in search mode, which has its own.
	describer *own.Tool
	// document and forReaders are made on first use.
	document   func() ([]byte, error)
	forReaders func() *pipeline
}

func (b *Bridge) pipeline() *pipeline { return b.server.Service().(*pipeline) }

func (b *Bridge) toolsetConfig(client *upstream.Client) toolset.Config {
	o := &b.options
	return toolset.Config{
		API:        client,
		Filter:     o.Filter,
		Search:     o.Mode.search(),
		NoScripts:  o.Scripts == ScriptsOff,
		Forwarded:  slices.Collect(maps.Values(o.ForwardHeaders)),
		Files:      o.Files,
		Structured: o.Structured,
		MaxChars:   o.Limits.MaxChars,
		Logger:     o.Logger,
	}
}

// newPipeline takes APIs that are connected, and does not change them.
func (b *Bridge) newPipeline(apis []api) (*pipeline, error) {
	p := &pipeline{}
	for _, a := range apis {
		p.apis = append(p.apis, &a)
	}
	if err := b.addToolsets(p); err != nil {
		return nil, err
	}
	b.assemble(p)
	return p, nil
}

// assemble makes all that rests on a pipeline's toolsets.
func (b *Bridge) assemble(p *pipeline) {
	o := &b.options
	p.gate = b.gate
	p.meter = metrics.Meter{Recorder: b.metrics, Serves: p.serves}
	p.presenter = present.Presenter{Files: o.Files, Hints: o.Hints}
	p.forReaders = sync.OnceValue(func() *pipeline { return b.withoutWrites(p) })
	p.document = sync.OnceValues(p.servedDocument)
	p.scripts = &script.Runner{
		Enter:   p.enter,
		Lookup:  p.tools.Lookup,
		Whole:   p.presenter.Whole,
		Allow:   func(t *catalog.Tool) error { return p.apiOf(t).guard.AllowInScript(t) },
		Slots:   b.scriptSlots,
		Scope:   b.gate.Open,
		Schemes: p.tools.Catalog.Schemes,
	}
	p.addOwnTools(o, b.held, p.scripts)
	for _, a := range p.apis {
		b.link(a, p)
	}
	p.door = call.Chain([]call.Stage{rescue.Stage(o.Logger), p.own.Route, p.tools.Find}, p.enterAPI)
}

func (b *Bridge) addToolsets(p *pipeline) error {
	only := p.apis[0]
	if only.Name != "" {
		return b.addMountedToolsets(p)
	}
	var err error
	only.tools, err = toolset.New(only.Catalog, b.toolsetConfig(only.client))
	p.tools = only.tools
	return err
}

// enter lets a stage hold the door before the chain is complete.
func (p *pipeline) enter(ctx context.Context, c *call.Call) (*call.Answer, error) {
	return p.door(ctx, c)
}

// enterAPI passes a call on to the chain of the API that its tool belongs to.
func (p *pipeline) enterAPI(ctx context.Context, c *call.Call) (*call.Answer, error) {
	a := p.apiOf(c.Tool)
	if a.Name != "" {
		c.Caller = c.Caller.Within(a.Options.Limits)
	}
	return a.chain(ctx, c)
}

func (p *pipeline) apiOf(t *catalog.Tool) *api {
	owner := p.tools.Owner(t)
	return p.apis[slices.IndexFunc(p.apis, func(a *api) bool { return a.tools == owner })]
}

func (p *pipeline) serves(name string) bool { return p.own.Get(name) != nil || p.tools.Serves(name) }

// Call takes a call in and its result out.
func (p *pipeline) Call(ctx context.Context, c *call.Call) call.Result {
	p = p.forCaller(ctx)
	return p.run(ctx, c, p.present)
}

// Read is Call for a resource.
func (p *pipeline) Read(ctx context.Context, c *call.Call) call.Result {
	p = p.forCaller(ctx)
	return p.run(ctx, c, p.presenter.Resource)
}

// run counts a call's answers against the server's budget until they are presented.
func (p *pipeline) run(ctx context.Context, c *call.Call, toResult func(*call.Call, *call.Answer, error) call.Result) call.Result {
	began := time.Now()
	ctx, release := p.gate.Open(ctx)
	defer release()
	answer, err := p.door(ctx, c)
	result := toResult(c, answer, err)
	p.meter.Finished(c, result, began)
	return result
}

func (p *pipeline) present(c *call.Call, answer *call.Answer, err error) call.Result {
	presenter := p.presenter
	if c.Tool != nil {
		presenter.Fields = p.apiOf(c.Tool).Catalog.Fields
	}
	return presenter.Result(c, answer, err)
}

func (p *pipeline) preview(ctx context.Context, c *call.Call) (string, error) {
	t, err := p.tools.Lookup(c.Name)
	if err != nil {
		return "", p.presenter.Result(c, nil, err).Err
	}
	text, err := p.apiOf(t).previewer.Anew(ctx, c)
	if err != nil {
		return "", p.presenter.Result(c, nil, err).Err
	}
	return text, nil
}

// Secrets returns those of every API, since a script can carry one's answer to another.
func (p *pipeline) Secrets() secret.List {
	secrets := p.apis[0].client.Secrets()
	for _, a := range p.apis[1:] {
		secrets = secrets.Join(a.client.Secrets())
	}
	return secrets
}
