package mock_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/mock"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func TestAWalkOverTheMockEnds(t *testing.T) {
	const (
		things = "{type: array, items: {properties: {id: {type: integer}}}, example: [{id: 1}, {id: 2}]}"
		six    = "1 2 3 4 5 6"
	)
	beside := func(fields string) string {
		return "{type: object, properties: {data: " + things + ", " + fields + "}}"
	}
	for name, c := range map[string]struct {
		takes, schema, headers, start string
		want                          string
		requests                      int
	}{
		"pages alone":   {takes: "page", schema: things, want: six, requests: 4},
		"a link":        {takes: "page", schema: things, headers: "Link: {}", want: six, requests: 3},
		"a total":       {takes: "offset", schema: things, headers: "X-Total-Count: {schema: {type: integer}}", want: six, requests: 3},
		"a small size":  {takes: "offset limit", schema: beside("total: {type: integer}"), start: `{"limit":1}`, want: "1 3 5", requests: 3},
		"a next URL":    {takes: "page", schema: beside("next: {type: [string, 'null'], format: uri}"), want: six, requests: 3},
		"a token":       {takes: "pageToken", schema: beside("nextPageToken: {type: string}"), want: six, requests: 3},
		"a header":      {takes: "cursor", schema: things, headers: "X-Next-Cursor: {}", want: six, requests: 3},
		"a last id":     {takes: "starting_after", schema: beside("has_more: {type: boolean}"), want: six, requests: 3},
		"no way on":     {takes: "limit", schema: beside("nextLink: {type: string}"), want: "1 2", requests: 1},
		"no other item": {takes: "page", schema: "{type: array, items: {properties: {id: {const: 1}}}, example: [{id: 1}]}", want: "1", requests: 2},
	} {
		t.Run(name, func(t *testing.T) {
			var parameters []string
			for name := range strings.FieldsSeq(c.takes) {
				parameters = append(parameters, "{name: "+name+", in: query, description: It is 1-based.}")
			}
			document := fmt.Sprintf("openapi: 3.1.0\npaths: {/x: {get: {parameters: [%s], responses: {'200': {headers: {%s}, content: {application/json: {schema: %s}}}}}}}",
				strings.Join(parameters, ", "), c.headers, c.schema)
			ids, requests := walkMock(t, strings.Replace(document, "offset, in: query, description: It is 1-based.", "offset, in: query", 1), c.start)
			if ids != c.want || requests != c.requests {
				t.Errorf("%d requests gave %s, want %d and %s", requests, ids, c.requests, c.want)
			}
		})
	}
}

func walkMock(t *testing.T, document, start string) (ids string, requests int) {
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
	if err != nil {
		t.Fatal(err)
	}
	handler, err := mock.New(cat)
	if err != nil {
		t.Fatal(err)
	}
	walk := paging.NewWalk(cat.Tools[0])
	for arguments := tree.Read(start); requests < 10; {
		query := url.Values{}
		for _, member := range arguments.Members() {
			query.Set(member.Key, member.Value.Str())
		}
		request, recorder := httptest.NewRequest(http.MethodGet, "/x?"+query.Encode(), nil), httptest.NewRecorder()
		handler.ServeHTTP(recorder, request)
		requests++
		if problems := validate.Compile(cat.Tools[0].Shapes().Output).Check(recorder.Body.String(), ""); problems != nil {
			t.Errorf("%s does not fit: %v", recorder.Body, problems)
		}
		items, next, err := walk.Step(paging.Page{Arguments: arguments, URL: request.URL, Header: recorder.Header(), Body: tree.Read(recorder.Body.String())})
		if err != nil {
			t.Fatal(err)
		}
		for _, item := range items.Items() {
			ids += " " + item.Value.Get("id").Str()
		}
		if next == nil {
			break
		}
		arguments = tree.Raw(string(next))
	}
	return strings.TrimSpace(ids), requests
}
