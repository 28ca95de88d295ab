package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	settingsURI = "bridge://settings"
	documentURI = "bridge://openapi.json"
	jsonType    = "application/json"
)

// offer registers a toolset's resources and prompts in place of the old one's.
func (b *Bridge) offer(set, old *toolset) {
	if old != nil {
		for _, t := range old.served {
			if t.Resource != nil {
				b.server.RemoveResources(t.Resource.URI)
				b.server.RemoveResourceTemplates(t.Resource.URI)
			}
		}
		for _, p := range old.catalog.Prompts {
			b.server.RemovePrompts(p.Name)
		}
	}
	if b.options.Settings != nil {
		b.offerJSON(set, &mcp.Resource{URI: settingsURI, Name: "settings", Description: "The bridge's effective settings."}, func() []byte { return b.options.Settings })
	}
	if set.catalog.Document != nil {
		b.offerJSON(set, &mcp.Resource{URI: documentURI, Name: "openapi", Description: "The API's OpenAPI document."}, set.catalog.Document)
	}
	for _, t := range set.served {
		switch r := t.Resource; {
		case r == nil:
		case strings.Contains(r.URI, "{"):
			b.server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: r.URI, Name: t.Name, Description: t.Summary, MIMEType: r.MIMEType}, b.reader(t))
		default:
			b.server.AddResource(&mcp.Resource{URI: r.URI, Name: t.Name, Description: t.Summary, MIMEType: r.MIMEType}, b.reader(t))
		}
	}
	for _, p := range set.catalog.Prompts {
		b.offerPrompt(p)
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

// reader reads a resource through the pipeline. Resources are not cut.
func (b *Bridge) reader(source *catalog.Tool) mcp.ResourceHandler {
	return func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		c, r := b.callFrom(req.Extra), source.Resource
		t, values, err := c.check(source.Name, matchURI(r.URI, req.Params.URI))
		if err != nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: c.fail(err).Text}
		}
		answer, err := c.operation(ctx, t, values, "")
		switch {
		case answer.Status == 404:
			return nil, mcp.ResourceNotFoundError(req.Params.URI)
		case err != nil:
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: c.fail(err).Text}
		case answer.Kind == response.Binary:
			return private(&mcp.ResourceContents{MIMEType: cmp.Or(r.MIMEType, answer.MediaType), Blob: answer.Data}), nil
		}
		if field := gjson.Get(answer.Text, r.Field); field.Exists() && answer.Kind == response.JSON {
			answer.Text = field.String()
		}
		return private(&mcp.ResourceContents{MIMEType: cmp.Or(r.MIMEType, answer.MediaType), Text: c.mask(answer.Text)}), nil
	}
}

// matchURI returns, as arguments, the values that a URI gives a template.
func matchURI(template, uri string) json.RawMessage {
	pattern := catalog.Expand(strings.NewReplacer(`\{`, "{", `\}`, "}").Replace(regexp.QuoteMeta(template)), func(string) string { return "([^/]*)" })
	match := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(uri)
	values := map[string]string{}
	for i, name := range catalog.Variables(template) {
		if match != nil {
			values[name], _ = url.PathUnescape(match[i+1])
		}
	}
	arguments, _ := json.Marshal(values)
	return arguments
}

func (b *Bridge) offerPrompt(p catalog.Prompt) {
	prompt := &mcp.Prompt{Name: p.Name, Description: p.Description}
	for _, a := range p.Arguments {
		prompt.Arguments = append(prompt.Arguments, &mcp.PromptArgument{Name: a.Name, Description: a.Description, Required: a.Required})
	}
	b.server.AddPrompt(prompt, func(_ context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		for _, a := range p.Arguments {
			if a.Required && req.Params.Arguments[a.Name] == "" {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("the prompt %s requires %s", p.Name, a.Name)}
			}
		}
		text := catalog.Expand(p.Text, func(name string) string {
			if i := slices.IndexFunc(p.Arguments, func(a catalog.PromptArgument) bool { return a.Name == name }); i >= 0 {
				return cmp.Or(req.Params.Arguments[name], p.Arguments[i].Default)
			}
			return "{" + name + "}"
		})
		return &mcp.GetPromptResult{Description: p.Description, Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	})
}
