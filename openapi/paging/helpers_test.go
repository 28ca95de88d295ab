package paging_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A story is a walk over one operation.
type story struct {
	// route defaults to "get /things". takes lists query parameters as "name" or
	// "name: schema", and op holds the operation's other members as YAML.
	route, op string
	takes     []string
	// requested is the path that was requested, if the route has variables.
	requested string
	start     string
	pages     []exchange

	// items is all that the walk yields, and fails part of the error that ends it.
	items, fails string
}

// An exchange is an answer, and the arguments that must follow from it.
type exchange struct {
	body    string
	headers []string
	next    string
}

type (
	list  = []string
	pages = []exchange
)

func (s story) tool(t testing.TB) *catalog.Tool {
	var parameters []string
	for _, entry := range s.takes {
		name, schema, _ := strings.Cut(entry, ": ")
		parameters = append(parameters, fmt.Sprintf("{name: %q, in: query, schema: {%s}}", name, schema))
	}
	members := s.op
	if parameters != nil {
		members = "parameters: [" + strings.Join(parameters, ", ") + "], " + s.op
	}
	method, path, _ := strings.Cut(cmp.Or(s.route, "get /things"), " ")
	document := fmt.Sprintf("openapi: 3.1.0\ninfo: {title: t, version: '1'}\npaths:\n  %q:\n    %s: {operationId: op, %s}\n", path, method, members)
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
	if err != nil {
		t.Fatal(err)
	}
	return cat.Tools[0]
}

func (s story) page(tool *catalog.Tool, arguments string, answer exchange) paging.Page {
	page := paging.Page{Arguments: tree.Read(cmp.Or(arguments, "{}")), Header: http.Header{}, Body: tree.Read(answer.body)}
	query := url.Values{}
	for _, arg := range tool.Detail().Args {
		value := page.Arguments.Get(arg.Name)
		if arg.In == catalog.Query && value != nil {
			query.Set(arg.Wire, value.Plain())
		}
	}
	page.URL = &url.URL{Scheme: "https", Host: "api.test", Path: cmp.Or(s.requested, tool.Path), RawQuery: query.Encode()}
	for _, header := range answer.headers {
		name, value, _ := strings.Cut(header, ": ")
		page.Header.Add(name, value)
	}
	return page
}

func tell(t *testing.T, stories map[string]story) {
	for name, s := range stories {
		t.Run(name, s.walk)
	}
}

func (s story) walk(t *testing.T) {
	tool := s.tool(t)
	walk := paging.NewWalk(tool)
	arguments := s.start
	all := tree.NewArray()
	for i, answer := range s.pages {
		items, next, err := walk.Step(s.page(tool, arguments, answer))
		wantsError := s.fails != "" && i == len(s.pages)-1
		if (err != nil) != wantsError || wantsError && !strings.Contains(err.Error(), s.fails) {
			t.Fatalf("page %d: the error is %v, want %q", i, err, s.fails)
		}
		if string(next) != answer.next {
			t.Fatalf("page %d leads to %s, want %s", i, next, answer.next)
		}
		if err != nil && strings.Contains(err.Error(), "SECRET") {
			t.Errorf("the error quotes a credential: %v", err)
		}
		for _, item := range items.Items() {
			all.Append(item.Value)
		}
		arguments = string(next)
	}
	if s.items != "" && all.String() != s.items {
		t.Errorf("the items are %s, want %s", all, s.items)
	}
}

func link(target string) list { return list{"Link: <" + target + `>; rel="next"`} }

func returns(properties string) string {
	return "responses: {'200': {description: d, content: {application/json: {schema: {type: object, properties: {" + properties + "}}}}}}"
}

const (
	integer = ": type: integer"
	text    = ": type: string"
	fromOne = ": type: integer, default: 1"
)
