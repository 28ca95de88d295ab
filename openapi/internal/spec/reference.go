package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// maxHops bounds a chain of references, which may be a loop.
const maxHops = 64

var errNoTarget = errors.New("nothing is there")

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
	for next, hops := ref, 0; strings.HasPrefix(next, "#") && hops < maxHops; hops++ {
		var n *tree.Node
		if n, next = pointer(d.Root, next[1:]); n != nil {
			return n, nil
		}
	}
	if !strings.HasPrefix(ref, "#/components/") {
		if n := d.anchors()[ref]; n != nil {
			return n, nil
		}
	}
	return nil, fmt.Errorf("$ref %.200q: %w", ref, cmp.Or(d.unreadable[ref], errNoTarget))
}

// pointer follows a JSON Pointer as a URL's fragment writes it. If the way
// leads through a $ref, it returns the reference to try instead.
func pointer(n *tree.Node, fragment string) (found *tree.Node, instead string) {
	for rest := strings.TrimPrefix(fragment, "/"); rest != "" && n != nil; {
		step, after, _ := strings.Cut(rest, "/")
		next := child(n, step)
		if ref := n.Get("$ref"); next == nil && ref.Kind() == tree.String {
			return nil, ref.Str() + "/" + rest
		}
		n, rest = next, after
	}
	return n, ""
}

func child(n *tree.Node, step string) *tree.Node {
	if items := n.Items(); items != nil {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			return items[i].Value
		}
	}
	step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	next := n.Get(step)
	if plain, err := url.PathUnescape(step); next == nil && err == nil {
		return n.Get(plain)
	}
	return next
}

// findAnchors indexes the schemas that name themselves, as JSON Schema allows.
// It adds the "$defs" of schemas that were pasted in whole, and so still take
// themselves for the root; a name that two of those define differently is void.
func (d *Document) findAnchors() map[string]*tree.Node {
	anchors, texts := map[string]*tree.Node{}, map[string]string{}
	Walk(d.Root, func(n *tree.Node) {
		if id := n.Get("$id"); id.Kind() == tree.String {
			anchors[id.Str()] = n
		}
		if anchor := n.Get("$anchor"); anchor.Kind() == tree.String {
			anchors["#"+anchor.Str()] = n
		}
		for _, m := range n.Get("$defs").Members() {
			ref, text := "#/$defs/"+m.Key, string(m.Value.JSON())
			if earlier, seen := texts[ref]; !seen {
				anchors[ref], texts[ref] = m.Value, text
			} else if earlier != text {
				anchors[ref] = nil
			}
		}
	})
	return anchors
}
