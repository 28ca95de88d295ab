package codegen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// clientStyles are those that oapi-codegen's runtime has, by place.
var clientStyles = map[catalog.Place][]string{
	catalog.Path:   {"simple", "label", "matrix"},
	catalog.Query:  {"form", "spaceDelimited", "pipeDelimited", "deepObject"},
	catalog.Header: {"simple"},
	catalog.Cookie: {"form"},
}

// addParameters follows the catalog, which has already squared the declared
// parameters with the path.
func (api *typedAPI) addParameters(op *operation, source spec.Operation) {
	nodes, _ := api.source.Parameters(source)
	variables, fields, wires := newScope(), newScope(), newScope()
	for _, arg := range op.tool.Detail().Args {
		if arg.In == catalog.BodyField || arg.In == catalog.WholeBody {
			continue
		}
		var node *tree.Node
		if i := slices.IndexFunc(nodes, func(n *tree.Node) bool {
			return n.Get("name").Str() == arg.Wire && strings.EqualFold(n.Get("in").Str(), string(arg.In))
		}); i >= 0 {
			node = nodes[i]
		}
		p := parameter{Arg: arg, spec: &openapi3.Parameter{
			Name: arg.Wire, In: string(arg.In), Required: arg.Required || arg.In == catalog.Path || node.Get("required").True(),
			Description: comment(schema.Tidy(node.Get("description").Str())),
		}}
		switch {
		case arg.In == catalog.Path:
			// Names that differ only in case could become the same variable.
			p.goName = variable(arg.Wire)
			p.goName += strings.TrimPrefix(variables.claim(strings.ToLower(p.goName)), strings.ToLower(p.goName))
			if !only(arg.Wire, "_-") {
				p.spec.Name = p.goName
			}
			p.spec.Name = wires.claim(p.spec.Name)
			op.path = append(op.path, p)
		case clientStyles[arg.In] != nil && fitsTag(arg.Wire):
			p.goName = fields.claim(exported(arg.Wire))
			op.params = append(op.params, p)
		default:
			api.warn(op.tool, "the typed client has no field for the %s parameter %q; the tool still sends it", arg.In, arg.Wire)
			continue
		}
		api.describe(p, node, op.name+p.goName)
	}
	order := catalog.Variables(op.tool.Path)
	slices.SortFunc(op.path, func(a, b parameter) int { return slices.Index(order, a.Wire) - slices.Index(order, b.Wire) })
}

// describe gives a parameter its Go name, type and style.
func (api *typedAPI) describe(p parameter, node *tree.Node, hint string) {
	p.spec.Extensions = map[string]any{"x-go-name": p.goName}
	if p.MediaType != "" && catalog.FormatOf(p.MediaType) == catalog.JSON {
		p.spec.Content = openapi3.NewContentWithJSONSchemaRef(api.model(node.Get("content", p.MediaType), hint))
		return
	}
	styles := clientStyles[p.In]
	p.spec.Style, p.spec.Explode = styles[0], new(p.Explode || p.Style == "deepObject")
	p.spec.Schema = openapi3.NewStringSchema().NewRef()
	// What the runtime cannot write is a string, which the caller writes.
	s := api.models.converter.Convert(cmp.Or(node.Get("schema"), node))
	if !slices.Contains(styles, p.Style) || len(s.Types) != 1 || s.Is("null") {
		return
	}
	if p.In != catalog.Query || s.Is("array") || s.Is("object") {
		p.spec.Style = p.Style
	}
	p.spec.Schema = api.models.of(s, hint)
	p.spec.Schema.Value.Nullable = false
	if items := p.spec.Schema.Value.Items; items != nil {
		items.Value.Nullable = false
	}
}
