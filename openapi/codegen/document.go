package codegen

import (
	"fmt"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/prune"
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
		whole, err := spec.Parse(cat.Document())
		if err != nil {
			return nil, err
		}
		keepChosen(doc, cat, chosen)
		prune.Sweep(doc, whole)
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

// keepChosen removes the other tools.
func keepChosen(doc *spec.Document, cat *catalog.Catalog, chosen map[string]bool) {
	dropped := func(m tree.Member) bool { _, kept := chosen[m.Key]; return !kept }
	tools := map[string]*catalog.Tool{}
	for _, tool := range cat.Tools {
		if tool.AliasOf == "" {
			tools[tool.Route()] = tool
		}
	}
	operations, _ := doc.Operations()
	var remaining []spec.Operation
	for _, op := range operations {
		tool := tools[op.String()]
		selected, kept := chosen[tool.Name]
		if !kept {
			continue
		}
		remaining = append(remaining, op)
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
	doc.KeepOperations(remaining)
	doc.KeepRemoved(operations)
	doc.Root.Get("x-mcp", "compounds").Delete(dropped)
}
