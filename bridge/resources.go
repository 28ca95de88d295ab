package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
	"github.com/yosida95/uritemplate/v3"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	settingsURI = "bridge://settings"
	documentURI = "bridge://openapi.json"
	jsonType    = "application/json"
)

// offer registers a toolset's resources and prompts in place of the old one's.
// Those that both have are replaced, and so never missing.
func (b *Bridge) offer(set, old *toolset) {
	if b.options.Settings != nil {
		b.offerJSON(set, &mcp.Resource{URI: settingsURI, Name: "settings", Description: "The bridge's effective settings."}, func() []byte { return b.options.Settings })
	}
	if set.catalog.Document != nil {
		b.offerJSON(set, &mcp.Resource{URI: documentURI, Name: "openapi", Description: "The API's OpenAPI document."}, set.catalog.Document)
	}
	offered := map[string]bool{}
	for _, t := range set.served {
		if t.Resource != nil {
			offered[t.Resource.URI] = true
			if err := b.offerRead(t); err != nil {
				b.options.Logger.Warn("the resource is not offered, because its uri is no URI template", "tool", t.Name, "error", err)
			}
		}
	}
	for _, p := range set.catalog.Prompts {
		b.offerPrompt(p)
	}
	if old == nil {
		return
	}
	for _, t := range old.served {
		if t.Resource != nil && !offered[t.Resource.URI] {
			b.server.RemoveResources(t.Resource.URI)
			b.server.RemoveResourceTemplates(t.Resource.URI)
		}
	}
	for _, p := range old.catalog.Prompts {
		if !slices.ContainsFunc(set.catalog.Prompts, func(kept catalog.Prompt) bool { return kept.Name == p.Name }) {
			b.server.RemovePrompts(p.Name)
		}
	}
}

func (b *Bridge) offerJSON(set *toolset, r *mcp.Resource, content func() []byte) {
	r.MIMEType = jsonType
	b.server.AddResource(r, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return private(&mcp.ResourceContents{Text: set.api.Secrets.Mask(string(content()))}), nil
	})
}

// private keeps shared caches from giving one caller's answer to another.
func private(contents *mcp.ResourceContents) *mcp.ReadResourceResult {
	return &mcp.ReadResourceResult{Cacheable: mcp.Cacheable{CacheScope: "private"}, Contents: []*mcp.ResourceContents{contents}}
}

// offerRead parses the URI first, since the SDK panics on a bad one.
func (b *Bridge) offerRead(t *catalog.Tool) error {
	r := t.Resource
	template, err := uritemplate.New(r.URI)
	if err != nil {
		return err
	}
	handler := func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		ctx, c, done := b.callFrom(ctx, req)
		defer done()
		values := map[string]string{}
		for name, value := range template.Match(req.Params.URI) {
			values[name] = value.String()
		}
		arguments, _ := json.Marshal(values)
		return c.resource(ctx, t, req.Params.URI, arguments)
	}
	if len(template.Varnames()) > 0 {
		b.server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: r.URI, Name: t.Name, Description: t.Summary, MIMEType: r.MIMEType}, handler)
	} else if _, err = url.Parse(r.URI); err == nil {
		b.server.AddResource(&mcp.Resource{URI: r.URI, Name: t.Name, Description: t.Summary, MIMEType: r.MIMEType}, handler)
	}
	return err
}

// resource reads a resource through the pipeline. It is whole, or an error.
func (c *call) resource(ctx context.Context, source *catalog.Tool, uri string, arguments json.RawMessage) (*mcp.ReadResourceResult, error) {
	t, values, err := c.check(source.Name, arguments)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: c.fail(err).Text}
	}
	answer, err := c.operation(ctx, t, values, "")
	if answer.Status == http.StatusNotFound {
		return nil, mcp.ResourceNotFoundError(uri)
	}
	var contents *mcp.ResourceContents
	if err == nil {
		contents, err = c.contents(source.Resource, answer)
	}
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: c.fail(err).Text}
	}
	return private(contents), nil
}

func (c *call) contents(r *catalog.Resource, answer response.Answer) (*mcp.ResourceContents, error) {
	if answer.Cut || answer.Kind == response.Streamed && len(answer.Text) > c.limits.StreamMaxBytes {
		return nil, errors.New("the resource is longer than the stream limits allow")
	}
	contents := &mcp.ResourceContents{MIMEType: cmp.Or(r.MIMEType, answer.MediaType)}
	switch answer.Kind {
	case response.Binary:
		if c.holdsSecret(answer.Data) {
			return nil, errors.New("the answer is withheld, because it holds a secret and is not text")
		}
		contents.Blob = answer.Data
		return contents, nil
	case response.Empty:
		answer.Text = ""
	case response.JSON:
		if r.Field != "" {
			field := gjson.Get(answer.Text, r.Field)
			if !field.Exists() {
				return nil, fmt.Errorf("the API's answer has no %q: %s", r.Field, c.clip(answer.Text))
			}
			answer.Text = field.String()
		}
	case response.Text, response.Streamed:
	}
	if contents.Text = c.mask(answer.Text); contents.Text == "" {
		contents.Blob = []byte{} // the SDK omits an empty text, and MCP wants one of the two
	}
	return contents, nil
}
