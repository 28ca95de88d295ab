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
		bound[op.tool.Route()] = "bind" + op.name
		op.writeBinding(&b)
	}
	if strings.Contains(b.String(), "return strictSpaces(") {
		b.WriteString(strictSpaces)
	}
	return b.String(), bound
}

const strictSpaces = `// strictSpaces writes a query's spaces as %20: not every server reads "+" as one.
func strictSpaces(r *http.Request, err error) (*http.Request, error) {
	if err == nil {
		r.URL.RawQuery = strings.ReplaceAll(r.URL.RawQuery, "+", "%20")
	}
	return r, err
}
`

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
		if !p.Required && p.Default == nil {
			return "the client cannot leave out " + p.Name
		}
		if !p.exact() {
			return "the client would not write " + p.Name + " exactly"
		}
	}
	return ""
}

// exact reports whether the builder writes every value that the parameter's Go
// type holds as the bridge would. It drops characters from cookies, and knows
// nothing of allowReserved.
func (p parameter) exact() bool {
	return p.In != catalog.Cookie && p.MediaType == "" && !p.AllowReserved &&
		p.Style == p.spec.Style && (p.Style != "matrix" || p.Wire == p.spec.Name) && p.goType() != ""
}

// goType is empty for the types that the builder gets wrong: it sorts an
// object's keys, leaves delimiters raw, and explodes an empty array into a value.
func (p parameter) goType() string {
	items := p.spec.Schema.Value.Items
	switch {
	case items == nil:
		return scalarType(p.spec.Schema)
	case scalarType(items) == "", p.Explode && p.Style != "simple", !slices.Contains([]string{"form", "simple", "label", "matrix"}, p.Style):
		return ""
	}
	return "[]" + scalarType(items)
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

// taken returns the fields of Params that a binding sets. The bridge appends the
// rest, so after one such query parameter the others are left too, to keep their
// order. It is nil if a required one is left, since the builder would send it.
func (op *operation) taken() []parameter {
	var taken []parameter
	inOrder := true
	for _, arg := range op.tool.Detail().Args {
		i := slices.IndexFunc(op.params, func(p parameter) bool { return p.Name == arg.Name })
		inQuery := arg.In == catalog.Query || arg.In == catalog.QueryString
		switch {
		case i >= 0 && op.params[i].exact() && (inOrder || !inQuery):
			taken = append(taken, op.params[i])
		case i >= 0 && op.params[i].spec.Required:
			return nil
		case inQuery:
			inOrder = false
		}
	}
	return taken
}

func (op *operation) writeBinding(b *strings.Builder) {
	fmt.Fprintf(b, "func bind%s(c *catalog.Call) (*http.Request, error) {\n", op.name)
	builder, arguments := "New"+op.name+"Request", []string{"c.Server"}
	for _, p := range op.path {
		name := strings.ToLower(p.goName[:1]) + p.goName[1:]
		fmt.Fprintf(b, "var %s %s\ncatalog.Take(c, %q, &%[1]s)\n", name, p.goType(), p.Name)
		arguments = append(arguments, name)
	}
	taken := op.taken()
	if len(taken) < len(op.params) {
		b.WriteString("// The bridge adds the parameters that the client would not write exactly.\n")
	}
	if taken != nil {
		fmt.Fprintf(b, "var params %sParams\n", op.name)
		arguments = append(arguments, "&params")
	} else if op.params != nil {
		arguments = append(arguments, "nil")
	}
	for _, p := range taken {
		fmt.Fprintf(b, "catalog.Take(c, %q, &params.%s)\n", p.Name, p.goName)
	}
	if op.tool.Detail().Body != nil {
		builder, arguments = builder+"WithBody", append(arguments, "c.ContentType", "c.Body")
	}
	call := builder + "(" + strings.Join(arguments, ", ") + ")"
	if slices.ContainsFunc(taken, func(p parameter) bool { return p.In == catalog.Query }) {
		call = "strictSpaces(" + call + ")"
	}
	fmt.Fprintf(b, "return %s\n}\n\n", call)
}
