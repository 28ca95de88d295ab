package mock_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock"
)

// load compiles a document, given without its first line.
func load(t *testing.T, document string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte("openapi: 3.1.0\n" + document)})
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

func serve(t *testing.T, document string) http.Handler {
	t.Helper()
	handler, err := mock.New(load(t, document))
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

// send takes a line such as "GET /pets", and headers such as "Accept: */*".
func send(handler http.Handler, line, body string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(line, " ")
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	for _, header := range headers {
		if name, value, ok := strings.Cut(header, ": "); ok {
			r.Header[name] = append(r.Header[name], value)
		}
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, r)
	return recorder
}

// brief returns the status, with a refusal's detail or else the body.
func brief(r *httptest.ResponseRecorder) string {
	refusal := struct{ Detail string }{r.Body.String()}
	if r.Code >= 400 && json.Unmarshal(r.Body.Bytes(), &refusal) != nil {
		refusal.Detail = "(not JSON)"
	}
	return strings.TrimSpace(fmt.Sprint(r.Code, " ", refusal.Detail))
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func Example() {
	cat := council.Catalog()
	handler, err := mock.New(cat)
	if err != nil {
		fmt.Println(err)
		return
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodDelete, mock.BasePath(cat)+"/agents/runs/current", nil))
	fmt.Println(recorder.Code, recorder.Body)
	// Output: 200 {"status":"cancelled"}
}

func TestBasePath(t *testing.T) {
	for server, want := range map[string]string{
		"": "", "/": "", "./": "", "http://host": "", "http://host:8051/api/": "/api", "//host/v1": "/v1", "v1": "/v1",
		"https://{region}.host/{stage}/a b": "/stage/a%20b", "https://host/v1?key=1": "/v1",
	} {
		expect(t, server, mock.BasePath(&catalog.Catalog{Server: server}), want)
	}
}

func TestNeedsDocument(t *testing.T) {
	if _, err := mock.New(&catalog.Catalog{}); err == nil {
		t.Error("a catalog with no document was taken")
	}
}

func TestRouting(t *testing.T) {
	document := "servers: [{url: 'https://host/v1'}]\npaths:\n"
	for _, path := range []string{
		"/", "/pets/{id}", "/pets/mine", "/pets/{id}.json", "/pets/{id}:feed", "/diff/{a}...{b}", "/files/{path+}", "/files/{path+}/meta",
		"/blob", "/blob?comp=list", "/blob?comp=tags&deep", "/#Action=Start", "/#X-Target=Stop", "/café bar", "/{kind}/count",
	} {
		document += fmt.Sprintf("  %q: {get: {responses: {200: {content: {text/plain: {example: %[1]q}}}}}}\n", path)
	}
	handler := serve(t, document+`
  /pets/new: {post: {}, additionalOperations: {PURGE: {}}}
  /find#byName: {get: {parameters: [{name: name, in: query, required: true}], responses: {201: {}}}}
  /find#byAge: {get: {parameters: [{name: age, in: query, required: true}], responses: {202: {}}}}
  /page/{id}{ext}: {get: {parameters: [{name: ext, in: path, schema: {enum: [.json]}}]}}
`)
	for line, want := range map[string]string{
		"GET /v1/":                    "200 /",
		"GET /v1/pets/7":              "200 /pets/{id}",
		"GET /v1/pets/a%2Fb":          "200 /pets/{id}",
		"GET /v1/pets/mine":           "200 /pets/mine",
		"GET /v1/pets/new":            "200 /pets/{id}",
		"GET /v1/pets/count":          "200 /pets/{id}",
		"GET /v1/cats/count":          "200 /{kind}/count",
		"GET /v1/pets/a.b.json":       "200 /pets/{id}.json",
		"GET /v1/pets/7%3Afeed":       "200 /pets/{id}:feed",
		"GET /v1/diff/v1.0...v2":      "200 /diff/{a}...{b}",
		"GET /v1/files/a/b/c":         "200 /files/{path+}",
		"GET /v1/files/a/b/meta":      "200 /files/{path+}/meta",
		"GET /v1/blob?comp=other":     "200 /blob",
		"GET /v1/blob?comp=list":      "200 /blob?comp=list",
		"GET /v1/blob?deep&comp=tags": "200 /blob?comp=tags&deep",
		"GET /v1/?Action=Start":       "200 /#Action=Start",
		"GET /v1/caf%C3%A9%20bar":     "200 /café bar",
		"GET /v1/find?name=a":         "201",
		"GET /v1/find?age=1":          "202",
		"GET /v1/page/seven.json":     "200",
		"PURGE /v1/pets/new":          "200",
		"GET /pets/7":                 "404 the document has no path /pets/7",
		"GET /v1/pets/a/b":            "404 the document has no path /v1/pets/a/b",
		"GET /v1/pets/":               "404 the document has no path /v1/pets/",
		"PUT /v1/pets/new":            "405 /v1/pets/new takes GET, POST, PURGE, not PUT",
	} {
		expect(t, line, brief(send(handler, line, "")), want)
	}
	expect(t, "by header", brief(send(handler, "GET /v1/", "", "x-target: Stop")), "200 /#X-Target=Stop")
	expect(t, "Allow", send(handler, "PUT /v1/blob", "").Header().Get("Allow"), "GET")
}

// There are more operations here than the mock keeps prepared.
func TestConcurrentUse(t *testing.T) {
	document := "components: {schemas: {N: {type: object, properties: {n: {type: integer}}}}}\npaths:\n"
	for i := range 300 {
		document += fmt.Sprintf("  /r%d: {get: {parameters: [{name: q, in: query, schema: {$ref: '#/components/schemas/N'}}], responses: {200: {content: {application/json: {example: %[1]d}}}}}}\n", i)
	}
	handler := serve(t, document)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 300 {
				expect(t, "answer", brief(send(handler, fmt.Sprintf("GET /r%d?n=1", i), "")), fmt.Sprint("200 ", i))
			}
		})
	}
	group.Wait()
}
