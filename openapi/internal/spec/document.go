// Package spec loads an OpenAPI or Swagger document, with the files that it
// refers to and its overlays, as one self-contained OpenAPI 3 tree.
package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/tree"
)

// A Document is an OpenAPI 3 document whose references are all internal.
type Document struct {
	Root *tree.Node
	// URL is where the document was fetched from; nil for a local one.
	URL *url.URL
	// Origin is that of the document or else of an overlay, if either is remote.
	Origin   string
	Files    []string
	Warnings []string

	// unreadable holds why an outside reference could not be followed.
	unreadable map[string]error
	anchors    func() map[string]*tree.Node
}

// Load reads a document and applies its overlays.
func Load(ctx context.Context, source catalog.Source) (*Document, error) {
	d := &Document{unreadable: map[string]error{}}
	d.anchors = sync.OnceValue(d.findAnchors)
	r := &reader{ctx: ctx, fetch: source.Fetch}
	root, err := r.source(source)
	if err == nil {
		err = checkVersion(root.node)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", display(cmp.Or(source.Location, "document")), err)
	}
	d.Root = root.node
	if root.url.Scheme != "file" {
		d.URL = root.url
	}
	d.bundle(r, root)
	d.inlinePathItems()
	for _, location := range source.Overlays {
		overlay, err := r.read(locate(location))
		if err == nil {
			err = d.applyOverlay(overlay.node)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", display(location), err)
		}
	}
	if d.Root.Get("openapi") == nil {
		d.upgradeSwagger()
	}
	d.Files = r.files
	for _, location := range append([]string{root.url.String()}, source.Overlays...) {
		if u := locate(location); d.Origin == "" && u.Scheme != "file" {
			d.Origin = u.Scheme + "://" + u.Host
		}
	}
	return d, nil
}

// Parse reads a self-contained document, such as a catalog's.
func Parse(data []byte) (*Document, error) {
	return Load(context.Background(), catalog.Source{Document: data})
}

func checkVersion(root *tree.Node) error {
	openapi, swagger := root.Get("openapi").Str(), root.Get("swagger").Str()
	switch {
	case strings.HasPrefix(openapi, "3"), openapi == "" && strings.HasPrefix(swagger, "2"):
		return nil
	case openapi != "" || swagger != "":
		return fmt.Errorf("version %q is not supported: use OpenAPI 3.0 to 3.2 or Swagger 2.0", cmp.Or(openapi, swagger))
	case root.Get("overlay") != nil:
		return errors.New("not an OpenAPI document but an overlay: pass it with --overlay")
	}
	return errors.New(`not an OpenAPI document: it has no "openapi" or "swagger" version`)
}

func (d *Document) warn(format string, a ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, a...))
}

// maxHops bounds a chain of references, which may be a loop.
const maxHops = 64

// Resolve follows $ref until it reaches a node that has none.
func (d *Document) Resolve(n *tree.Node) (*tree.Node, error) {
	for range maxHops {
		ref := n.Get("$ref")
		if ref.Kind() != tree.String {
			return n, nil
		}
		var err error
		if n, err = d.Lookup(ref.Str()); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("$ref %q leads back to itself", n.Get("$ref").Str())
}

// Follow is Resolve for callers that take a broken reference as absence.
func (d *Document) Follow(n *tree.Node) *tree.Node {
	n, _ = d.Resolve(n)
	return n
}

// Lookup returns the node that one reference names.
func (d *Document) Lookup(ref string) (*tree.Node, error) {
	var n *tree.Node
	if fragment, ok := strings.CutPrefix(ref, "#"); ok {
		n = pointer(d.Root, fragment)
	}
	if n == nil && !strings.HasPrefix(ref, "#/") {
		n = d.anchors()[ref]
	}
	if n == nil {
		return nil, fmt.Errorf("$ref %q: %w", ref, cmp.Or(d.unreadable[ref], errNoTarget))
	}
	return n, nil
}

var errNoTarget = errors.New("nothing is there")

// pointer follows a JSON Pointer as a URL's fragment writes it.
func pointer(n *tree.Node, fragment string) *tree.Node {
	if fragment == "" {
		return n
	}
	for step := range strings.SplitSeq(strings.TrimPrefix(fragment, "/"), "/") {
		if i, err := strconv.Atoi(step); err == nil && n.Kind() == tree.Array && i >= 0 && i < len(n.Items()) {
			n = n.Items()[i].Value
			continue
		}
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		next := n.Get(step)
		if plain, err := url.PathUnescape(step); next == nil && err == nil {
			next = n.Get(plain)
		}
		n = next
	}
	return n
}

// findAnchors indexes the schemas that name themselves, as JSON Schema allows.
func (d *Document) findAnchors() map[string]*tree.Node {
	anchors := map[string]*tree.Node{}
	Walk(d.Root.Get("components"), func(n *tree.Node) {
		if id := n.Get("$id"); id.Kind() == tree.String {
			anchors[id.Str()] = n
		}
		if anchor := n.Get("$anchor"); anchor.Kind() == tree.String {
			anchors["#"+anchor.Str()] = n
		}
	})
	return anchors
}

// Walk visits every object that is part of the document's structure, parents
// first, and leaves out literal data such as examples and extensions.
func Walk(n *tree.Node, visit func(*tree.Node)) {
	for _, item := range n.Items() {
		Walk(item.Value, visit)
	}
	if n.Kind() != tree.Object {
		return
	}
	visit(n)
	for _, m := range n.Members() {
		switch m.Key {
		case "example", "default", "enum", "const", "value":
		case "properties", "schemas", "definitions", "$defs", "responses", "headers", "parameters":
			// The keys in here are names, whatever they look like.
			for _, named := range append(m.Value.Members(), m.Value.Items()...) {
				Walk(named.Value, visit)
			}
			if m.Value.Get("$ref").Kind() == tree.String {
				visit(m.Value)
			}
		default:
			if !strings.HasPrefix(m.Key, "x-") || m.Key == "x-ms-paths" {
				Walk(m.Value, visit)
			}
		}
	}
}
