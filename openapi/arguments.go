package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An input is everything that an operation takes.
type input struct {
	arguments []argument
	body      *catalog.Body
	// other is the schema of the body's undeclared fields, if it takes any.
	other    *schema.Schema
	problems []error
}

type argument struct {
	catalog.Arg
	schema *schema.Schema
	named  bool
	// An unlisted argument is taken, but left out of the schema.
	unlisted bool
}

func (c *compiler) input(op *operation) (*input, error) {
	in := &input{}
	nodes, problems := c.doc.Parameters(op.Operation)
	in.problems = problems
	requestBody := op.Node.Get("requestBody")
	for _, node := range nodes {
		if requestBody == nil && node.Get("in").Str() == "body" { // Swagger 2.0's habit
			requestBody = node
		} else {
			in.addParameter(c, node)
		}
	}
	in.matchPath(op.Path)
	body := in.readBody(c, requestBody)
	in.unlistPlumbing()
	nameParameters(in.arguments, len(body) == 1 && body[0].In == catalog.WholeBody)
	in.arguments = append(in.arguments, body...)
	return in, in.customise(op.extension.Arguments)
}

func (in *input) schema() *schema.Schema {
	s := &schema.Schema{Types: []string{"object"}, Additional: in.other, Properties: []schema.Property{}}
	for _, a := range in.arguments {
		p := schema.Property{Name: a.Name, Schema: a.schema, Required: a.Required}
		if a.Required && a.In == catalog.BodyField && !in.body.Required {
			p.Required, p.Schema = false, noted(p.Schema, "Required in a body.")
		}
		// Cleaning leaves nothing of a name in another script.
		if a.Name != a.Wire && strings.ContainsFunc(a.Wire, func(r rune) bool { return r > unicode.MaxASCII }) {
			p.Schema = noted(p.Schema, a.Wire+".")
		}
		if !a.unlisted {
			s.Properties = append(s.Properties, p)
		}
	}
	return s
}

func noted(s *schema.Schema, note string) *schema.Schema {
	s = s.Copy()
	s.Description = strings.TrimSpace(note + " " + s.Description)
	return s
}

// ownHeaders are set by the bridge or by HTTP itself. OpenAPI says to ignore
// parameters with the first three names.
var ownHeaders = []string{"accept", "content-type", "authorization", "content-length", "host", "transfer-encoding", "connection", "accept-encoding"}

func (in *input) addParameter(c *compiler, node *tree.Node) {
	wire := node.Get("name").Str()
	a := catalog.Arg{Name: cleanName(wire), Wire: wire, In: catalog.Place(strings.ToLower(node.Get("in").Str())), Required: node.Get("required").True()}
	style := "form"
	switch a.In {
	case catalog.Header:
		if slices.Contains(ownHeaders, strings.ToLower(wire)) {
			return
		}
		style = "simple"
	case catalog.Path:
		style, a.Required = "simple", true
		a.Slashes = node.Get("x-multi-segment").True() || node.Get("x-ms-skip-url-encoding").True() || node.Get("allowReserved").True()
	case catalog.Query, catalog.QueryString, catalog.Cookie:
	default:
		in.problems = append(in.problems, fmt.Errorf("the parameter %q is left out: %q is no place for one", wire, a.In))
		return
	}
	a.Encoding = readStyle(node, style)
	source := node.Get("schema")
	if content := node.Get("content").Members(); len(content) > 0 {
		a.Encoding, source = catalog.Encoding{MediaType: content[0].Key}, c.doc.Follow(content[0].Value).Get("schema")
	} else if source == nil && node.Get("type") != nil { // Swagger 2.0's habit
		source = node
	}
	s := c.requests.Convert(source).Copy()
	if a.In == catalog.Path && s.Is("object") && s.Properties == nil && s.Additional == nil {
		s = &schema.Schema{Description: s.Description} // a class that is written as text, such as a version
	}
	s.Nullable = false // null is always taken, and means absent
	s.Description = cmp.Or(c.requests.Text(node.Get("description")), s.Description)
	if node.Get("deprecated").True() {
		s.Description = schema.MarkDeprecated(s.Description)
	}
	s.SetExample(node.Get("example"))
	in.arguments = append(in.arguments, argument{Arg: a, schema: s})
}

func readStyle(node *tree.Node, fallback string) catalog.Encoding {
	style := cmp.Or(node.Get("style").Str(), fallback)
	e := catalog.Encoding{Style: style, Explode: style == "form" || style == "cookie", AllowReserved: node.Get("allowReserved").True()}
	if explode := node.Get("explode"); explode != nil {
		e.Explode = explode.True()
	}
	return e
}

// matchPath makes the path parameters agree with the path's variables, which
// are what the request cannot do without.
func (in *input) matchPath(template string) {
	path, query := catalog.SplitPath(template)
	variables := catalog.Variables(path)
	for _, variable := range variables {
		// {+name}, {name+}, {*name} and {name=things/*} all span segments.
		name, pattern, _ := strings.Cut(strings.Trim(variable, "+*"), "=")
		a := in.find(catalog.Path, variable, name, true)
		a.Wire, a.Slashes = variable, a.Slashes || strings.Trim(variable, "+*") != variable || strings.Contains(pattern, "/")
	}
	for pair := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(pair, "="); strings.HasPrefix(value, "{") {
			name := strings.Trim(value, "{}")
			a := in.find(catalog.Query, key, name, !slices.Contains(variables, name))
			a.In, a.Wire, a.Style = catalog.Query, key, "form"
		}
	}
	in.arguments = slices.DeleteFunc(in.arguments, func(a argument) bool {
		unused := a.In == catalog.Path && !slices.Contains(variables, a.Wire)
		if unused {
			in.problems = append(in.problems, fmt.Errorf("the path parameter %q is left out: the path has no place for it", a.Wire))
		}
		return unused
	})
}

// find returns the parameter behind a variable, adding one if none is declared.
// A path parameter of that name will do if orPath is set.
func (in *input) find(place catalog.Place, wire, name string, orPath bool) *argument {
	i := slices.IndexFunc(in.arguments, func(a argument) bool {
		return a.In == place && a.Wire == wire || (a.In == place || orPath && a.In == catalog.Path) && a.Wire == name
	})
	if i < 0 {
		i = len(in.arguments)
		arg := catalog.Arg{Name: cleanName(name), Wire: wire, In: place, Required: true, Encoding: catalog.Encoding{Style: "simple"}}
		in.arguments = append(in.arguments, argument{Arg: arg, schema: &schema.Schema{Types: []string{"string"}}})
	}
	return &in.arguments[i]
}
