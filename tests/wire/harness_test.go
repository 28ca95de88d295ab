package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An api records its requests and gives its answers in turn, the last one again
// and again.
type api struct {
	*httptest.Server
	mu       sync.Mutex
	received []received
}

type received struct {
	*http.Request
	body string
}

type answers = []http.HandlerFunc

func newAPI(t testing.TB, all ...http.HandlerFunc) *api {
	if all == nil {
		all = answers{reply(200, "application/json", `{"ok":true}`)}
	}
	a := &api{}
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		a.mu.Lock()
		a.received = append(a.received, received{r.Clone(r.Context()), string(body)})
		answer := all[min(len(a.received), len(all))-1]
		a.mu.Unlock()
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		answer(w, r)
	}))
	t.Cleanup(a.Close)
	return a
}

func (a *api) requests() []received {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.received)
}

func (a *api) last() received {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.received[len(a.received)-1]
}

// reply sends no Content-Type if it is given none. Headers are "Name: value".
func reply(status int, contentType, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if w.Header()["Content-Type"] = nil; contentType != "" {
			w.Header().Set("Content-Type", contentType)
		}
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			w.Header().Add(name, value)
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func ok(contentType, body string, headers ...string) answers {
	return answers{reply(200, contentType, body, headers...)}
}

// drip flushes each piece, and then does what follows, if anything.
func drip(contentType string, then http.HandlerFunc, pieces ...string) answers {
	return answers{func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		for _, piece := range pieces {
			_, _ = io.WriteString(w, piece)
			_ = http.NewResponseController(w).Flush()
		}
		if then != nil {
			then(w, r)
		}
	}}
}

func drop(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// A scene is one call of a document's one operation. Empty fields are not checked.
type scene struct {
	// route defaults to "GET /x". op holds the operation's members, and root more
	// lines of the document, as YAML.
	version, route, op, root string
	base                     string
	options                  bridge.Options
	args                     string
	api                      answers

	// target, headers and body are the last request's. "Name: " wants none.
	target, body string
	headers      []string
	// requests defaults to one.
	requests int
	// refused is part of an error that comes with no request.
	refused string
	// text is the first block, and fails the start of an error.
	text, fails string
	// blocks lists the type of each; says and omits look at all their text.
	blocks      string
	says, omits []string
}

type list = []string

func (s scene) document() string {
	method, path, _ := strings.Cut(cmp.Or(s.route, "GET /x"), " ")
	version := "openapi: " + cmp.Or(s.version, "3.1.0")
	if s.version == "2.0" {
		version = `swagger: "2.0"`
	}
	return fmt.Sprintf("%s\ninfo: {title: t, version: '1'}\npaths:\n  %q:\n    %s: {operationId: op, %s}\n%s\n", version, path, strings.ToLower(method), s.op, s.root)
}

// start serves the scene's document against its API.
func (s scene) start(t *testing.T) (*api, client) {
	a := newAPI(t, s.api...)
	s.options.BaseURL = a.URL + s.base
	return a, connect(t, load(t, s.document()), s.options)
}

func load(t *testing.T, document string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
	if err != nil {
		t.Fatalf("%v in\n%s", err, document)
	}
	return cat
}

type client struct {
	*mcp.ClientSession
	t *testing.T
}

var hints = catalog.Hints{
	catalog.SetFiles:        "HINT: files",
	catalog.SetCredential:   "HINT: credential",
	catalog.SetBaseURL:      "HINT: base URL",
	catalog.SetTokenURL:     "HINT: token URL",
	catalog.SetSecretHeader: "HINT: secret header",
}

func connect(t *testing.T, cat *catalog.Catalog, options bridge.Options) client {
	t.Helper()
	options.Hints = hints
	b, err := bridge.New(cat, options)
	if err != nil {
		t.Fatal(err)
	}
	near, far := mcp.NewInMemoryTransports()
	server := must(b.Server().Connect(t.Context(), far, nil))
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil))
	t.Cleanup(func() { _, _, _ = session.Close(), server.Wait(), b.Close() })
	return client{session, t}
}

