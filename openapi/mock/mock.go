// Package mock serves a stand-in for any API, from its document alone:
//
//	handler, err := mock.New(cat)
//	server := httptest.NewServer(handler)
//	baseURL := server.URL + mock.BasePath(cat)
//
// Answers come from the document's examples, or are made up to fit its schemas.
// A request that breaks the document is refused. Go tests that override routes
// or look at requests use package mocktest.
package mock

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/route"
)

const (
	maxBody = 32 << 20
	// maxPrepared is how many operations keep their schemas and answers.
	maxPrepared = 128
)

// New returns the mock of a catalog's API, safe for concurrent use. It reads
// the document at the first request, and an operation when that is called.
func New(cat *catalog.Catalog) (http.Handler, error) {
	if cat.Document == nil {
		return nil, errors.New("mock: the catalog has no document")
	}
	return &handler{routes: route.New(cat), api: sync.OnceValues(func() (*api, error) { return read(cat) })}, nil
}

// BasePath returns the path of the document's server, such as "/api" or "",
// under which the mock serves.
func BasePath(cat *catalog.Catalog) string { return route.Base(cat.Server) }

type handler struct {
	routes route.Table
	api    func() (*api, error)
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.answer(w, route.Received(r)).write(w, r)
}

func (h *handler) answer(w http.ResponseWriter, r *http.Request) answer {
	matches := h.routes.Find(r)
	if matches == nil {
		allowed := strings.Join(h.routes.Methods(r), ", ")
		if allowed == "" {
			return refusal(http.StatusNotFound, "the document has no path "+r.URL.Path)
		}
		w.Header().Set("Allow", allowed)
		return refusal(http.StatusMethodNotAllowed, fmt.Sprintf("%s takes %s, not %s", r.URL.Path, allowed, r.Method))
	}
	var body []byte
	var err error
	if r.Body != nil {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d MiB", maxBody>>20))
	} else if err != nil {
		return refusal(http.StatusBadRequest, "reading the body: "+err.Error())
	}
	a, err := h.api()
	if err != nil {
		return refusal(http.StatusInternalServerError, err.Error())
	}
	return a.answer(r, string(body), matches)
}

// An api is a document, with what has been worked out from it.
type api struct {
	doc        *spec.Document
	operations map[string]spec.Operation

	mu       sync.Mutex // guards the rest, whose schemas load on first use
	schemas  *schema.Converter
	prepared map[*catalog.Tool]*operation
	jobs     jobs
}

func read(cat *catalog.Catalog) (*api, error) {
	doc, err := spec.Parse(cat.Document())
	if err != nil {
		return nil, err
	}
	a := &api{doc: doc, operations: map[string]spec.Operation{}, schemas: schema.ForRequests(doc), prepared: map[*catalog.Tool]*operation{}}
	operations, _ := doc.Operations()
	for _, op := range operations {
		a.operations[op.String()] = op
	}
	a.jobs = a.findJobs(cat)
	return a, nil
}

// An operation is what it takes to check and answer the calls of one route.
type operation struct {
	tool         *catalog.Tool
	parameters   []parameter
	bodies       []content
	bodyRequired bool
	offers       []offer
}

func (a *api) prepare(tool *catalog.Tool) *operation {
	if a.prepared[tool] == nil {
		if len(a.prepared) >= maxPrepared {
			clear(a.prepared)
			a.schemas = schema.ForRequests(a.doc)
		}
		source := a.operations[tool.Route()]
		body := a.doc.Follow(source.Node.Get("requestBody"))
		a.prepared[tool] = &operation{tool, a.parameters(tool, source), a.contents(tool, body), body.Get("required").True(), a.offers(tool, source)}
	}
	return a.prepared[tool]
}

func (a *api) answer(r *http.Request, body string, matches []route.Match) answer {
	a.mu.Lock()
	defer a.mu.Unlock()
	var best *call
	for _, match := range matches {
		c := a.prepare(match.Tool).check(r, match.Values, body)
		if best == nil || len(c.problems) < len(best.problems) || len(c.problems) == len(best.problems) && len(c.arguments) > len(best.arguments) {
			best = c
		}
	}
	if best.problems != nil {
		return refusal(best.status, strings.Join(best.problems, "; "))
	}
	o := choose(best.offers, strings.Join(r.Header.Values("Accept"), ","))
	return a.jobs.track(best, o.paged(best, r))
}
