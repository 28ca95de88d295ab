package mock

import (
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A call is one request, read as one operation.
type call struct {
	*operation
	// arguments holds the values that were sent, by the tool's names for them.
	arguments map[string]*tree.Node
	body      *tree.Node
	problems  []string
	status    int
}

type parameter struct {
	catalog.Arg
	rule
	allowEmpty bool
}

// parameters takes places and styles from the catalog, and what is allowed
// from the document: x-mcp's guards and defaults bind the bridge, not the API.
func (a *api) parameters(tool *catalog.Tool, source spec.Operation) []parameter {
	var parameters []parameter
	nodes, _ := a.doc.Parameters(source)
	for _, arg := range tool.Detail().Args {
		if arg.In == catalog.BodyField || arg.In == catalog.WholeBody {
			continue
		}
		var node *tree.Node
		variable, _, _ := strings.Cut(strings.Trim(arg.Wire, "+*"), "=")
		for _, n := range nodes {
			if name := n.Get("name").Str(); (name == arg.Wire || name == variable) && strings.EqualFold(n.Get("in").Str(), string(arg.In)) {
				node = n
			}
		}
		shape := node.Get("schema")
		if arg.MediaType != "" {
			shape = a.doc.Follow(node.Get("content", arg.MediaType)).Get("schema")
		} else if shape == nil && node.Get("type") != nil { // Swagger 2.0's habit
			shape = node
		}
		p := parameter{Arg: arg, rule: newRule(a.schemas, shape), allowEmpty: node.Get("allowEmptyValue").True()}
		// A default makes an argument optional for the bridge, which then sends it.
		p.Required = arg.Required || arg.Default != nil && node.Get("required").True()
		parameters = append(parameters, p)
	}
	return parameters
}

func (op *operation) check(r *http.Request, variables map[string]string, body string) *call {
	c := &call{operation: op, arguments: map[string]*tree.Node{}, status: http.StatusUnprocessableEntity}
	query := parseForm(r.URL.RawQuery, "&", unescapeQuery)
	for _, p := range op.parameters {
		label := string(p.In) + " " + p.Wire
		var readings []*tree.Node
		switch p.In {
		case catalog.Path:
			value, isPresent := variables[p.Wire]
			if isPresent {
				readings = p.fromPath(value)
			}
		case catalog.Header:
			readings = p.fromHeader(r.Header.Values(p.Wire))
		case catalog.Cookie:
			readings = p.fromForm(parseCookies(r.Header, p.Style).without(op.parameters, p))
		case catalog.QueryString:
			if r.URL.RawQuery != "" && catalog.FormatOf(p.MediaType) == catalog.Form {
				readings = []*tree.Node{content{rule: p.rule}.object(query)}
			} else if r.URL.RawQuery != "" {
				readings = p.fromText(r.URL.RawQuery, unescapeQuery)
			}
		default:
			if p.allowEmpty && slices.Equal(query.values(p.Wire), []string{""}) {
				continue
			}
			readings = p.fromForm(query.without(op.parameters, p))
		}
		if readings != nil {
			var problems []validate.Problem
			c.arguments[p.Name], problems = p.best(readings, label)
			c.report(problems)
		} else if p.Required {
			c.fail(label, p.check.Missing())
		}
	}
	value := c.readBody(r.Header.Get("Content-Type"), body)
	c.body = value
	for _, arg := range op.tool.Detail().Args {
		if field := value.Get(arg.Wire); arg.In == catalog.BodyField && field != nil {
			c.arguments[arg.Name] = field
		}
	}
	return c
}

func (c *call) fail(label, message string) { c.problems = append(c.problems, label+": "+message) }

func (c *call) report(problems []validate.Problem) {
	for _, p := range problems {
		c.fail(p.Path, p.Message)
	}
}
