package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/parse"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// bundled is the root key under which the parts of other files are kept.
const bundled = "x-bundled"

// maxFiles bounds the fan-out of references.
const maxFiles = 10_000

var errTooMuch = errors.New("the document's references bring in too much")

// A bundler copies what a document uses of other files into the document.
type bundler struct {
	doc    *Document
	reader *reader
	root   file
	files  map[string]func() (file, error)
	// size counts the parts copied, which may overlap.
	size int
	// refs maps an absolute reference to the internal one that replaces it.
	refs  map[string]string
	queue []file
}

func (d *Document) bundle(r *reader, root file) {
	b := bundler{doc: d, reader: r, root: root, files: map[string]func() (file, error){}, refs: map[string]string{}, queue: []file{root}}
	for i := 0; i < len(b.queue); i++ {
		from := b.queue[i]
		Walk(from.node, func(n *tree.Node) {
			ref := n.Get("$ref")
			if ref.Kind() != tree.String || i == 0 && strings.HasPrefix(ref.Str(), "#") {
				return
			}
			internal, err := b.include(from.url, ref.Str())
			if err != nil {
				// Not left as "#/…", which would now name a part of the root.
				internal = ref.Str()
				if strings.HasPrefix(internal, "#") {
					internal = path.Base(from.url.Path) + internal
				}
				d.unreadable[internal] = err
			}
			n.Set("$ref", tree.Text(internal))
		})
	}
}

// hasOutsideRef spares most documents a walk over their whole tree.
func hasOutsideRef(text string) bool {
	for {
		var found bool
		if _, text, found = strings.Cut(text, `$ref"`); !found {
			return false
		}
		if value := strings.TrimLeft(text, ": \t\r\n"); strings.HasPrefix(value, `"`) && !strings.HasPrefix(value, `"#`) {
			return true
		}
	}
}

// include returns the internal reference for one found in the file at base.
func (b *bundler) include(base *url.URL, ref string) (string, error) {
	location, fragment, _ := strings.Cut(ref, "#")
	target, err := base.Parse(strings.ReplaceAll(location, `\`, "/"))
	if err != nil {
		return "", cause(err)
	}
	if target.String() == b.root.url.String() {
		return "#" + b.root.pointerTo(fragment), nil
	}
	inRoot, isInRoot := b.root.names.find(target.String(), fragment)
	if isInRoot {
		return "#" + inRoot, nil
	}
	key := target.String() + "#" + fragment
	if internal, ok := b.refs[key]; ok {
		return internal, nil
	}
	if b.files[target.String()] == nil {
		f, err := b.read(target)
		if err == nil {
			f.names = resolveIdentities(f)
		}
		b.files[target.String()] = func() (file, error) { return f, err }
	}
	f, err := b.files[target.String()]()
	if err != nil {
		return "", err
	}
	found, _ := pointer(f.node, f.pointerTo(fragment))
	if found == nil {
		return "", errNoTarget
	}
	if b.size > parse.Room(b.reader.size) {
		return "", errTooMuch
	}
	text := string(found.JSON())
	part := tree.Raw(text)
	b.size += len(text)
	// The number keeps names apart; the last step still names the schema.
	name := path.Base(cmp.Or(strings.Trim(fragment, "/"), strings.TrimSuffix(target.Path, path.Ext(target.Path))))
	name = strings.NewReplacer("~", "_", "%", "_").Replace(name)
	number := strconv.Itoa(len(b.refs))
	b.doc.Root.Ensure(bundled).Ensure(number).Set(name, part)
	b.refs[key] = "#/" + bundled + "/" + number + "/" + name
	b.queue = append(b.queue, file{url: f.url, node: part})
	return b.refs[key], nil
}

func (b *bundler) read(target *url.URL) (file, error) {
	switch {
	case b.doc.URL == nil && (target.Scheme != "file" || target.Host != ""):
		return file{}, errors.New("a local document may refer only to local files")
	case b.doc.URL != nil && !catalog.SameOrigin(target, b.doc.URL):
		return file{}, errors.New("a document from a URL may refer only to its own origin")
	case len(b.files) >= maxFiles:
		return file{}, fmt.Errorf("the document refers to more than %d files", maxFiles)
	case b.reader.size > parse.MaxSize:
		return file{}, errTooMuch
	case b.doc.URL == nil:
		// A pipe could block for ever, or be the one that carries MCP.
		if info, err := os.Stat(localPath(target)); err == nil && !info.Mode().IsRegular() {
			return file{}, errors.New("not a regular file")
		}
	}
	return b.reader.read(target)
}

// inlinePathItems puts each operation under its path, where overlays aim.
func (d *Document) inlinePathItems() {
	d.inline("paths", d.Root.Get("paths"))
	d.inline("components", d.Root.Get("components"))
	d.inline("securitySchemes", d.Root.Get("components", "securitySchemes"))
	for _, item := range d.Root.Get("paths").Members() {
		d.inline(item.Key, item.Value)
		for _, m := range item.Value.Members() {
			if isMethod(m.Key) {
				d.inline(strings.ToUpper(m.Key)+" "+item.Key, m.Value)
			}
		}
	}
}

// inline replaces a reference by a copy of its target; its siblings win.
func (d *Document) inline(where string, n *tree.Node) {
	if n.Get("$ref").Kind() != tree.String {
		return
	}
	target, err := d.Resolve(n)
	var contents *tree.Node
	if err == nil {
		contents, err = d.clone(target), d.overgrown()
	}
	if err != nil {
		d.warn("%s: its contents are left out: %v", where, err)
		return
	}
	n.Remove("$ref")
	findExtensions(target, nil, false, func(_ []string, _, x *tree.Node) { d.moved[x] = string(x.JSON()) })
	for _, m := range contents.Members() {
		if n.Get(m.Key) == nil {
			n.Set(m.Key, m.Value)
		}
	}
}
