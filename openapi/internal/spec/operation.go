package spec

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Limits far above what a server takes.
const (
	maxAddress    = 4096
	maxParameters = 2000
)

// An Operation is one method on one path.
type Operation struct {
	Method, Path string
	// Node is the Operation Object, and Item its Path Item.
	Node, Item *tree.Node
	// Identity is what the hash in a tool's name is made from.
	Identity string
	// EndsInOptional marks a path whose last variable is written as optional.
	EndsInOptional bool
}

func (o Operation) String() string { return o.Method + " " + o.Path }

// isMethod also knows those of WebDAV and of caches, which frameworks write into path items.
func isMethod(key string) bool {
	switch strings.ToLower(key) {
	case "copy", "move", "mkcol", "mkcalendar", "propfind", "proppatch", "lock", "unlock", "report", "search", "purge", "link", "unlink", "connect":
		return true
	}
	return isStandardMethod(key)
}

func isStandardMethod(key string) bool {
	switch strings.ToLower(key) {
	case "get", "head", "post", "put", "patch", "delete", "options", "trace", "query":
		return true
	}
	return false
}

// Operations lists the operations in document order, and says which it had to
// leave out.
func (d *Document) Operations() (operations []Operation, warnings []string) {
	items := slices.Concat(d.Root.Get("paths").Members(), d.Root.Get("x-ms-paths").Members())
	// Few documents have more than two operations for each path.
	operations = make([]Operation, 0, 2*len(items))
	seen := make(map[[2]string]bool, 2*len(items))
	for _, item := range items {
		if strings.HasPrefix(item.Key, "x-") {
			continue
		}
		if len(item.Key) > maxAddress {
			warnings = append(warnings, fmt.Sprintf("%.80s… is left out: the path is longer than %d bytes", item.Key, maxAddress))
			continue
		}
		if item.Value.Kind() != tree.Object {
			warnings = append(warnings, fmt.Sprintf("%s is left out: it is not a path item", item.Key))
		}
		methods := slices.DeleteFunc(slices.Clone(item.Value.Members()), func(m tree.Member) bool { return !isMethod(m.Key) })
		for _, m := range append(methods, item.Value.Get("additionalOperations").Members()...) {
			op := Operation{Method: m.Key, Path: item.Key, Node: m.Value, Item: item.Value}
			if isMethod(m.Key) {
				op.Method = strings.ToUpper(m.Key)
			}
			switch key := [2]string{op.Method, op.Path}; {
			case m.Value.Get("$ref").Kind() == tree.String: // reported when it was inlined
			case m.Value.Kind() != tree.Object:
				warnings = append(warnings, fmt.Sprintf("%s is left out: it is not an operation object", op))
			case op.Method == "" || strings.ContainsFunc(op.Method, func(r rune) bool { return r <= ' ' || r > '~' }):
				warnings = append(warnings, fmt.Sprintf("%s is left out: %q is not an HTTP method", op, op.Method))
			case seen[key]:
				warnings = append(warnings, fmt.Sprintf("%s stands twice; the second is left out", op))
			default:
				seen[key] = true
				operations = append(operations, d.withTemplate(op, m.Key))
			}
		}
	}
	return operations, warnings
}

// KeepOperations removes all other operations, the paths that have none left, and the webhooks.
func (d *Document) KeepOperations(kept []Operation) {
	isKept := map[*tree.Node]bool{}
	for _, op := range kept {
		isKept[op.Node] = true
		isKept[op.Item] = true
	}
	isDropped := func(m tree.Member) bool { return !isKept[m.Value] }
	for _, op := range kept {
		op.Item.Delete(func(m tree.Member) bool { return isMethod(m.Key) && isDropped(m) })
		op.Item.Get("additionalOperations").Delete(isDropped)
	}
	d.Root.Get("paths").Delete(isDropped)
	d.Root.Get("x-ms-paths").Delete(isDropped)
	d.Root.Remove("webhooks", "x-webhooks")
}

// Parameters returns the path's and the operation's parameters, resolved, the
// latter overriding the former. It reports those that it cannot use.
func (d *Document) Parameters(op Operation) (parameters []*tree.Node, problems []error) {
	position := map[[2]string]int{}
	shared, own := d.Follow(op.Item.Get("parameters")).Items(), d.Follow(op.Node.Get("parameters")).Items()
	if max(len(shared), len(own)) > maxParameters {
		problems = append(problems, fmt.Errorf("the parameters after the first %d are left out", maxParameters))
	}
	for _, item := range slices.Concat(shared[:min(len(shared), maxParameters)], own[:min(len(own), maxParameters)]) {
		p, err := d.Resolve(item.Value)
		name, in := p.Get("name").Str(), strings.ToLower(p.Get("in").Str())
		if err == nil && (name == "" && in != "body" || in == "") {
			err = fmt.Errorf(`%q lacks "name" or "in"`, name)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("a parameter is left out: %w", err))
			continue
		}
		if in == "header" {
			name = strings.ToLower(name)
		}
		if i, ok := position[[2]string{in, name}]; ok {
			parameters[i] = p
		} else {
			position[[2]string{in, name}] = len(parameters)
			parameters = append(parameters, p)
		}
	}
	return parameters, problems
}

// Successes returns the operation's resolved 2xx responses, lowest status
// first, or else its default response.
func (d *Document) Successes(op Operation) []tree.Member {
	var found []tree.Member
	responses := d.Follow(op.Node.Get("responses"))
	for _, m := range responses.Members() {
		if strings.HasPrefix(m.Key, "2") {
			found = append(found, tree.Member{Key: m.Key, Value: d.Follow(m.Value)})
		}
	}
	if fallback := responses.Get("default"); found == nil && fallback != nil {
		return []tree.Member{{Key: "default", Value: d.Follow(fallback)}}
	}
	slices.SortStableFunc(found, func(a, b tree.Member) int { return strings.Compare(a.Key, b.Key) })
	return found
}

// Server returns the first entry of a node's "servers", with its variables
// filled in where they have a value; empty if there is none.
func (d *Document) Server(n *tree.Node) string {
	servers := n.Get("servers").Items()
	if len(servers) == 0 {
		return ""
	}
	address := strings.TrimSpace(servers[0].Value.Get("url").Str())
	if len(address) > maxAddress {
		return ""
	}
	return d.Absolute(catalog.Expand(address, func(name string) string {
		variable := servers[0].Value.Get("variables", name)
		value := variable.Get("default")
		if choices := variable.Get("enum").Items(); value == nil && len(choices) > 0 {
			value = choices[0].Value
		}
		if value == nil || len(value.Str()) > maxAddress {
			return "{" + name + "}"
		}
		return value.Str()
	}))
}

// Absolute resolves an address against the document's URL, if it has one.
func (d *Document) Absolute(address string) string {
	if d.URL == nil || address == "" || strings.Contains(address, "{") {
		return address
	}
	u, err := (&url.URL{Scheme: d.URL.Scheme, Host: d.URL.Host, Path: d.URL.Path}).Parse(address)
	if err != nil {
		return address
	}
	return u.String()
}
