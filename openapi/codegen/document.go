package codegen

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// embeddedDocument returns the catalog's document, filtered, marked as
// generated and indented.
func embeddedDocument(cat *catalog.Catalog, filter catalog.Filter) ([]byte, error) {
	doc, err := spec.Parse(cat.Document())
	if err != nil {
		return nil, err
	}
	if len(filter.Include)+len(filter.Exclude) > 0 {
		chosen, err := choose(cat, filter)
		if err != nil {
			return nil, err
		}
		prune(doc, cat, chosen)
	}
	marked := tree.Raw("{" + jsonMark + "}")
	for _, m := range doc.Root.Members() {
		marked.Set(m.Key, m.Value)
	}
	text, err := jsontext.AppendFormat(nil, marked.JSON(), jsontext.WithIndent("  "), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return append(text, '\n'), err
}

// choose returns the names of the tools to keep: true for those that the filter
// selects, hidden or not, and false for those that only another tool needs.
func choose(cat *catalog.Catalog, filter catalog.Filter) (map[string]bool, error) {
	unhidden := *cat
	unhidden.Tools = nil
	for _, tool := range cat.Tools {
		shown := *tool
		shown.Hidden = false
		unhidden.Tools = append(unhidden.Tools, &shown)
	}
	queue, err := filter.Apply(&unhidden)
	chosen := map[string]bool{}
	for _, tool := range queue {
		chosen[tool.Name] = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if tool := queue[0]; tool.AliasOf != "" && chosen[tool.Name] && !chosen[tool.AliasOf] {
			return nil, fmt.Errorf("%s is an alias of %s: include both, or neither", tool.Name, tool.AliasOf)
		}
		needs := []string{queue[0].AliasOf}
		if poll := queue[0].Detail().Poll; poll != nil {
			needs = append(needs, poll.Tool, poll.Cancel)
		}
		for _, part := range queue[0].Parts {
			needs = append(needs, part.Tool)
		}
		for _, name := range needs {
			if _, kept := chosen[name]; !kept && name != "" {
				chosen[name], queue = false, append(queue, cat.Tool(name))
			}
		}
	}
	return chosen, err
}

var endsInHash = regexp.MustCompile(`_[0-9a-f]{4}$`)

// prune removes the other tools, and whatever only they refer to.
func prune(doc *spec.Document, cat *catalog.Catalog, chosen map[string]bool) {
	dropped := func(m tree.Member) bool { _, kept := chosen[m.Key]; return !kept }
	tools := map[string]*catalog.Tool{}
	for _, tool := range cat.Tools {
		if tool.AliasOf == "" {
			tools[tool.Route()] = tool
		}
	}
	before := &spec.Document{Root: doc.Root.Clone()}
	operations, _ := doc.Operations()
	used := map[*tree.Node]bool{}
	for _, op := range operations {
		tool := tools[op.String()]
		selected, kept := chosen[tool.Name]
		if !kept {
			isOperation := func(m tree.Member) bool { return m.Value == op.Node }
			op.Item.Delete(isOperation)
			op.Item.Get("additionalOperations").Delete(isOperation)
			continue
		}
		used[op.Item] = true
		op.Node.Get("x-mcp", "aliases").Delete(dropped)
		if !selected {
			op.Node.Ensure("x-mcp").Set("hide", tree.Raw("true"))
		}
		// The clash that gave a name its hash may be gone.
		if endsInHash.MatchString(tool.Name) {
			op.Node.Ensure("x-mcp").Set("name", tree.Text(tool.Name))
		}
		// With no secured operation left, all would be sent the credential.
		if tool.Detail().Security == nil && op.Node.Get("security") == nil {
			op.Node.Set("security", tree.NewArray())
		}
	}
	for _, key := range []string{"paths", "x-ms-paths"} {
		doc.Root.Get(key).Delete(func(m tree.Member) bool { return !used[m.Value] })
	}
	doc.KeepRemoved(operations)
	doc.Root.Get("x-mcp", "compounds").Delete(dropped)
	doc.Root.Remove("webhooks", "x-webhooks")
	sweep(doc, before)
}

// sweep removes the components that nothing refers to, and copies in what is
// referred to inside removed paths.
func sweep(doc, before *spec.Document) {
	stores := map[string]*tree.Node{}
	var queue []*tree.Node
	for _, m := range doc.Root.Members() {
		switch m.Key {
		case "definitions", "parameters", "responses", "x-bundled":
			stores["#/"+m.Key+"/"] = m.Value
		case "components":
			for _, kind := range m.Value.Members() {
				if kind.Key != "securitySchemes" {
					stores["#/components/"+kind.Key+"/"] = kind.Value
				}
			}
		default:
			queue = append(queue, m.Value)
		}
	}
	reached, rescued, anchored := map[*tree.Node]bool{}, map[string]string{}, false
	reach := func(ref string) {
		for prefix, store := range stores {
			if rest, ok := strings.CutPrefix(ref, prefix); ok {
				key, _, _ := strings.Cut(rest, "/")
				key = strings.NewReplacer("~1", "/", "~0", "~").Replace(key)
				plain, _ := url.PathUnescape(key)
				if entry := cmp.Or(store.Get(key), store.Get(plain)); !reached[entry] {
					reached[entry], queue = true, append(queue, entry)
				}
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		walk(queue[0], func(n *tree.Node) {
			for _, m := range n.Get("discriminator", "mapping").Members() {
				reach(m.Value.Str())
				reach(componentPrefix + m.Value.Str())
			}
			ref := n.Get("$ref").Str()
			if !strings.HasPrefix(ref, "#/") {
				anchored = anchored || ref != ""
				return
			}
			reach(ref)
			if _, err := doc.Lookup(ref); err == nil {
				return
			}
			if target, err := before.Lookup(ref); err == nil && rescued[ref] == "" {
				key := strconv.Itoa(len(doc.Root.Get("x-pruned").Members()))
				doc.Root.Ensure("x-pruned").Ensure(key).Set("schema", target)
				rescued[ref], queue = "#/x-pruned/"+key+"/schema", append(queue, target)
			}
			n.Set("$ref", tree.Text(cmp.Or(rescued[ref], ref)))
		})
	}
	for _, store := range stores {
		// An anchor may name any component.
		store.Delete(func(m tree.Member) bool { return !reached[m.Value] && !anchored })
	}
}

// walk visits every object. Unlike spec.Walk it enters extensions, where
// bundled files and compounds keep their schemas.
func walk(n *tree.Node, visit func(*tree.Node)) {
	if n.Kind() == tree.Object {
		visit(n)
	}
	for _, m := range slices.Concat(n.Members(), n.Items()) {
		walk(m.Value, visit)
	}
}
