package bridge_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

const depotDocument = `
openapi: 3.1.0
info: {title: Depot, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /stock:
    get: {operationId: stock, responses: {"200": {description: ok}}}
x-mcp:
  compounds:
    both:
      description: The stock, twice.
      parts: {first: {tool: stock}, second: {tool: stock}}
`

// A depot is an API in memory that takes its time, and counts the requests that it has at once.
type depot struct {
	body string
	// delay comes before an answer's head, and bodyDelay before its last byte.
	delay, bodyDelay time.Duration
	isUnsized        bool

	mu                 sync.Mutex
	open, peak, served int
}

func (d *depot) RoundTrip(r *http.Request) (*http.Response, error) {
	d.mu.Lock()
	d.open++
	d.served++
	d.peak = max(d.peak, d.open)
	d.mu.Unlock()
	time.Sleep(d.delay)
	response := &http.Response{StatusCode: 200, Header: http.Header{"Content-Type": {"text/plain"}}, ContentLength: int64(len(d.body))}
	response.Body = &depotBody{depot: d, request: r, rest: strings.NewReader(d.body)}
	if d.isUnsized {
		response.ContentLength = -1
	}
	return response, nil
}

type depotBody struct {
	*depot
	request *http.Request
	rest    *strings.Reader
}

func (b *depotBody) Read(p []byte) (int, error) {
	if b.rest.Len() == 0 {
		time.Sleep(b.bodyDelay)
	}
	if err := b.request.Context().Err(); err != nil {
		return 0, err
	}
	return b.rest.Read(p)
}

func (b *depotBody) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open--
	return nil
}

func (d *depot) bridge(t *testing.T, options bridge.Options) *bridge.Bridge {
	t.Helper()
	options.HTTPClient = &http.Client{Transport: d}
	b, err := bridge.New(compile(t, depotDocument), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func callAtOnce(t *testing.T, b *bridge.Bridge, count int, names ...string) {
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() {
			if result := b.Call(t.Context(), names[i%len(names)], nil); result.IsError {
				t.Error(result.Text)
			}
		})
	}
	calls.Wait()
}

func TestPipelinedCallsAllSucceed(t *testing.T) {
	const count = 5000
	synctest.Test(t, func(t *testing.T) {
		// The last calls wait far longer than the API's time-out.
		api := &depot{body: "plenty", delay: 10 * time.Second}
		var lines, replies strings.Builder
		lines.WriteString(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}` + "\n")
		for i := range count {
			fmt.Fprintf(&lines, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"stock"}}`+"\n", i+1)
		}
		err := api.bridge(t, bridge.Options{}).Server().Run(t.Context(), transport.Stdio(strings.NewReader(lines.String()), &replies))
		answered := strings.Count(replies.String(), "plenty")
		if err != nil || answered != count || api.peak != bridge.DefaultMaxRequests {
			t.Errorf("%d calls were answered, with %d at the API at once: %v", answered, api.peak, err)
		}
	})
}

func TestMountsShareTheServersLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := &depot{body: "plenty", delay: time.Second}
		options := bridge.Options{HTTPClient: &http.Client{Transport: api}}
		mounts := []bridge.Mount{
			{Name: "east", Catalog: compile(t, depotDocument), Options: options},
			{Name: "west", Catalog: compile(t, depotDocument), Options: options},
		}
		b, err := bridge.NewMounted(mounts, bridge.Options{MaxRequests: 3})
		if err != nil {
			t.Fatal(err)
		}
		defer b.Close()
		callAtOnce(t, b, 20, "east_stock", "west_both")
		if api.peak != 3 || api.served != 30 {
			t.Errorf("the APIs had %d requests, %d at once", api.served, api.peak)
		}
	})
}

func TestWaitingForRoomIsNoTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Each answer takes 32 MiB of room while it is read, so few are read at once.
		api := &depot{body: strings.Repeat("x", 8<<20+1), bodyDelay: 10 * time.Second, isUnsized: true}
		b := api.bridge(t, bridge.Options{Limits: bridge.Limits{StreamTimeout: 15 * time.Second}})
		began := time.Now()
		callAtOnce(t, b, 9, "stock")
		if took := time.Since(began); took < 30*time.Second {
			t.Errorf("the calls took %s, so none waited past a time limit", took)
		}
	})
}

