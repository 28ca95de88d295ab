package openapi

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An input is everything that an operation takes.
type input struct {
	method    string
	arguments []argument
	body      *catalog.Body
	// forms holds each media type that the document gives the body.
	forms []*media
	// accept is the one Accept header that the operation's parameters allow.
	accept string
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
	// optional marks a path parameter that the document calls so.
	optional bool
}

func (c *compiler) input(op *operation) (*input, error) {
	in := &input{method: op.Method}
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
	if op.tool.ReadOnly && (op.Method == http.MethodGet || op.Method == http.MethodHead) {
		in.freeLastSegment(op.Operation)
	}
	body := in.readBody(c, requestBody)
	in.unlistPlumbing()
	nameParameters(in.arguments, len(body) == 1 && body[0].In == catalog.WholeBody)
	in.arguments = append(in.arguments, body...)
	err := in.customise(op.extension.Arguments)
	in.takeEveryPatch()
	return in, err
}

func (in *input) schema() *schema.Schema {
	s := &schema.Schema{Types: []string{"object"}, Additional: in.other, Properties: []schema.Property{}}
	takesWhole := slices.ContainsFunc(in.arguments, func(a argument) bool { return a.In == catalog.WholeBody })
	for _, a := range in.arguments {
		p := schema.Property{Name: a.Name, Schema: a.schema, Required: a.Required}
		switch {
		case !a.Required || a.In != catalog.BodyField:
		case takesWhole:
			p.Required, p.Schema = false, noted(p.Schema, "(Required if the body is given as fields.)")
		case !in.body.Required:
			p.Required, p.Schema = false, noted(p.Schema, "(Required if a body is sent.)")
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
	a := argument{Arg: catalog.Arg{Name: cleanName(wire), Wire: wire, Required: node.Get("required").True()}}
	a.In = catalog.Place(strings.ToLower(node.Get("in").Str()))
	switch a.In {
	case catalog.Path, catalog.Header:
		a.Encoding = readStyle(node, "simple")
	case catalog.Query, catalog.QueryString, catalog.Cookie:
		a.Encoding = readStyle(node, "form")
	default:
		in.problems = append(in.problems, fmt.Errorf("the parameter %q is left out: %q is no place for one", wire, a.In))
		return
	}
	a.readSchema(c, node)
	switch {
	case a.In == catalog.Path:
		a.readPathRules(node)
	case a.In == catalog.Header && strings.EqualFold(wire, "accept"):
		in.accept = acceptedType(a)
		return
	case a.In == catalog.Header && slices.Contains(ownHeaders, strings.ToLower(wire)):
		return
	case a.In == catalog.Header && a.Required && a.schema.OnlyValue() != nil:
		a.Default, a.Fixed = a.schema.OnlyValue().JSON(), true
		a.Required, a.unlisted = false, true
	case a.Required && a.isSpread() && a.schema.TakesEmptyObject():
		// It is only a bundle of optional parameters, as Spring's Pageable is. On a
		// method that changes what it selects, it may be all that narrows the write.
		a.Required = in.method == http.MethodDelete || in.method == http.MethodPut || in.method == http.MethodPatch
	}
	in.arguments = append(in.arguments, a)
}

func (a *argument) readSchema(c *compiler, node *tree.Node) {
	source := node.Get("schema")
	content := node.Get("content").Members()
	if len(content) > 0 {
		mediaType := c.doc.Follow(content[0].Value)
		a.Encoding, source = catalog.Encoding{MediaType: content[0].Key}, mediaType.Get("schema")
		if mediaType.Get("encoding").Members() != nil {
			a.Fields = readEncodings(mediaType)
		}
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
	a.schema = s
}

// isSpread reports a parameter whose empty object would send nothing.
func (a *argument) isSpread() bool {
	isForm := a.In == catalog.QueryString && catalog.FormatOf(a.MediaType) == catalog.Form
	return isForm || a.In != catalog.Header && (a.Explode || a.Style == "deepObject")
}

// acceptedType returns the value that an Accept parameter must have, or "".
func acceptedType(a argument) string {
	value := a.schema.OnlyValue()
	if value == nil && a.Required && a.schema.Keyword("enum") == nil {
		value = a.schema.Keyword("default")
	}
	if !strings.Contains(value.Str(), "/") || strings.ContainsFunc(value.Str(), unicode.IsControl) {
		return ""
	}
	return value.Str()
}

func readStyle(node *tree.Node, fallback string) catalog.Encoding {
	style := cmp.Or(node.Get("style").Str(), fallback)
	e := catalog.Encoding{Style: style, Explode: style == "form" || style == "cookie", AllowReserved: node.Get("allowReserved").True()}
	if explode := node.Get("explode"); explode != nil {
		e.Explode = explode.True()
	}
	return e
}
