package bridge

import (
	"context"

	"github.com/logosmcp/logos-mcp/bridge/internal/server"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/bridge/transport"
)

// forCaller is the one place that decides whether a caller may write. One who may not
// gets a pipeline that serves no write, so no stage, script or list has to ask again.
func (p *pipeline) forCaller(ctx context.Context) *pipeline {
	if transport.MayWrite(ctx) {
		return p
	}
	return p.forReaders()
}

// For returns what is served to the caller whose request the context belongs to.
func (p *pipeline) For(ctx context.Context) server.Service { return p.forCaller(ctx) }

// withoutWrites returns a pipeline for the same APIs that serves only their reads.
func (b *Bridge) withoutWrites(whole *pipeline) *pipeline {
	if !whole.tools.HasWrites() {
		return whole
	}
	p := &pipeline{}
	narrowed := map[*toolset.Toolset]*toolset.Toolset{}
	for _, original := range whole.apis {
		a := *original
		a.tools = original.tools.Reads(nil)
		narrowed[original.tools] = a.tools
		p.apis = append(p.apis, &a)
	}
	p.tools = narrowed[whole.tools]
	if p.tools == nil {
		p.tools = whole.tools.Reads(narrowed)
	}
	b.assemble(p)
	return p
}
