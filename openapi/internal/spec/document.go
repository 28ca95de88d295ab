// Package spec loads an OpenAPI or Swagger document, with the files that it
// refers to and its overlays, as one self-contained OpenAPI 3 tree.
package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/parse"
	"github.com/logosmcp/logos-mcp/openapi/tree"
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
	// Dropped lists the routes that the overlays have removed.
	Dropped []string

	// strays holds the warnings about keys that overlays have misplaced.
	strays []string
	// unreadable holds why an outside reference could not be followed.
	unreadable map[string]error
	anchors    func() map[string]*tree.Node
	// copied is how many bytes path items, overlays and upgrades have copied, and room
	// how many they may.
	copied, room int
	// moved holds the text of each x-mcp that was copied with its path item.
	moved map[*tree.Node]string
}

// Load reads a document and applies its overlays.
func Load(ctx context.Context, source catalog.Source) (*Document, error) {
	d := &Document{unreadable: map[string]error{}, moved: map[*tree.Node]string{}}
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
	root.names = resolveIdentities(root)
	hasOutsideScheme := d.declareSchemes(root.names)
	// Bytes from nowhere may have come from anywhere, so they open no files.
	if source.Location != "" && (hasOutsideScheme || hasOutsideRef(root.text)) {
		d.bundle(r, root)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	d.room = parse.Room(r.size)
	d.inlinePathItems()
	if err := d.applyOverlays(r, source); err != nil {
		return nil, err
	}
	if err := d.checkExtensions(); err != nil {
		return nil, err
	}
	if d.Root.Get("openapi").Str() == "" {
		if err := d.upgradeSwagger(); err != nil {
			return nil, err
		}
	}
	d.Files = r.files
	for _, location := range append([]string{root.url.String()}, source.Overlays...) {
		if u := locate(location); d.Origin == "" && u.Scheme != "file" {
			d.Origin = catalog.Origin(u)
		}
	}
	return d, nil
}

// clone copies a node, or returns nil once the document has overgrown.
func (d *Document) clone(n *tree.Node) *tree.Node {
	if n == nil || d.copied > d.room {
		return nil
	}
	text := n.JSON()
	d.copied += len(text)
	return tree.Raw(string(text))
}

func (d *Document) overgrown() error {
	if d.copied > d.room {
		return fmt.Errorf("copies of shared parts grow the document past %d MiB", d.room>>20)
	}
	return nil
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
		return catalog.SetOverlay.Errorf("not an OpenAPI document but an overlay")
	}
	return errors.New(`not an OpenAPI document: it has no "openapi" or "swagger" version`)
}

func (d *Document) warn(format string, a ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, a...))
}