type result struct {
	*mcp.CallToolResult
	first, all, blocks string
}

func (c client) call(args string) result {
	c.t.Helper()
	return c.callTool("op", args)
}

func (c client) callTool(name, args string) result {
	c.t.Helper()
	r, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(cmp.Or(args, "{}"))})
	if err != nil {
		c.t.Fatalf("a protocol error: %v", err)
	}
	var texts, kinds []string
	for _, block := range r.Content {
		kind, text := "text", ""
		switch block := block.(type) {
		case *mcp.TextContent:
			text = block.Text
		case *mcp.ImageContent:
			kind, text = block.MIMEType, string(block.Data)
		case *mcp.AudioContent:
			kind, text = block.MIMEType, string(block.Data)
		case *mcp.EmbeddedResource:
			kind, text = "resource", string(block.Resource.Blob)
		}
		texts, kinds = append(texts, text), append(kinds, kind)
	}
	return result{r, texts[0], strings.Join(texts, "\n"), strings.Join(kinds, " ")}
}

func play(t *testing.T, scenes map[string]scene) {
	for name, s := range scenes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, c := s.start(t)
			r := c.call(s.args)
			s.checkResult(t, r)
			s.checkRequests(t, a)
		})
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %.500s\nwant %.500s", what, fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func (s scene) checkResult(t *testing.T, r result) {
	t.Helper()
	if r.IsError != (s.fails != "" || s.refused != "") || !strings.HasPrefix(r.first, s.fails) {
		t.Errorf("isError is %t, want %q: %.500s", r.IsError, s.fails+s.refused, r.all)
	}
	equal(t, "text", r.first, cmp.Or(s.text, r.first))
	equal(t, "blocks", r.blocks, cmp.Or(s.blocks, r.blocks))
	for _, part := range append(list{s.refused}, s.says...) {
		if !strings.Contains(r.all, part) {
			t.Errorf("no %q in %.500s", part, r.all)
		}
	}
	for _, part := range s.omits {
		if strings.Contains(r.all, part) {
			t.Errorf("%q in %.500s", part, r.all)
		}
	}
}

func (s scene) checkRequests(t *testing.T, a *api) {
	t.Helper()
	all := a.requests()
	if s.refused == "" {
		s.requests = cmp.Or(s.requests, 1)
	}
	if equal(t, "requests", len(all), s.requests); len(all) == 0 {
		return
	}
	method, _, _ := strings.Cut(cmp.Or(s.route, "GET /x"), " ")
	equal(t, "method", all[0].Method, method)
	r := a.last()
	equal(t, "target", r.RequestURI, cmp.Or(s.target, r.RequestURI))
	for _, header := range s.headers {
		name, value, _ := strings.Cut(header, ": ")
		equal(t, name, strings.Join(r.Header.Values(name), "|"), value)
	}
	if _, boundary, found := strings.Cut(r.Header.Get("Content-Type"), "boundary="); found {
		boundary, _, _ = strings.Cut(boundary, ";")
		r.body = strings.NewReplacer("--"+boundary+"--\r\n", "", "--"+boundary+"\r\nContent-Disposition: form-data; ", "", "--"+boundary, "part", "\r\n\r\n", " = ", "\r\nContent-Type: ", " ", "\r\n", "\n").Replace(r.body)
	}
	equal(t, "body", r.body, cmp.Or(s.body, r.body))
}

// params declares parameters, each given as the members of its object.
func params(each ...string) string { return "parameters: [{" + strings.Join(each, "}, {") + "}]" }

// takes declares a body, given the members of its media type object.
func takes(mediaType, members string) string {
	return fmt.Sprintf("requestBody: {content: {%q: {%s}}}", mediaType, members)
}

func object(properties string) string {
	return "schema: {type: object, properties: {" + properties + "}}"
}
