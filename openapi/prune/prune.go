// Package prune cuts an OpenAPI document down to some of its operations.
package prune

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Document returns a catalog's document with only the operations of the served
// tools, and only what those refer to. Prose stays as it is written.
func Document(cat *catalog.Catalog, served []*catalog.Tool) ([]byte, error) {
	doc, err := spec.Parse(cat.Document())
	if err != nil {
		return nil, err
	}
	whole, err := spec.Parse(cat.Document())
	if err != nil {
		return nil, err
	}
	byName, routes := map[string]*catalog.Tool{}, map[string]bool{}
	for _, t := range served {
		byName[t.Name] = t
		routes[t.Route()] = true
	}
	var kept, removed []spec.Operation
	operations, _ := doc.Operations()
	for _, op := range operations {
		// A hidden operation may share its route with a served one.
		if routes[op.String()] && !op.Node.Get("x-mcp", "hide").True() {
			kept = append(kept, op)
		} else {
			removed = append(removed, op)
		}
	}
	doc.KeepOperations(kept)
	doc.Root.Remove("x-removed-routes")
	removeTools(doc, kept, cat, byName)
	removeLinks(doc, kept)
	removeTags(doc.Root, kept)
	removeSchemes(doc.Root, kept, removed)
	Sweep(doc, whole)
	return doc.Root.JSON(), nil
}

// removeTools takes out whatever in x-mcp names a tool that is not served.
func removeTools(doc *spec.Document, kept []spec.Operation, cat *catalog.Catalog, served map[string]*catalog.Tool) {
	isServed := func(name string) bool {
		if served[name] != nil {
			return true
		}
		// A shortened name may be given by its hash.
		t := cat.Find(name)
		return t != nil && served[t.Name] != nil
	}
	for _, op := range kept {
		extension := op.Node.Get("x-mcp")
		extension.Get("aliases").Delete(func(alias tree.Member) bool { return served[alias.Key] == nil })
		poll := extension.Get("poll")
		if poll == nil {
			continue
		}
		if !isServed(poll.Get("cancel").Str()) {
			poll.Remove("cancel")
		}
		if !isServed(poll.Get("tool").Str()) {
			extension.Remove("poll")
		}
	}
	isMissing := func(part catalog.Part) bool { return served[part.Tool] == nil }
	doc.Root.Get("x-mcp", "compounds").Delete(func(m tree.Member) bool {
		compound := served[m.Key]
		return compound == nil || slices.ContainsFunc(compound.Parts, isMissing)
	})
}

// removeLinks takes out the responses' links to operations that are not there.
func removeLinks(doc *spec.Document, kept []spec.Operation) {
	ids := map[string]bool{}
	for _, op := range kept {
		ids[op.Node.Get("operationId").Str()] = true
	}
	leadsNowhere := func(m tree.Member) bool {
		link := doc.Follow(m.Value)
		if link.Get("operationRef") == nil {
			return !ids[link.Get("operationId").Str()]
		}
		_, err := doc.Lookup(link.Get("operationRef").Str())
		return err != nil
	}
	for _, op := range kept {
		for _, response := range doc.Follow(op.Node.Get("responses")).Members() {
			doc.Follow(response.Value).Get("links").Delete(leadsNowhere)
		}
	}
}

// removeTags keeps the operations' tags and their parents.
func removeTags(root *tree.Node, kept []spec.Operation) {
	parents := map[string]string{}
	for _, tag := range root.Get("tags").Items() {
		parents[tag.Value.Get("name").Str()] = tag.Value.Get("parent").Str()
	}
	used := map[string]bool{}
	for _, op := range kept {
		for _, name := range op.Node.Get("tags").Strings() {
			for ; name != "" && !used[name]; name = parents[name] {
				used[name] = true
			}
		}
	}
	root.Get("tags").Delete(func(tag tree.Member) bool { return !used[tag.Value.Get("name").Str()] })
	groups := root.Get("x-tagGroups")
	for _, group := range groups.Items() {
		group.Value.Get("tags").Delete(func(name tree.Member) bool { return !used[name.Value.Str()] })
	}
	groups.Delete(func(group tree.Member) bool { return len(group.Value.Get("tags").Items()) == 0 })
}

// removeSchemes takes out the security schemes that only removed operations ask for.
// One that nothing asks for stays, since the bridge may apply it to them all.
func removeSchemes(root *tree.Node, kept, removed []spec.Operation) {
	isUnwanted := map[string]bool{}
	mark := func(holder *tree.Node, unwanted bool) {
		for _, requirement := range holder.Get("security").Items() {
			for _, scheme := range requirement.Value.Members() {
				isUnwanted[scheme.Key] = unwanted
			}
		}
	}
	for _, op := range removed {
		mark(op.Node, true)
	}
	for _, op := range kept {
		mark(op.Node, false)
	}
	mark(root, false)
	root.Get("components", "securitySchemes").Delete(func(scheme tree.Member) bool { return isUnwanted[scheme.Key] })
}
