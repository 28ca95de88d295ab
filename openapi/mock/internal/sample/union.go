package sample

import (
	"cmp"
	"path"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// unsettled returns a choice among schemas that is still to be made.
func unsettled(parts []*tree.Node, at place) (union *tree.Node, branches []*tree.Node) {
	for _, s := range parts {
		for _, key := range []string{"oneOf", "anyOf", "if"} {
			union = s.Get(key)
			branches = values(union.Items())
			if key == "if" && union != nil {
				branches = []*tree.Node{s.Get("else"), s.Get("then")}
			}
			if len(branches) > 0 && !slices.Contains(at.settled, union) {
				return union, branches
			}
		}
	}
	return nil, nil
}

// ordered puts last the branches that say nothing or do not end.
func (m *maker) ordered(branches []*tree.Node, at place) []*tree.Node {
	var early, late []*tree.Node
	for i := range branches {
		branch := branches[(i+at.variant)%len(branches)]
		if branch.Get("type").Str() == "null" || m.recurs([]*tree.Node{branch}, at) {
			late = append(late, branch)
		} else {
			early = append(early, branch)
		}
	}
	return append(early, late...)
}

// tagged adds to a hint the value by which a discriminator names the branch.
func tagged(hint, discriminator, branch *tree.Node) *tree.Node {
	key, ref := discriminator.Get("propertyName").Str(), branch.Get("$ref").Str()
	if key == "" || ref == "" {
		return hint
	}
	tag := path.Base(ref)
	for _, entry := range discriminator.Get("mapping").Members() {
		if path.Base(entry.Value.Str()) == path.Base(ref) {
			tag = entry.Key
		}
	}
	return cmp.Or(hint.Clone(), tree.NewObject()).Set(key, tree.Text(tag))
}
