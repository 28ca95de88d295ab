// Package server is the bridge's MCP side. It turns requests into calls, and
// results into MCP's content.
package server

import (
	"context"
	"log/slog"
	"reflect"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/approve"
	"github.com/logosmcp/logos-mcp/bridge/internal/clients"
	"github.com/logosmcp/logos-mcp/bridge/internal/rescue"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// statelessRevision is the first MCP revision without sessions, and
// lastSessionRevision the one before it.
const (
	statelessRevision   = "2026-07-28"
	lastSessionRevision = "2025-11-25"
)

// A Service is what a server serves. It does not change; a reload brings another.
type Service interface {
	// For returns the part of the service that the caller in a context may see.
	// Call and Read keep to that part by themselves.
	For(context.Context) Service
	Catalog() *catalog.Catalog
	// Document describes the served tools, if the catalog has a document.
	Document() ([]byte, error)
	// Served returns the catalog's tools that callers may use, and Listed a client's
	// tool list.
	Served() []*catalog.Tool
	Listed(clients.Client) []*mcp.Tool
	// Has reports whether Call knows the name.
	Has(name string) bool
	Instructions() string
	Secrets() secret.List
	// Call runs a call for a model, and Read for a resource.
	Call(context.Context, *call.Call) call.Result
	Read(context.Context, *call.Call) call.Result
}

// Config is what a server needs beside its service.
type Config struct {
	Name, Version string
	Limits        call.Limits
	// CutsStreams says that Limits.MaxChars bounds streams and jobs for every client.
	CutsStreams bool
	// ForwardHeaders maps a caller's header to its name at the API.
	ForwardHeaders map[string]string
	Structured     bool
	ApprovalKey    string
	// Settings, if set, is offered as a JSON resource.
	Settings []byte
	Logger   *slog.Logger
}

// A Server is an MCP server for a Service.
type Server struct {
	Config
	MCP *mcp.Server

	service   atomic.Pointer[Service]
	approvals *approve.States
}

// New answers for the service's tools in middleware. Registering them would build
// every schema at start, and make an unknown tool a protocol error.
func New(service Service, config Config) *Server {
	s := &Server{Config: config, approvals: approve.NewStates(config.ApprovalKey)}
	s.service.Store(&service)
	s.MCP = mcp.NewServer(&mcp.Implementation{Name: config.Name, Version: config.Version}, &mcp.ServerOptions{
		Instructions: service.Instructions(),
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}, Logging: &mcp.LoggingCapabilities{}}, //nolint:staticcheck // Older clients still use logging.
	})
	s.MCP.AddReceivingMiddleware(s.middleware)
	s.offer(service)
	return s
}

// Service returns what is being served.
func (s *Server) Service() Service { return *s.service.Load() }

// Replace serves another service, and tells clients if the tool list changes.
func (s *Server) Replace(service Service) {
	old := *s.service.Swap(&service)
	s.offer(service)
	s.withdraw(old, service)
	if !reflect.DeepEqual(old.Listed(clients.Client{}), service.Listed(clients.Client{})) {
		s.AnnounceTools()
	}
}

func (s *Server) middleware(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
		defer rescue.Recover(s.Logger, s.Service().Secrets, func(cause error) { result, err = nil, cause })
		switch req := req.(type) {
		case *mcp.CallToolRequest:
			return s.callTool(ctx, req, next)
		case *mcp.ListToolsRequest:
			return s.listTools(ctx, req, next)
		case *mcp.ReadResourceRequest, *mcp.GetPromptRequest:
			ctx, _, done := s.enter(ctx, req)
			defer done()
			return next(ctx, method, req)
		case *mcp.ServerRequest[*mcp.DiscoverParams]:
			// The SDK would begin a session with what _meta says, and then refuse the
			// initialize of a client that has stopped waiting for this answer.
			req.Params.Meta = nil
		case *mcp.ServerRequest[*mcp.InitializeParams]:
			// Otherwise the SDK would treat the session as one that has no sessions.
			req.Params.ProtocolVersion = min(req.Params.ProtocolVersion, lastSessionRevision)
		}
		result, err = next(ctx, method, req)
		if err == nil && !transport.MayWrite(ctx) {
			setInstructions(result, s.Service().For(ctx).Instructions())
		}
		return result, err
	}
}

// setInstructions changes those results that have any.
func setInstructions(result mcp.Result, instructions string) {
	switch result := result.(type) {
	case *mcp.InitializeResult:
		result.Instructions = instructions
	case *mcp.DiscoverResult:
		result.Instructions = instructions
		result.CacheScope = "private"
	}
}

func isStateless(params *mcp.CallToolParamsRaw) bool {
	revision, _ := params.Meta[mcp.MetaKeyProtocolVersion].(string)
	return revision >= statelessRevision
}
