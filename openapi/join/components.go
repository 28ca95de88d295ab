package join

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// elsewhere is the root key for what references name outside a document's components.
const elsewhere = "x-joined"

// addComponents shares the components that are the same in both documents, and
// renames those that only have the same name.
func addComponents(root, from *tree.Node, m *member) {
	suffix := fmt.Sprintf("_%d", m.rank+1)
	renamed := clashes(root, from, suffix)
	rewriteReferences(from, renaming(renamed, suffix))
	moveOtherTargets(root, from, m.rank, func(key string) bool { return key != "components" })
	for _, kind := range from.Get("components").Members() {
		for _, component := range kind.Value.Members() {
			name := component.Key
			if kind.Key == "securitySchemes" {
				name = cmp.Or(m.schemeNames[name], name)
			} else if renamed[pointerTo(kind.Key, name)] {
				name += suffix
			}
			setDefault(root.Ensure("components").Ensure(kind.Key), name, component.Value)
		}
	}
}

// clashes finds the components that differ from their namesakes. It goes round again,
// since one that refers to such a component differs too.
func clashes(root, from *tree.Node, suffix string) map[string]bool {
	renamed := map[string]bool{}
	for known := -1; known < len(renamed); {
		known = len(renamed)
		for _, kind := range from.Get("components").Members() {
			for _, component := range kind.Value.Members() {
				namesake := root.Get("components", kind.Key, component.Key)
				if namesake == nil || kind.Key == "securitySchemes" {
					continue
				}
				rewritten := component.Value.Clone()
				rewriteReferences(rewritten, renaming(renamed, suffix))
				if !bytes.Equal(rewritten.JSON(), namesake.JSON()) {
					renamed[pointerTo(kind.Key, component.Key)] = true
				}
			}
		}
	}
	return renamed
}

func pointerTo(kind, name string) string {
	return "#/components/" + kind + "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
}

func renaming(renamed map[string]bool, suffix string) func(string) string {
	return func(reference string) string {
		steps := strings.Split(reference, "/")
		if len(steps) < 4 || !renamed[strings.Join(steps[:4], "/")] {
			return reference
		}
		steps[3] += suffix
		return strings.Join(steps, "/")
	}
}

// moveOtherTargets copies each part of a document that is referred to, and would not
// otherwise be in the joined one, and points the references at the copy.
func moveOtherTargets(root, from *tree.Node, rank int, moves func(key string) bool) {
	place := strconv.Itoa(rank + 1)
	var keys []string
	rewriteReferences(from, func(reference string) string {
		pointer := strings.TrimPrefix(reference, "#/")
		key, _, _ := strings.Cut(pointer, "/")
		if !moves(key) {
			return reference
		}
		keys = appendNew(keys, key)
		return "#/" + elsewhere + "/" + place + "/" + pointer
	})
	for _, key := range keys {
		if from.Get(key) == nil {
			continue
		}
		copied := from.Get(key).Clone()
		// The loader refuses an x-mcp that stands on no operation.
		walk(copied, func(object *tree.Node) { object.Remove("x-mcp") })
		root.Ensure(elsewhere).Ensure(place).Set(key, copied)
	}
}

func rewriteReferences(n *tree.Node, rewrite func(string) string) {
	replace := func(reference *tree.Node) {
		if strings.HasPrefix(reference.Str(), "#/") {
			reference.Become(tree.Text(rewrite(reference.Str())))
		}
	}
	walk(n, func(object *tree.Node) {
		replace(object.Get("$ref"))
		for _, subtype := range object.Get("discriminator", "mapping").Members() {
			replace(subtype.Value)
		}
	})
}

func walk(n *tree.Node, visit func(object *tree.Node)) {
	if n.Kind() == tree.Object {
		visit(n)
	}
	for _, m := range slices.Concat(n.Members(), n.Items()) {
		walk(m.Value, visit)
	}
}
