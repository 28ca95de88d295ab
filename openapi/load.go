// Package openapi compiles an OpenAPI 3 or Swagger 2.0 document into a catalog
// of tools:
//
//	cat, err := openapi.Load(ctx, catalog.Source{Location: "petstore.yaml"})
//
// Loading reads only what names each tool. A tool's schemas are built when
// they are first used, so a huge document costs little more than its bytes.
package openapi

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
)

// Load reads a document, applies its overlays and compiles it. Flaws in the
// document become warnings; a mistake in an overlay or in x-mcp is an error.
func Load(ctx context.Context, source catalog.Source) (*catalog.Catalog, error) {
	doc, err := spec.Load(ctx, source)
	if err != nil {
		return nil, err
	}
	c := &compiler{source: source, doc: doc, requests: schema.ForRequests(doc), responses: schema.ForResponses(doc)}
	return c.compile()
}

type compiler struct {
	source catalog.Source
	doc    *spec.Document
	// secured says that the document assigns its schemes somewhere.
	secured bool
	schemes []catalog.Scheme
	// waivable says that operations take _unchecked, unless they say otherwise.
	waivable bool
	// tools holds the operations' tools and their aliases, by name.
	tools map[string]*catalog.Tool
	// repeats counts the operations that have each paragraph of boilerplate.
	repeats func() map[string]int
	// warnings holds what checking x-mcp has found.
	warnings []string
	// takesIfMatch reports whether any write has that parameter.
	takesIfMatch func() bool

	mu                  sync.Mutex // guards the converters
	requests, responses *schema.Converter
}

// An operation is a tool in the making.
type operation struct {
	spec.Operation
	tool      *catalog.Tool
	extension operationExtension
}

func (c *compiler) compile() (*catalog.Catalog, error) {
	root := c.doc.Root
	found, warnings := c.doc.Operations()
	c.schemes = c.readSchemes()
	c.secured = len(root.Get("security").Items()) > 0 ||
		slices.ContainsFunc(found, func(op spec.Operation) bool { return len(op.Node.Get("security").Items()) > 0 })
	cat := &catalog.Catalog{
		Title:    schema.FirstSentence(root.Get("info", "title").Str()),
		Version:  root.Get("info", "version").Str(),
		Server:   cmp.Or(c.doc.Server(root), c.doc.Absolute("/")),
		Origin:   c.doc.Origin,
		Files:    c.doc.Files,
		Schemes:  c.schemes,
		Removed:  c.doc.RemovedRoutes(),
		Dropped:  c.doc.Dropped,
		Warnings: slices.Concat(c.doc.Warnings, warnings),
		Document: sync.OnceValue(root.JSON),
	}
	operations := make([]*operation, len(found))
	for i, op := range found {
		var err error
		if operations[i], err = c.operation(op); err != nil {
			return nil, fmt.Errorf("%s: %w", op, err)
		}
	}
	c.repeats = sync.OnceValue(func() map[string]int { return countBoilerplate(operations) })
	c.takesIfMatch = sync.OnceValue(func() bool { return c.anyTakesIfMatch(operations) })
	extension, err := readRootExtension(root.Get("x-mcp"))
	if err != nil {
		return nil, err
	}
	c.waivable = choose(extension.Unchecked, true)
	if err := checkDefaultFields(extension, operations); err != nil {
		return nil, err
	}
	if err := assignNames(operations, extension.Compounds); err != nil {
		return nil, err
	}
	for _, op := range operations {
		cat.Tools = append(append(cat.Tools, op.tool), op.aliases()...)
	}
	c.tools = make(map[string]*catalog.Tool, len(cat.Tools))
	for _, t := range cat.Tools {
		c.tools[t.Name] = t
	}
	resolveNames(cat, operations, extension.Compounds)
	resources := map[string]bool{}
	for _, op := range operations {
		if err := c.checkExtension(op, resources); err != nil {
			if err := c.source.Report(catalog.Misfit{Tool: op.tool.Name, Err: fmt.Errorf("%s: x-mcp: %w", op, err)}); err != nil {
				return nil, err
			}
		}
	}
	cat.Warnings = append(cat.Warnings, c.warnings...)
	cat.Fields = extension.Fields
	cat.Instructions, cat.Prompts = extension.Instructions, extension.prompts()
	if err := c.addCompounds(cat, extension.Compounds); err != nil {
		return nil, err
	}
	return cat, nil
}

func (c *compiler) operation(found spec.Operation) (*operation, error) {
	op := &operation{Operation: found}
	if err := decodeExtension(op.Node.Get("x-mcp"), &op.extension); err != nil {
		return nil, err
	}
	x := op.extension
	safe := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions, "QUERY"}, op.Method)
	// Kubernetes' exec, attach and proxy are GETs that can do anything.
	safe = safe && op.Node.Get("x-kubernetes-action").Str() != "connect"
	readOnly := choose(x.ReadOnly, safe && !choose(x.Destructive, false))
	text := cmp.Or(x.Description, op.Node.Get("description").Str(), op.Item.Get("description").Str())
	op.tool = &catalog.Tool{
		Method: op.Method, Path: op.Path, Text: text,
		Summary:     cmp.Or(schema.FirstSentence(x.Description), clip.Prose(op.summary(), 120)),
		Tags:        op.Node.Get("tags").Strings(),
		ReadOnly:    readOnly,
		Destructive: !readOnly && choose(x.Destructive, true),
		Idempotent:  choose(x.Idempotent, readOnly || op.Method == http.MethodPut || op.Method == http.MethodDelete),
		Deprecated:  op.Node.Get("deprecated").True(),
		Hidden:      x.Hide, Pinned: x.Pin, Resource: x.Resource,
		Detail: lazy(c, func() *catalog.Detail { return c.detail(op) }),
		Shapes: lazy(c, func() *catalog.Shapes { return c.shapes(op) }),
	}
	if op.tool.Summary == "" {
		op.tool.Summary = schema.FirstSentence(schema.Tidy(clip.Prose(text, 400)))
	}
	return op, nil
}

func (op *operation) summary() string {
	summary := schema.Tidy(cmp.Or(op.Node.Get("summary").Str(), op.Item.Get("summary").Str()))
	return strings.TrimSuffix(strings.ReplaceAll(summary, "\n", " "), ".")
}

func (op *operation) aliases() []*catalog.Tool {
	var tools []*catalog.Tool
	for _, named := range op.extension.Aliases {
		description := cmp.Or(named.value, "Deprecated alias of "+op.tool.Name+".")
		alias := *op.tool
		alias.Name, alias.AliasOf, alias.Resource, alias.Pinned = named.name, op.tool.Name, nil, false
		alias.Hash = ""
		alias.Summary, alias.Text, alias.Deprecated = schema.FirstSentence(description), description, op.tool.Deprecated || named.value == ""
		alias.Detail = sync.OnceValue(func() *catalog.Detail {
			detail := *op.tool.Detail()
			detail.Description = description
			return &detail
		})
		tools = append(tools, &alias)
	}
	return tools
}

// lazy defers work that uses the converters until it is needed.
func lazy[T catalog.Detail | catalog.Shapes](c *compiler, build func() *T) func() *T {
	return sync.OnceValue(func() *T {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.requests.Limit()
		c.responses.Limit()
		return build()
	})
}

func choose(given *bool, otherwise bool) bool {
	if given != nil {
		return *given
	}
	return otherwise
}
