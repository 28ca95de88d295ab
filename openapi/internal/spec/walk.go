package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// isLiteral reports a keyword whose value is the API's data.
func isLiteral(m tree.Member) bool {
	switch m.Key {
	case "example", "default", "enum", "const", "value", "dataValue":
		return true
	}
	return m.Key == "examples" && m.Value.Kind() == tree.Array
}

// holdsNames reports a keyword whose own keys are names, whatever they look like.
func holdsNames(key string) bool {
	switch key {
	case "properties", "patternProperties", "schemas", "definitions", "$defs", "responses", "headers", "parameters",
		"requestBodies", "pathItems", "encoding", "securitySchemes", "securityDefinitions":
		return true
	}
	return false
}

// Walk visits every object that is part of the document's structure, parents
// first, and leaves out literal data such as examples and extensions.
func Walk(n *tree.Node, visit func(*tree.Node)) {
	walk(n, nil, func(_ []string, object *tree.Node) { visit(object) })
}

// walk is Walk with the path to each object, which visit may not keep.
func walk(n *tree.Node, path []string, visit func(path []string, object *tree.Node)) {
	path = slices.Grow(path, 2)
	for i, item := range n.Items() {
		walk(item.Value, append(path, strconv.Itoa(i)), visit)
	}
	if n.Kind() != tree.Object {
		return
	}
	visit(path, n)
	for _, m := range n.Members() {
		switch {
		case isLiteral(m), strings.HasPrefix(m.Key, "x-") && m.Key != "x-ms-paths":
		case holdsNames(m.Key) && m.Value.Kind() == tree.Object:
			for _, named := range m.Value.Members() {
				walk(named.Value, append(path, m.Key, named.Key), visit)
			}
			if m.Value.Get("$ref").Kind() == tree.String {
				visit(append(path, m.Key), m.Value)
			}
		default:
			walk(m.Value, append(path, m.Key), visit)
		}
	}
}

const extension = "x-mcp"

// findExtensions visits each holder of an x-mcp, opening only what mentions one.
// The path leads to n, and names says that n's keys are names.
func findExtensions(n *tree.Node, path []string, names bool, visit func(path []string, holder, x *tree.Node)) {
	if !n.MayHold(extension) {
		return
	}
	path = slices.Grow(path, 1)
	for i, item := range n.Items() {
		findExtensions(item.Value, append(path, strconv.Itoa(i)), names, visit)
	}
	for _, m := range n.Members() {
		switch {
		case m.Key == extension && (!names || path[len(path)-1] == "responses"):
			visit(path, n, m.Value)
		case names:
			findExtensions(m.Value, append(path, m.Key), false, visit)
		case !isLiteral(m):
			names := m.Key == "security" || holdsNames(m.Key) && m.Value.Kind() == tree.Object
			findExtensions(m.Value, append(path, m.Key), names, visit)
		}
	}
}

// checkExtensions refuses an x-mcp that nothing would read: it may be a guard.
func (d *Document) checkExtensions() (err error) {
	var read map[*tree.Node]bool
	findExtensions(d.Root, nil, false, func(path []string, holder, x *tree.Node) {
		if read == nil {
			read = map[*tree.Node]bool{d.Root.Get(extension): true}
			operations, _ := d.Operations()
			for _, op := range operations {
				read[op.Node.Get(extension)] = true
			}
		}
		switch {
		case err != nil || read[x]:
		case d.moved[x] == string(x.JSON()):
			holder.Remove(extension) // its copy counts
		default:
			where := strings.Join(slices.Concat(path, []string{extension}), ".")
			err = fmt.Errorf("%s would have no effect: x-mcp stands once on an operation under paths, or on the root", where)
		}
	})
	return err
}
