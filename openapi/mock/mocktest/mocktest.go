// Package mocktest gives a Go test the mock API as an *http.Client, through
// httpmock and with no socket:
//
//	api := mocktest.New(t, council.Catalog())
//	api.On("health", mocktest.Fault(503, "restarting"))
//	// Call api.URL() with api.Client(), then look at api.Requests().
//
// An API shares nothing with any other, so tests can run in parallel.
package mocktest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/jarcoal/httpmock"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/mock"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/route"
)

// host is under a top-level name that never resolves.
const host = "api.test"

// T is the part of *testing.T that an API uses.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// An API answers as the mock does, except on the routes given to On. It is safe
// for concurrent use.
type API struct {
	t       T
	cat     *catalog.Catalog
	routes  route.Table
	handler http.Handler

	mu        sync.Mutex
	overrides map[string]httpmock.Responder
	requests  []Request
}

// A Request is one that the API received.
type Request struct {
	// Tool names the operation; empty if the document has none for the request.
	Tool   string
	Method string
	// Path is as it was sent: escaped, and with the base path.
	Path   string
	Query  url.Values
	Header http.Header
	Body   string
}

// New returns the mock of a catalog's API.
func New(t T, cat *catalog.Catalog) *API {
	t.Helper()
	handler, err := mock.New(cat)
	if err != nil {
		t.Fatalf("mocktest: %v", err)
	}
	return &API{t: t, cat: cat, routes: route.New(cat), handler: handler, overrides: map[string]httpmock.Responder{}}
}

// URL returns the base URL, which only Client can reach.
func (a *API) URL() string { return "https://" + host + mock.BasePath(a.cat) }

// Client returns a client that reaches this API and nothing else.
func (a *API) Client() *http.Client {
	transport := httpmock.NewMockTransport()
	transport.RegisterNoResponder(a.respond)
	return &http.Client{Transport: transport}
}

// On hands an operation's requests, unchecked, to a responder; nil hands them
// back to the mock. The route is a tool's name, or a method and a path as the
// document writes it: "GET /pets/{id}". An unknown route fails the test.
func (a *API) On(route string, responder httpmock.Responder) {
	a.t.Helper()
	var known []string
	for _, tool := range a.cat.Tools {
		if tool.Method == "" {
			continue
		}
		if known = append(known, tool.Name, tool.Route()); route == tool.Name || route == tool.Route() {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.overrides[tool.Route()] = responder
			return
		}
	}
	a.t.Fatalf("mocktest: %q is not an operation%s", route, validate.Suggest(route, known))
}

// Requests returns the requests so far, oldest first.
func (a *API) Requests() []Request {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.requests)
}

// Mock is the responder that answers from the document, for use after another:
//
//	api.On("health", mocktest.Fault(503, "restarting").Then(api.Mock))
func (a *API) Mock(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	a.handler.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

func (a *API) respond(sent *http.Request) (*http.Response, error) {
	var body []byte
	if sent.Body != nil {
		defer sent.Body.Close()
		var err error
		if body, err = io.ReadAll(sent.Body); err != nil {
			return nil, err
		}
	}
	if !strings.EqualFold(sent.URL.Host, host) {
		return nil, fmt.Errorf("mocktest: this client reaches only %s", a.URL())
	}
	r := route.Received(sent)
	r.Body = io.NopCloser(bytes.NewReader(body))
	response, err := a.record(r, string(body))(r)
	if response != nil {
		response.Request = sent
	}
	return response, err
}

// record notes a request, and returns its responder.
func (a *API) record(r *http.Request, body string) httpmock.Responder {
	matches := a.routes.Find(r)
	request := Request{Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.Query(), Header: r.Header.Clone(), Body: body}
	responder := a.Mock
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, match := range matches {
		if override := a.overrides[match.Tool.Route()]; override != nil {
			request.Tool, responder = match.Tool.Name, override
		} else if request.Tool == "" {
			request.Tool = match.Tool.Name
		}
	}
	a.requests = append(a.requests, request)
	return responder
}