func TestACallThatEndsInTheQueueDoesNotBlameTheAPI(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := &depot{body: "plenty", delay: 10 * time.Second}
		b := api.bridge(t, bridge.Options{MaxRequests: 1})
		go b.Call(t.Context(), "stock", nil)
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		result := b.Call(ctx, "stock", nil)
		failure, _ := errors.AsType[*bridge.Error](result.Err)
		time.Sleep(time.Minute)
		if failure == nil || failure.Kind != call.Busy || !strings.Contains(result.Text, "not sent") || api.served != 1 {
			t.Errorf("after %d requests, the result is %q", api.served, result.Text)
		}
	})
}

// A stalledWriter is a client that takes no large reply until it is closed.
type stalledWriter chan struct{}

func (w stalledWriter) Write(p []byte) (int, error) {
	if len(p) > 100_000 {
		<-w
	}
	return len(p), nil
}

func (w stalledWriter) Header() http.Header { return http.Header{} }
func (w stalledWriter) WriteHeader(int)     {}

func TestAResultIsInTheBudgetUntilItIsRead(t *testing.T) {
	const line = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"stock"}}`
	overStdio := func(t *testing.T, b *bridge.Bridge, out stalledWriter) {
		const opening = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`
		stillOpen, _ := io.Pipe()
		context.AfterFunc(t.Context(), func() { _ = stillOpen.Close() })
		in := io.MultiReader(strings.NewReader(opening+"\n"+line+"\n"), stillOpen)
		_ = b.Server().Run(t.Context(), transport.Stdio(in, out))
	}
	overHTTP := func(t *testing.T, b *bridge.Bridge, out stalledWriter) {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost/mcp", strings.NewReader(line))
		request.Header.Set("Authorization", "Bearer "+depotToken)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		depotHandler(t, b).ServeHTTP(out, request)
	}
	for _, serve := range []func(*testing.T, *bridge.Bridge, stalledWriter){overStdio, overHTTP} {
		synctest.Test(t, func(t *testing.T) {
			api := &depot{body: strings.Repeat("x", 200_000), delay: time.Second}
			b := api.bridge(t, bridge.Options{Limits: bridge.Limits{MaxChars: 1 << 20}})
			expectUsed := func(want string) {
				synctest.Wait()
				if text := scrape(depotHandler(t, b), depotToken).Body.String(); !strings.Contains(text, "budget_used_bytes "+want+"\n") {
					t.Errorf("want %s bytes used, got:\n%s", want, text)
				}
			}
			out := make(stalledWriter)
			go serve(t, b, out)
			time.Sleep(2 * time.Second)
			expectUsed("200000")
			close(out)
			expectUsed("0")
		})
	}
}

func TestAScriptsCallsAreHeldToTheRate(t *testing.T) {
	api := &depot{body: "plenty"}
	b := api.bridge(t, bridge.Options{Scripts: bridge.ScriptsOn, MaxRequests: 1, Rate: bridge.Rate{Requests: 3, Per: time.Hour}})
	result := b.Call(t.Context(), "call_read", []byte(`{"script": "for (let i = 0; i < 5; i++) await call('stock')"}`))
	if !strings.Contains(result.Text, "requests to 3 in 1h") || api.served != 3 {
		t.Errorf("after %d requests, the result is %q", api.served, result.Text)
	}
}

func TestRetriesAreHeldToTheRate(t *testing.T) {
	api := mocktest.New(t, compile(t, depotDocument))
	api.On("stock", mocktest.Fault(http.StatusServiceUnavailable, "busy"))
	rate := bridge.Rate{Requests: 2, Per: time.Hour}
	b, err := bridge.New(compile(t, depotDocument), bridge.Options{BaseURL: api.URL(), HTTPClient: api.Client(), Rate: rate})
	if err != nil {
		t.Fatal(err)
	}
	result := b.Call(t.Context(), "stock", nil)
	if !strings.HasPrefix(result.Text, "HTTP 503") || len(api.Requests()) != 2 {
		t.Errorf("after %d requests, the result is %q", len(api.Requests()), result.Text)
	}
}
