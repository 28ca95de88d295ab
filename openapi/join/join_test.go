package join_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/join"
)

func compile(t *testing.T, body string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte("{openapi: 3.1.0, " + body + "}")})
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

// withPaths makes a document of GETs.
func withPaths(t *testing.T, server string, paths ...string) *catalog.Catalog {
	t.Helper()
	var items []string
	for _, path := range paths {
		items = append(items, "'"+path+"': {get: {}}")
	}
	return compile(t, "servers: [{url: '"+server+"'}], paths: {"+strings.Join(items, ",")+"}")
}

func TestEachRouteIsPlacedOnce(t *testing.T) {
	for name, c := range map[string]struct{ baseURL, first, second, want string }{
		"other variable names":     {first: "/api /a/{id}", second: "/api /a/{name} /b", want: "/api/a/{id} /api/b"},
		"a slash at the end":       {first: "/api /a", second: "/api /a/", want: "/api/a"},
		"base path in the second":  {first: "/api /a", second: "/ /api/a /api/b /a /api", want: "/api/a /api/b /a /api"},
		"base path in the first":   {first: "/ /api/a", second: "/api /a /b", want: "/api/a /api/b"},
		"and in the base URL":      {baseURL: "http://h/api", first: "/ /api/a", second: "/api /a /b", want: "/api/a /api/b"},
		"base path nowhere":        {first: "/api /a", second: "/ /a /b", want: "/api/a /api/b"},
		"few paths repeat it":      {first: "/api /a", second: "/ /api/a /x /y", want: "/api/a /x /y"},
		"another base path":        {first: "/v1 /a", second: "/v2 /a", want: "/v1/a /v2/a"},
		"a longer base path":       {first: "/api /v1/a", second: "/api/v1 /a /b", want: "/api/v1/a /api/v1/b"},
		"behind a proxy":           {baseURL: "http://h/p/api", first: "/api /a", second: "/ /api/b /m", want: "/p/api/a /p/api/b /p/m"},
		"no base path but a proxy": {baseURL: "http://h/p", first: "/ /api/a", second: "/ /apis/b", want: "/p/api/a /p/apis/b"},
	} {
		first, second := strings.Fields(c.first), strings.Fields(c.second)
		cat := join.Catalogs(c.baseURL, withPaths(t, "http://h"+first[0], first[1:]...), withPaths(t, "http://h"+second[0], second[1:]...))
		base := catalog.BasePath(cmp.Or(c.baseURL, cat.Server))
		var got []string
		for _, tool := range cat.Tools {
			got = append(got, catalog.Below(base, tool.Path))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}

func TestAClashRenamesTheLaterToolWhateverElseIsJoined(t *testing.T) {
	first := compile(t, "paths: {/a: {get: {operationId: list}}}")
	second := compile(t, "paths: {/b: {get: {operationId: list}}}")
	third := compile(t, "paths: {/c: {get: {operationId: list}}}, x-mcp: {compounds: {both: {parts: {c: {tool: list}}}}}")
	two, three := join.Catalogs("", first, third), join.Catalogs("", first, second, third)
	name := two.Tools[1].Name
	if two.Tool("list").Path != "/a" || three.Tool(name).Path != "/c" || three.Tool("both").Parts[0].Tool != name {
		t.Errorf("the third's tool is %s, and then %s", name, three.Tools[2].Name)
	}
	if third.Tools[0].Name != "list" || third.Tools[1].Parts[0].Tool != "list" {
		t.Error("a catalog was changed")
	}
	if _, err := openapi.Load(t.Context(), catalog.Source{Document: three.Document()}); err != nil {
		t.Error(err)
	}
}

func TestSchemesAreSharedOrKeptApart(t *testing.T) {
	const keyed = "components: {securitySchemes: {key: {type: apiKey, in: header, name: %s}}}, paths: {/%[1]s: {get: {operationId: %[1]s}}}"
	cat := join.Catalogs("", compile(t, fmt.Sprintf(keyed, "a")), compile(t, fmt.Sprintf(keyed, "b")), compile(t, "paths: {/c: {get: {operationId: c}}}"))
	for tool, want := range map[string]string{"a": "key", "b": "key_2", "c": "key"} {
		if got := cat.Tool(tool).Detail().Security[0][0]; got != want {
			t.Errorf("%s takes %s, want %s", tool, got, want)
		}
	}
}

func TestAFetchedDocumentNamesNoForeignTokenURL(t *testing.T) {
	fetched := compile(t, "components: {securitySchemes: {o: {type: oauth2, flows: {clientCredentials: {tokenUrl: 'https://other.invalid/t'}}}}}, paths: {}")
	fetched.Origin = "https://docs.invalid"
	cat := join.Catalogs("", withPaths(t, "https://api.invalid", "/a"), fetched)
	if slices.ContainsFunc(cat.Schemes, func(s catalog.Scheme) bool { return s.TokenURL != "" }) {
		t.Errorf("got %+v", cat.Schemes)
	}
}

func TestTheDocumentKeepsNamesakeSchemasApart(t *testing.T) {
	const body = `paths: {/%[1]s: {get: {operationId: %[1]s, responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Page'}}}}}}}},
		components: {schemas: {Page: {properties: {item: {$ref: '#/components/schemas/Item'}}}, Item: {properties: {only_%[1]s: {type: string}}}, Same: {type: string}}}`
	document := join.Catalogs("", compile(t, fmt.Sprintf(body, "a")), compile(t, fmt.Sprintf(body, "b"))).Document()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: document})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a", "b"} {
		if output := string(cat.Tool(name).Shapes().Output); !strings.Contains(output, "only_"+name) {
			t.Errorf("%s answers %s", name, output)
		}
	}
	if strings.Contains(string(document), "Same_2") {
		t.Error("a shared schema stands twice")
	}
}

func TestTheDocumentKeepsWhatASwaggerDocumentRefersTo(t *testing.T) {
	swagger, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(`{swagger: '2.0', definitions: {Toy: {properties: {colour: {type: string}}}},
		paths: {/toys: {get: {operationId: toys, responses: {200: {schema: {$ref: '#/definitions/Toy'}}}}}}}`)})
	if err != nil {
		t.Fatal(err)
	}
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: join.Catalogs("", withPaths(t, "/", "/a"), swagger).Document()})
	if err != nil {
		t.Fatal(err)
	}
	if output := string(cat.Tool("toys").Shapes().Output); !strings.Contains(output, "colour") {
		t.Errorf("toys answers %s", output)
	}
}
