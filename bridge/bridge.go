// Package bridge serves a catalog of tools over MCP:
//
//	b, err := bridge.New(council.Catalog(), bridge.Options{BaseURL: url})
//	err = b.Server().Run(ctx, transport.Stdio(os.Stdin, os.Stdout))
//
// Every call passes through one chain of stages, and leaves by one way. A failure
// at any step is a result with IsError set.
package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
	"github.com/logosmcp/logos-mcp/bridge/internal/audit"
	"github.com/logosmcp/logos-mcp/bridge/internal/clients"
	"github.com/logosmcp/logos-mcp/bridge/internal/held"
	"github.com/logosmcp/logos-mcp/bridge/internal/metrics"
	"github.com/logosmcp/logos-mcp/bridge/internal/server"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/compound/script"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// answerBudget is how many bytes of answers and unread results a server keeps in memory.
// It must exceed what the store of held answers can take, or calls would wait for those to expire.
const answerBudget = 96 << 20

// A Bridge is an MCP server for one API, or for several mounts. It is safe for concurrent use.
type Bridge struct {
	options   Options
	server    *server.Server
	unmounted []Mount
	reloading sync.Mutex
	// These outlive a reload. The log is nil unless the options name one.
	audit       *audit.Log
	gate        *admit.Gate
	held        *held.Store
	metrics     *metrics.Recorder
	scriptSlots script.Slots
}

// A Result is what a call gives the model. If it failed, its Err is an *Error.
type Result = call.Result

// An Error says by its Kind why a call failed. Read it with errors.As.
type Error = call.Error

// New returns a bridge for the catalog. It does not contact the API.
func New(cat *catalog.Catalog, options Options) (*Bridge, error) {
	b, err := newBridge(options)
	if err != nil {
		return nil, err
	}
	only := api{Mount: Mount{Catalog: cat, Options: b.options}}
	if err := only.connect(nil); err != nil {
		return nil, err
	}
	return b.start([]api{only})
}

func newBridge(options Options) (*Bridge, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	b := &Bridge{options: options, scriptSlots: script.NewSlots()}
	b.gate = admit.NewGate(admit.Config{Requests: options.MaxRequests, Bytes: answerBudget, Rate: options.Rate})
	b.metrics = metrics.NewRecorder(b.gate)
	b.held = held.NewStore(b.gate, b.announceReader)
	return b, nil
}

func (b *Bridge) start(apis []api) (*Bridge, error) {
	options := &b.options
	if options.Audit != "" {
		var err error
		b.audit, err = audit.Open(options.Audit)
		if err != nil {
			return nil, err
		}
	}
	p, err := b.newPipeline(apis)
	if err != nil {
		return nil, errors.Join(err, b.audit.Close())
	}
	b.server = server.New(p, server.Config{
		Name:           options.Name,
		Version:        options.Version,
		Limits:         options.Limits,
		CutsStreams:    options.hasMaxChars,
		ForwardHeaders: options.ForwardHeaders,
		Structured:     options.Structured,
		ApprovalKey:    options.ApprovalKey,
		Settings:       options.Settings,
		Logger:         options.Logger,
	})
	b.Server().AddReceivingMiddleware(b.gate.CountOutput)
	return b, nil
}

// Reload serves another catalog and tells clients if the tool list changes.
// Calls in flight finish on the old one, which also stays if there is an error.
func (b *Bridge) Reload(cat *catalog.Catalog) error { return b.ReloadMount("", cat) }

// Close releases the audit log and the held answers, and ends any fetch of a
// credential. A refresh token that is being spent gets some seconds to be replaced.
func (b *Bridge) Close() error {
	b.held.Clear()
	problems := []error{b.audit.Close()}
	for _, a := range b.pipeline().apis {
		a.client.Close()
		problems = append(problems, a.audit.Close())
	}
	return errors.Join(problems...)
}

// Server returns the MCP server. Tools that are added to it are served beside
// the catalog's, but outside its filters, approvals and audit log.
func (b *Bridge) Server() *mcp.Server { return b.server.MCP }

// Handler serves the MCP server over streamable HTTP at /mcp, and its metrics at /metrics.
func (b *Bridge) Handler(ctx context.Context, o transport.HTTPOptions) (http.Handler, error) {
	for name := range b.options.ForwardHeaders {
		if strings.EqualFold(name, "Authorization") && !o.NoAuth {
			return nil, catalog.SetForwardHeaders.Errorf("the Authorization header opens the bridge and is never forwarded; have callers use another")
		}
	}
	o.LabelClient = clients.IsKnown
	o.Metrics = b.metrics.Handler()
	handler, err := transport.Handler(ctx, b.Server(), o)
	if err != nil {
		return nil, err
	}
	return admit.FollowResponses(handler), nil
}

// BaseURL returns where the API is, or "" if that is not known. With mounts, this
// and HTTPClient are those of the first.
func (b *Bridge) BaseURL() string {
	address, err := b.pipeline().apis[0].client.Server("")
	if err != nil {
		return ""
	}
	return catalog.Display(address)
}

// HTTPClient returns a client that adds the credentials to requests for the
// API's origin, for use with a generated typed client.
func (b *Bridge) HTTPClient() *http.Client {
	return &http.Client{Transport: b.pipeline().apis[0].client, CheckRedirect: catalog.StayOnOrigin, Timeout: b.options.Limits.StreamTimeout}
}

// Call runs a tool. Given the context of a hand-written tool, it runs for that
// tool's caller: under their name, with their forwarded credential, and asking
// their person. Otherwise a call that needs approval is refused.
func (b *Bridge) Call(ctx context.Context, name string, arguments json.RawMessage) Result {
	return b.pipeline().Call(ctx, &call.Call{Name: name, Arguments: arguments, Caller: b.server.Caller(ctx)})
}

// Preview returns the requests that a call would send, with secrets masked.
func (b *Bridge) Preview(name string, arguments json.RawMessage) (string, error) {
	ctx := context.Background()
	return b.pipeline().preview(ctx, &call.Call{Name: name, Arguments: arguments, Caller: b.server.Caller(ctx)})
}

// Search returns what the tool search_tools answers, in any mode.
func (b *Bridge) Search(query string) string { return b.pipeline().index().Answer(query) }

// Catalog returns the catalog being served.
func (b *Bridge) Catalog() *catalog.Catalog { return b.pipeline().Catalog() }

// Tools returns the tools that the filters leave, listed or not.
func (b *Bridge) Tools() []*catalog.Tool { return b.pipeline().Served() }

// Listed returns the bridge's part of the MCP tool list.
func (b *Bridge) Listed() []*mcp.Tool { return b.pipeline().Listed(clients.Client{}) }

// Definition returns one tool as MCP would list it, in any mode.
func (b *Bridge) Definition(name string) (*mcp.Tool, error) { return b.pipeline().definition(name) }
