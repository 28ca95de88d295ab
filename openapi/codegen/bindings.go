package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// bindingsSource also returns each binding's name, by its tool's route.
func bindingsSource(operations []*operation) (source string, bound map[string]string) {
	var b strings.Builder
	bound = map[string]string{}
	for _, op := range operations {
		if reason := op.unbindable(); reason != "" {
			fmt.Fprintf(&b, "// %s has no binding, and is built from the catalog: %s.\n\n", op.tool.Name, comment(reason))
			continue
		}
		bound[route(op.tool)] = "bind" + op.name
		op.writeBinding(&b)
	}
	return b.String(), bound
}

// unbindable says why the typed client cannot build the path exactly.
func (op *operation) unbindable() string {
	path, _ := catalog.SplitPath(op.tool.Path)
	literal := catalog.Expand(path, func(string) string { return "x" })
	switch {
	case strings.ContainsAny(op.tool.Path, "?#"):
		return "its path holds a query or a fragment"
	case !only(literal, pathPunctuation) || strings.Contains(literal, "//") || strings.Contains(literal+"/", "./"):
		return "the client would rewrite its path"
	}
	for _, p := range op.path {
		if p.Slashes {
			return "the client would escape the slashes in " + p.Name
		}
		if !p.exact() {
			return "the client would not write " + p.Name + " exactly"
		}
	}
	return ""
}

// exact reports whether the builder writes every value that the parameter's Go
// type holds as the bridge would. It sorts an object's keys, sends an empty
// array as an empty value, drops characters from cookies, and knows nothing of
// allowReserved.
func (p parameter) exact() bool {
	return p.In != catalog.Cookie && p.MediaType == "" && !p.AllowReserved &&
		p.Style == p.spec.Style && p.Wire == p.spec.Name && scalarType(p.spec.Schema) != ""
}

// scalarType returns the Go type of a string, number or boolean.
func scalarType(ref *openapi3.SchemaRef) string {
	switch t := ref.Value.Type; {
	case t.Is("string") && ref.Ref != "":
		return strings.TrimPrefix(ref.Ref, componentPrefix)
	case t.Is("string"):
		return typeMapping.String.Default.Type
	case t.Is("integer"):
		return typeMapping.Integer.Resolve(ref.Value.Format).Type
	case t.Is("number"):
		return typeMapping.Number.Default.Type
	case t.Is("boolean"):
		return typeMapping.Boolean.Default.Type
	}
	return ""
}

func (op *operation) writeBinding(b *strings.Builder) {
	fmt.Fprintf(b, "func bind%s(c *catalog.Call) (*http.Request, error) {\n", op.name)
	builder, arguments := "New"+op.name+"Request", []string{"c.Server"}
	for _, p := range op.path {
		name := strings.ToLower(p.goName[:1]) + p.goName[1:]
		fmt.Fprintf(b, "var %s %s\ncatalog.Take(c, %q, &%[1]s)\n", name, scalarType(p.spec.Schema), p.Name)
		arguments = append(arguments, name)
	}
	// The builder sends a required field even if it is never set.
	blocking := slices.IndexFunc(op.params, func(p parameter) bool { return p.spec.Required && !p.exact() })
	switch {
	case blocking >= 0:
		fmt.Fprintf(b, "// The bridge adds the parameters: the client would not write %s exactly.\n", op.params[blocking].Name)
		arguments = append(arguments, "nil")
	case op.params != nil:
		fmt.Fprintf(b, "var params %sParams\n", op.name)
		for _, p := range op.params {
			if p.exact() {
				fmt.Fprintf(b, "catalog.Take(c, %q, &params.%s)\n", p.Name, p.goName)
			}
		}
		arguments = append(arguments, "&params")
	}
	if op.tool.Detail().Body != nil {
		builder, arguments = builder+"WithBody", append(arguments, "c.ContentType", "c.Body")
	}
	fmt.Fprintf(b, "return %s(%s)\n}\n\n", builder, strings.Join(arguments, ", "))
}
