package server

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/yosida95/uritemplate/v3"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const (
	settingsURI = "bridge://settings"
	documentURI = "bridge://openapi.json"
)

// offer registers a service's resources and prompts. Those that are there already
// are replaced, and so never missing.
func (s *Server) offer(service Service) {
	if s.Settings != nil {
		settings := &mcp.Resource{URI: settingsURI, Name: "settings", Description: "The bridge's effective settings."}
		s.offerJSON(settings, func(context.Context) ([]byte, error) { return s.Settings, nil })
	}
	if service.Catalog().Document != nil {
		document := &mcp.Resource{URI: documentURI, Name: "openapi", Description: "The API's OpenAPI document."}
		s.offerJSON(document, func(ctx context.Context) ([]byte, error) { return service.For(ctx).Document() })
	}
	for _, t := range service.Served() {
		if t.Resource == nil {
			continue
		}
		if err := s.offerRead(service, t); err != nil {
			s.Logger.Warn("the resource is not offered, because its uri is no URI template", "tool", t.Name, "error", err)
		}
	}
	for _, p := range service.Catalog().Prompts {
		s.offerPrompt(p)
	}
}

// withdraw removes what only the old service has.
func (s *Server) withdraw(old, current Service) {
	kept := map[string]bool{}
	for _, t := range current.Served() {
		if t.Resource != nil {
			kept[t.Resource.URI] = true
		}
	}
	for _, t := range old.Served() {
		if t.Resource != nil && !kept[t.Resource.URI] {
			s.MCP.RemoveResources(t.Resource.URI)
			s.MCP.RemoveResourceTemplates(t.Resource.URI)
		}
	}
	for _, p := range old.Catalog().Prompts {
		if !slices.ContainsFunc(current.Catalog().Prompts, func(other catalog.Prompt) bool { return other.Name == p.Name }) {
			s.MCP.RemovePrompts(p.Name)
		}
	}
}

func (s *Server) offerJSON(r *mcp.Resource, content func(context.Context) ([]byte, error)) {
	r.MIMEType = "application/json"
	s.MCP.AddResource(r, func(ctx context.Context, _ *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		text, err := content(ctx)
		if err != nil {
			return nil, err
		}
		return private(&mcp.ResourceContents{Text: s.Caller(ctx).Secrets().Mask(string(text))}), nil
	})
}

// offerRead parses the URI first, since the SDK panics on a bad one.
func (s *Server) offerRead(service Service, t *catalog.Tool) error {
	r := t.Resource
	template, err := uritemplate.New(r.URI)
	if err != nil {
		return err
	}
	handler := func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		arguments := tree.NewObject()
		for name, value := range template.Match(req.Params.URI) {
			arguments.Set(name, tree.Text(value.String()))
		}
		c := &call.Call{Name: t.Name, Tool: t, Arguments: arguments.JSON(), Caller: s.Caller(ctx)}
		return contentsOf(service.Read(ctx, c), req.Params.URI)
	}
	if len(template.Varnames()) > 0 {
		s.MCP.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: r.URI, Name: t.Name, Description: t.Summary, MIMEType: r.MIMEType}, handler)
		return nil
	}
	if _, err := url.Parse(r.URI); err != nil {
		return err
	}
	s.MCP.AddResource(&mcp.Resource{URI: r.URI, Name: t.Name, Description: t.Summary, MIMEType: r.MIMEType}, handler)
	return nil
}

func contentsOf(r call.Result, uri string) (*mcp.ReadResourceResult, error) {
	failure, failed := errors.AsType[*call.Error](r.Err)
	switch {
	case failed && failure.Status == http.StatusNotFound:
		return nil, mcp.ResourceNotFoundError(uri)
	case failed && failure.Kind == call.Invalid:
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: r.Text}
	case failed:
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: r.Text}
	}
	contents := &mcp.ResourceContents{MIMEType: r.MediaType, Text: r.Text, Blob: r.Data}
	if r.Text == "" && r.Data == nil {
		contents.Blob = []byte{} // The SDK omits an empty text, and MCP wants one of the two.
	}
	return private(contents), nil
}

// private keeps shared caches from giving one caller's answer to another.
func private(contents *mcp.ResourceContents) *mcp.ReadResourceResult {
	return &mcp.ReadResourceResult{Cacheable: mcp.Cacheable{CacheScope: "private"}, Contents: []*mcp.ResourceContents{contents}}
}
