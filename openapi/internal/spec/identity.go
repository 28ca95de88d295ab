package spec

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// identities holds the URIs that a file gives itself and its schemas, with
// $self, $id and $anchor. A URI is a name, so nothing is fetched from it.
type identities struct {
	root *tree.Node
	// self is the file's $self, or else its address.
	self *url.URL
	// pointers maps each URI to the JSON Pointer of what it names.
	pointers map[string]string
}

// A scopedRef is a reference with the base URI that holds where it stands.
type scopedRef struct {
	holder *tree.Node
	base   *url.URL
}

// A scope is a schema with an $id.
type scope struct {
	path []string
	base *url.URL
}

// resolveIdentities rewrites a file's references to such URIs as plain pointers.
func resolveIdentities(f file) *identities {
	ids := &identities{root: f.node, self: f.url, pointers: map[string]string{}}
	hasSelf := f.node.Get("$self").Kind() == tree.String
	if hasSelf {
		ids.self = resolveURI(f.url, f.node.Get("$self").Str())
	}
	ids.pointers[ids.self.String()] = ""
	if !hasSelf && !strings.Contains(f.text, `$id"`) && !strings.Contains(f.text, `$anchor"`) {
		return ids
	}
	for _, ref := range ids.index() {
		ref.holder.Set("$ref", tree.Text(ids.rewrite(ref.base, ref.holder.Get("$ref").Str())))
	}
	return ids
}

// resolveURI returns an absolute URI without its fragment. Text that is no URI gives the base.
func resolveURI(base *url.URL, reference string) *url.URL {
	location, _, _ := strings.Cut(reference, "#")
	resolved, err := base.Parse(location)
	if err != nil || location == "" {
		return base
	}
	return resolved
}

// index records each name, and returns the references.
func (ids *identities) index() []scopedRef {
	var refs []scopedRef
	scopes := []scope{{base: ids.self}}
	walk(ids.root, nil, func(path []string, n *tree.Node) {
		scopes = slices.DeleteFunc(scopes, func(s scope) bool { return len(s.path) > len(path) || !slices.Equal(s.path, path[:len(s.path)]) })
		base := scopes[len(scopes)-1].base
		id := n.Get("$id")
		if id.Kind() == tree.String && resolveURI(base, id.Str()) != base {
			base = resolveURI(base, id.Str())
			scopes = append(scopes, scope{path: slices.Clone(path), base: base})
			ids.pointers[base.String()] = toPointer(path)
		}
		anchor := n.Get("$anchor")
		if anchor.Kind() == tree.String {
			ids.pointers[base.String()+"#"+anchor.Str()] = toPointer(path)
		}
		if n.Get("$ref").Kind() == tree.String {
			refs = append(refs, scopedRef{holder: n, base: base})
		}
	})
	return refs
}

func toPointer(path []string) string {
	var b strings.Builder
	for _, step := range path {
		b.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(step, "~", "~0"), "/", "~1"))
	}
	return b.String()
}

// find returns the pointer that a URI and its fragment name in the file.
func (ids *identities) find(uri, fragment string) (string, bool) {
	if fragment != "" && !strings.HasPrefix(fragment, "/") {
		anchored, ok := ids.pointers[uri+"#"+fragment]
		return anchored, ok
	}
	start, ok := ids.pointers[uri]
	if !ok {
		return "", false
	}
	// Inside an $id, authors still write pointers from the document's root.
	found, instead := pointer(ids.root, start+fragment)
	return start + fragment, found != nil || instead != "" || start == ""
}

// pointerTo turns a fragment that is one of the file's anchors into a pointer.
func (f file) pointerTo(fragment string) string {
	base := resolveURI(f.names.self, f.node.Get("$id").Str())
	return cmp.Or(f.names.pointers[base.String()+"#"+fragment], fragment)
}

// rewrite makes a reference internal, or relative to the file if it names a
// neighbour of $self. Any other stays as it is.
func (ids *identities) rewrite(base *url.URL, ref string) string {
	location, fragment, _ := strings.Cut(ref, "#")
	target := resolveURI(base, ref)
	if location != "" && target == base {
		return ref
	}
	internal, ok := ids.find(target.String(), fragment)
	if ok {
		return "#" + internal
	}
	neighbour, isNeighbour := strings.CutPrefix(target.String(), resolveURI(ids.self, ".").String())
	if location == "" || !isNeighbour || ids.root.Get("$self") == nil {
		return ref
	}
	return strings.TrimSuffix(neighbour+"#"+fragment, "#")
}

// declareSchemes renames each security requirement that is a URI, as OpenAPI 3.2
// allows. It reports whether any scheme is in another file.
func (d *Document) declareSchemes(ids *identities) bool {
	if !strings.HasPrefix(d.Root.Get("openapi").Str(), "3.2") {
		return false
	}
	var lists []*tree.Node
	Walk(d.Root, func(n *tree.Node) { lists = append(lists, n.Get("security")) })
	hasOutside := false
	for _, list := range lists {
		for _, requirement := range list.Items() {
			for _, m := range slices.Clone(requirement.Value.Members()) {
				if !strings.ContainsAny(m.Key, "#/") || d.Root.Get("components", "securitySchemes", m.Key) != nil {
					continue
				}
				ref := ids.rewrite(ids.self, m.Key)
				hasOutside = hasOutside || !strings.HasPrefix(ref, "#")
				requirement.Value.Remove(m.Key)
				requirement.Value.Set(d.schemeName(ref), m.Value)
			}
		}
	}
	return hasOutside
}

// schemeName returns the name of the scheme at a reference, declaring it if need be.
func (d *Document) schemeName(ref string) string {
	name, isDeclared := strings.CutPrefix(ref, "#/components/securitySchemes/")
	if isDeclared {
		return name
	}
	schemes := d.Root.Ensure("components").Ensure("securitySchemes")
	name = path.Base(ref)
	if schemes.Get(name) != nil && schemes.Get(name, "$ref").Str() != ref {
		name = ref
	}
	schemes.Set(name, tree.NewObject().Set("$ref", tree.Text(ref)))
	return name
}
