package join

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// document describes the joined tools under their joined paths and names. All else
// at its root is the first document's.
func (j *joiner) document() []byte {
	var root *tree.Node
	paths := tree.NewObject()
	for _, m := range j.members {
		doc, err := spec.Parse(m.Document())
		if err != nil {
			continue // Only a hand-written catalog's document can fail here.
		}
		j.moveOperations(m, doc, paths)
		if root == nil {
			root = doc.Root
			moveOtherTargets(root, root, m.rank, func(key string) bool { return strings.HasSuffix(key, "paths") })
			continue
		}
		root.Set("openapi", tree.Text(max(root.Get("openapi").Str(), doc.Root.Get("openapi").Str())))
		addComponents(root, doc.Root, m)
		copyCompounds(root, doc.Root, m)
	}
	if root == nil {
		return []byte("{}")
	}
	root.Remove("x-ms-paths")
	root.Set("paths", paths)
	if j.joined.Server != j.members[0].Server {
		root.Set("servers", tree.NewArray(tree.NewObject().Set("url", tree.Text(j.joined.Server))))
	}
	if j.joined.Removed != nil {
		removed := tree.NewArray()
		for _, route := range j.joined.Removed {
			removed.Append(tree.Text(route))
		}
		root.Set("x-removed-routes", removed)
	}
	return root.JSON()
}

// moveOperations shares each kept operation's node, so that later changes to the
// document's references reach it.
func (j *joiner) moveOperations(m *member, doc *spec.Document, paths *tree.Node) {
	tools := map[string]*catalog.Tool{}
	for _, t := range m.Tools {
		if t.AliasOf == "" {
			tools[t.Route()] = m.kept[t.Name]
		}
	}
	operations, _ := doc.Operations()
	for _, op := range operations {
		tool := tools[op.String()]
		if tool == nil {
			continue
		}
		inheritFromItem(doc, op)
		if m.rank > 0 {
			j.inheritFromRoot(m, doc.Root, op.Node)
			writeNames(m, tool, op.Node.Ensure("x-mcp"))
		}
		item := paths.Ensure(tool.Path)
		if slices.Contains(strings.Fields("GET HEAD POST PUT PATCH DELETE OPTIONS TRACE QUERY"), op.Method) {
			item.Set(strings.ToLower(op.Method), op.Node)
		} else {
			item.Ensure("additionalOperations").Set(op.Method, op.Node)
		}
	}
}

// inheritFromItem lets an operation stand in a path item beside another document's.
func inheritFromItem(doc *spec.Document, op spec.Operation) {
	for _, key := range []string{"summary", "description", "servers"} {
		setDefault(op.Node, key, op.Item.Get(key))
	}
	if op.Item.Get("parameters") == nil {
		return
	}
	all := tree.NewArray()
	parameters, _ := doc.Parameters(op)
	for _, parameter := range parameters {
		all.Append(parameter.Clone())
	}
	op.Node.Set("parameters", all)
}

// inheritFromRoot writes down what the operation had from its own document's root.
func (j *joiner) inheritFromRoot(m *member, root, operation *tree.Node) {
	setDefault(operation, "security", root.Get("security"))
	for _, requirement := range operation.Get("security").Items() {
		renamed := tree.NewObject()
		for _, scheme := range requirement.Value.Members() {
			renamed.Set(cmp.Or(m.schemeNames[scheme.Key], scheme.Key), scheme.Value)
		}
		requirement.Value.Become(renamed)
	}
	extension := operation.Ensure("x-mcp")
	setDefault(extension, "unchecked", cmp.Or(root.Get("x-mcp", "unchecked"), tree.Raw("true")))
	if m.Fields != j.joined.Fields {
		setDefault(extension, "fields", tree.Text(cmp.Or(m.Fields, "*")))
	}
}

func writeNames(m *member, tool *catalog.Tool, extension *tree.Node) {
	extension.Set("name", tree.Text(tool.Name))
	if tool.Resource == nil {
		extension.Remove("resource")
	}
	if extension.Get("aliases") != nil {
		aliases := tree.NewObject()
		for _, alias := range extension.Get("aliases").Members() {
			aliases.Set(m.kept[alias.Key].Name, alias.Value)
		}
		extension.Set("aliases", aliases)
	}
	if extension.Get("poll") == nil {
		return
	}
	poll := tool.Detail().Poll
	if poll == nil {
		extension.Remove("poll")
		return
	}
	extension.Get("poll").Set("tool", tree.Text(poll.Tool)).Set("cancel", tree.Text(poll.Cancel))
}

func copyCompounds(root, from *tree.Node, m *member) {
	for _, compound := range from.Get("x-mcp", "compounds").Members() {
		kept := m.kept[compound.Key]
		if kept == nil || kept.Method != "" {
			continue
		}
		for _, part := range kept.Parts {
			compound.Value.Get("parts", part.Key).Set("tool", tree.Text(part.Tool))
		}
		root.Ensure("x-mcp").Ensure("compounds").Set(kept.Name, compound.Value)
	}
}

func setDefault(object *tree.Node, key string, value *tree.Node) {
	if object.Get(key) == nil && value != nil {
		object.Set(key, value.Clone())
	}
}
