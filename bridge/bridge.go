// Package bridge serves a catalog of tools over MCP:
//
//	b, err := bridge.New(council.Catalog(), bridge.Options{BaseURL: url})
//	err = b.Server().Run(ctx, transport.Stdio(os.Stdin, os.Stdout))
//
// Every call goes one way: check the arguments, build the request, send it,
// read the body, stream or job, and shape the result. A failure at any step is
// a result with IsError set.
package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/internal/audit"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Bridge is an MCP server for one API. It is safe for concurrent use.
type Bridge struct {
	options   Options
	server    *mcp.Server
	current   atomic.Pointer[toolset]
	files     *os.Root
	audit     *audit.Log
	approvals *approvals
}

// New returns a bridge for the catalog. It does not contact the API.
func New(cat *catalog.Catalog, options Options) (*Bridge, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	b := &Bridge{options: options, approvals: newApprovals(options.ApprovalKey)}
	set, err := b.newToolset(cat, nil)
	if err != nil {
		return nil, err
	}
	if options.Files != "" {
		folder, _ := filepath.Abs(options.Files)
		if b.files, err = os.OpenRoot(folder); err != nil {
			return nil, fmt.Errorf("the files folder: %w", err)
		}
	}
	if options.Audit != "" {
		if b.audit, err = audit.Open(options.Audit); err != nil {
			return nil, errors.Join(err, b.Close())
		}
	}
	b.current.Store(set)
	b.server = b.newServer(set)
	b.offer(set, nil)
	return b, nil
}

// Reload serves another catalog and tells clients if the tool list changes.
// Calls in flight finish on the old one, which also stays if there is an error.
func (b *Bridge) Reload(cat *catalog.Catalog) error {
	set, err := b.newToolset(cat, b.current.Load().api)
	if err != nil {
		return err
	}
	old := b.current.Swap(set)
	b.offer(set, old)
	if !reflect.DeepEqual(old.listed(), set.listed()) {
		b.announceTools()
	}
	return nil
}

// Close releases the audit log and the files folder.
func (b *Bridge) Close() error {
	var err error
	if b.files != nil {
		err = b.files.Close()
	}
	if b.audit != nil {
		err = errors.Join(err, b.audit.Close())
	}
	return err
}

// Server returns the MCP server. Tools that are added to it are served beside
// the catalog's, but outside its filters, approvals and audit log.
func (b *Bridge) Server() *mcp.Server { return b.server }

// Handler serves the MCP server over streamable HTTP at /mcp.
func (b *Bridge) Handler(ctx context.Context, o transport.HTTPOptions) (http.Handler, error) {
	if len(b.forwarded(http.Header{"Authorization": {"any"}})) > 0 && !o.NoAuth {
		return nil, errors.New("the Authorization header opens the bridge and is never forwarded; have callers use another, as in --forward-header X-Api-Authorization=Authorization")
	}
	return transport.Handler(ctx, b.server, o)
}

// BaseURL returns where the API is, or "" if that is not known.
func (b *Bridge) BaseURL() string {
	server, err := b.current.Load().api.Server("")
	if err != nil {
		return ""
	}
	return catalog.Display(server)
}

// HTTPClient returns a client that adds the credentials to requests for the
// API's origin, for use with a generated typed client.
func (b *Bridge) HTTPClient() *http.Client {
	return &http.Client{Transport: b.current.Load().api, CheckRedirect: catalog.StayOnOrigin, Timeout: b.options.Limits.StreamTimeout}
}

// Call runs a tool without a session. One that needs approval is refused.
func (b *Bridge) Call(ctx context.Context, name string, arguments json.RawMessage) Result {
	return b.newCall().dispatch(ctx, name, arguments)
}

// Preview returns the requests that a call would send, with secrets masked.
func (b *Bridge) Preview(name string, arguments json.RawMessage) (string, error) {
	c := b.newCall()
	t, values, err := c.check(name, arguments)
	if err != nil {
		return "", errors.New(c.mask(err.Error()))
	}
	return c.preview(t, values)
}

// Search returns what the tool search_tools answers, in any mode.
func (b *Bridge) Search(query string) string { return b.current.Load().index().Answer(query) }

// Catalog returns the catalog being served.
func (b *Bridge) Catalog() *catalog.Catalog { return b.current.Load().catalog }

// Tools returns the tools that the filters leave, listed or not.
func (b *Bridge) Tools() []*catalog.Tool { return b.current.Load().served }

// Listed returns the catalog's part of the MCP tool list.
func (b *Bridge) Listed() []*mcp.Tool { return b.current.Load().listed() }

// Definition returns one tool as MCP would list it, in any mode.
func (b *Bridge) Definition(name string) (*mcp.Tool, error) {
	set := b.current.Load()
	t := set.searchTools[name]
	if t == nil {
		var err error
		if t, err = set.find(name); err != nil {
			return nil, err
		}
	}
	return t.prepared().definition, nil
}
