package bridge_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	officeKey   = "api-key-0123456789"
	officeToken = "bridge-token-0123456789"
)

// A doorway is one way in which a client reaches a bridge.
type doorway struct {
	http     bool
	revision string
	header   http.Header
	// client is the name in clientInfo, if that matters.
	client string
}

var (
	oldStdio = doorway{revision: "2025-06-18"}
	newStdio = doorway{revision: "2026-07-28"}
	oldHTTP  = doorway{http: true, revision: "2025-11-25"}
	newHTTP  = doorway{http: true, revision: "2026-07-28"}
	doorways = []doorway{oldStdio, newStdio, oldHTTP, newHTTP}
)

func throughEach(t *testing.T, ways []doorway, test func(*testing.T, doorway)) {
	for _, way := range ways {
		t.Run(map[bool]string{false: "stdio ", true: "http "}[way.http]+way.revision, func(t *testing.T) { test(t, way) })
	}
}

// RoundTrip adds the caller's headers.
func (d doorway) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+officeToken)
	maps.Copy(r.Header, d.header)
	return http.DefaultTransport.RoundTrip(r)
}

// An office is a bridge whose API is a handler in this process.
type office struct {
	*bridge.Bridge
	t   *testing.T
	api http.HandlerFunc

	mu       sync.Mutex
	requests []string
	log      bytes.Buffer
}

func openOffice(t *testing.T, options bridge.Options) *office {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: "testdata/office.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	return openOfficeFor(t, cat, options)
}

func openOfficeFor(t *testing.T, cat *catalog.Catalog, options bridge.Options) *office {
	t.Helper()
	o := &office{t: t}
	o.answer("application/json", `{"id":"n1"}`)
	options.HTTPClient, options.Credentials.Key = &http.Client{Transport: o}, officeKey
	options.Logger = slog.New(slog.NewTextHandler(o, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	o.Bridge, err = bridge.New(cat, options)
	o.must(err)
	t.Cleanup(func() { _ = o.Close() })
	return o
}

func (o *office) answer(mediaType, body string) {
	o.api = func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		_, _ = io.WriteString(w, body)
	}
}

// RoundTrip is the API.
func (o *office) RoundTrip(r *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(cmp.Or(r.Body, io.ReadCloser(http.NoBody)))
	o.mu.Lock()
	o.requests = append(o.requests, strings.TrimSpace(r.Method+" "+r.URL.RequestURI()+" "+string(body)))
	o.mu.Unlock()
	w := httptest.NewRecorder()
	if o.api(w, r); r.Context().Err() != nil {
		return nil, r.Context().Err()
	}
	return w.Result(), nil
}

// Write is the log.
func (o *office) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.log.Write(p)
}

func (o *office) logged() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.log.String()
}

// sent checks the requests that have arrived since it was last called.
func (o *office) sent(want ...string) {
	o.t.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if !slices.Equal(o.requests, want) {
		o.t.Errorf("the API got %q, want %q", o.requests, want)
	}
	o.requests = nil
}

func (o *office) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

func (o *office) has(got string, wants ...string) {
	o.t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			o.t.Errorf("got %.600q, want it to contain %q", got, want)
		}
	}
}

func (o *office) lacks(got string, unwanted ...string) {
	o.t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			o.t.Errorf("got %.600q, want no %q", got, text)
		}
	}
}

// A visitor is a real MCP client.
type visitor struct {
	*mcp.ClientSession
	t *testing.T
}

func (o *office) visit(way doorway, options *mcp.ClientOptions) visitor {
	o.t.Helper()
	var to mcp.Transport
	if way.http {
		handler, err := o.Handler(o.t.Context(), transport.HTTPOptions{Token: officeToken})
		o.must(err)
		server := httptest.NewServer(handler)
		o.t.Cleanup(server.Close)
		to = &mcp.StreamableClientTransport{Endpoint: server.URL + "/mcp", HTTPClient: &http.Client{Transport: way}}
	} else {
		in, toServer := io.Pipe()
		fromServer, out := io.Pipe()
		_, err := o.Server().Connect(context.Background(), transport.Stdio(in, out), nil)
		o.must(err)
		to = &mcp.IOTransport{Reader: fromServer, Writer: toServer}
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: cmp.Or(way.client, "visitor")}, options).Connect(o.t.Context(), to, &mcp.ClientSessionOptions{ProtocolVersion: way.revision})
	o.must(err)
	o.t.Cleanup(func() { _ = session.Close() })
	return visitor{session, o.t}
}

func (v visitor) call(name, arguments string) string {
	return v.send(&mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
}

// send returns the text blocks, "asked" for a question, or a protocol error.
func (v visitor) send(params *mcp.CallToolParams) string {
	result, err := v.CallTool(v.t.Context(), params)
	if err != nil {
		return "protocol error: " + err.Error()
	} else if result.NeedsInput() {
		return "asked"
	}
	var texts []string
	for _, content := range result.Content {
		texts = append(texts, content.(*mcp.TextContent).Text)
	}
	return strings.Join(texts, "\n")
}
