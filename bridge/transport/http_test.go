package transport

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var revisions = []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}

// A service is a fixture served on loopback, with a client of its own.
type service struct {
	*fixture
	t         *testing.T
	addr, url string
	transport *http.Transport
	token     string
	stop      context.CancelFunc
	stopped   <-chan error
}

var ample = patience{header: time.Minute, body: time.Minute, write: time.Minute, quiet: 10 * time.Millisecond}

func start(t *testing.T, o HTTPOptions) *service { return startWith(t, o, "", "", ample) }

func startWith(t *testing.T, o HTTPOptions, certFile, keyFile string, p patience) *service {
	s := &service{fixture: newFixture(), t: t, token: o.Token, transport: &http.Transport{ForceAttemptHTTP2: true}}
	h, err := Handler(t.Context(), s.Server, o)
	check(t, err)
	l, err := Listen("0", o)
	check(t, err)
	s.addr, s.url = l.Addr().String(), "http://"+l.Addr().String()
	var ctx context.Context
	ctx, s.stop = context.WithCancel(t.Context())
	s.stopped = background(func() error { return serve(ctx, l, h, certFile, keyFile, p) })
	t.Cleanup(s.transport.CloseIdleConnections)
	return s
}

func (s *service) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.token != "" {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+s.token)
	}
	return s.transport.RoundTrip(r)
}

func (s *service) session(revision string, o *mcp.ClientOptions) *mcp.ClientSession {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, o).Connect(s.t.Context(),
		&mcp.StreamableClientTransport{Endpoint: s.url + "/mcp", HTTPClient: &http.Client{Transport: s}},
		&mcp.ClientSessionOptions{ProtocolVersion: revision})
	check(s.t, err)
	s.t.Cleanup(func() { _ = session.Close() })
	return session
}

// request makes a raw request. Headers are pairs of name and value.
func (s *service) request(method, path, body string, headers ...string) *http.Request {
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	check(s.t, err)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	return r
}

// do returns the status, headers and body of the response as text, or the error's.
func (s *service) do(r *http.Request) string {
	response, err := s.RoundTrip(r)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	var text strings.Builder
	text.WriteString(response.Proto + " " + response.Status + "\n")
	if response.Close {
		text.WriteString("Connection: close\n")
	}
	_ = response.Header.Write(&text)
	if _, err := io.Copy(&text, response.Body); err != nil {
		return err.Error()
	}
	return text.String()
}

func (s *service) call(tool string, headers ...string) string {
	return s.do(s.request("POST", "/mcp", callLine("1", tool), headers...))
}

func TestHTTPRevisions(t *testing.T) {
	for _, revision := range revisions {
		t.Run(revision, func(t *testing.T) {
			s := start(t, HTTPOptions{Token: "secret"})
			progress := make(chan string, 1)
			session := s.session(revision, &mcp.ClientOptions{
				ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
					progress <- r.Params.Message
				},
			})
			contains(t, session.InitializeResult().ProtocolVersion, revision)
			if got := callText(t.Context(), session, &mcp.CallToolParams{Name: "who"}); got != "token|" {
				t.Errorf("caller and Authorization are %q", got)
			}

			ctx, disconnect := context.WithCancel(t.Context())
			go callText(ctx, session, &mcp.CallToolParams{Name: "wait", Meta: mcp.Meta{"progressToken": "p"}})
			contains(t, await(t, progress), "begun")
			disconnect()
			await(t, s.cancelled)
		})
	}
}

func TestHTTPDisconnectBeforeAnyReplyCancels(t *testing.T) {
	s := start(t, HTTPOptions{NoAuth: true})
	ctx, disconnect := context.WithCancel(t.Context())
	go s.do(s.request("POST", "/mcp", callLine("1", "wait")).WithContext(ctx))
	await(t, s.started)
	disconnect()
	await(t, s.cancelled)
}

func TestHandlerRefusesBadOptions(t *testing.T) {
	for want, o := range map[string]HTTPOptions{
		"needs a token":      {Token: " \n"},
		"cannot be combined": {Token: "t", NoAuth: true},
		"audience":           {Issuer: "http://127.0.0.1"},
		"together":           {Token: "t", Audience: "a"},
		"https":              {Issuer: "issuer", Audience: "a"},
		"white space":        {Token: "a b"},
		"allowed host":       {Token: "t", AllowHosts: []string{"https://mcp.example"}},
		"allowed origin":     {Token: "t", AllowOrigins: []string{"app.example"}},
		"public URL":         {Token: "t", PublicURL: "mcp.example"},
		"negative":           {Token: "t", MaxConcurrent: -1},
	} {
		if _, err := Handler(t.Context(), newFixture().Server, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

func TestHostAndOrigin(t *testing.T) {
	s := start(t, HTTPOptions{
		Token:        "secret",
		PublicURL:    "https://public.example/mcp",
		AllowHosts:   []string{"Proxy.example:8443"},
		AllowOrigins: []string{"https://App.example:443/"},
		Hints:        catalog.Hints{catalog.SetAllowHosts: "--allow-host", catalog.SetAllowOrigins: "--allow-origin"},
	})
	for _, c := range []struct{ host, origin, want string }{
		{"localhost:1", "", "200 OK"},
		{"[::1]:1", "", "200 OK"},
		{"192.0.2.1", "", "200 OK"},
		{"proxy.example", "", "200 OK"},
		{"public.example", "", "200 OK"},
		{"other.example", "", "--allow-host"},
		{"other.example", "http://other.example", "--allow-host"},
		{"localhost.other.example", "", "--allow-host"},
		{"localhost:1", "http://localhost:1", "200 OK"},
		{"localhost:1", "https://public.example", "200 OK"},
		{"localhost:1", "https://app.example", "Access-Control-Allow-Origin: https://app.example"},
		{"localhost:1", "http://app.example", "--allow-origin"},
		{"localhost:1", "http://localhost:2", "--allow-origin"},
		{"localhost:1", "null", "--allow-origin"},
	} {
		got := s.call("who", "Host", c.host, "Origin", c.origin)
		if contains(t, got, c.want); strings.HasPrefix(c.want, "--") {
			contains(t, got, "403 Forbidden")
		}
	}
	s.token = ""
	contains(t, s.do(s.request("OPTIONS", "/mcp", "", "Origin", "https://app.example", "Access-Control-Request-Headers", "authorization")),
		"204", "Access-Control-Allow-Headers: authorization")
	if got := s.do(s.request("GET", "/health", "", "Host", "probe.example")); !strings.HasSuffix(got, "\nok\n") {
		t.Errorf("health: %s", got)
	}
}

func TestHTTPSizeLimit(t *testing.T) {
	s := start(t, HTTPOptions{NoAuth: true})
	contains(t, s.do(s.request("POST", "/mcp", ping("1")+strings.Repeat(" ", 5<<20))), "200 OK")

	body := ping("1") + strings.Repeat(" ", maxMessage)
	s.transport.ExpectContinueTimeout = time.Minute
	contains(t, s.do(s.request("POST", "/mcp", body, "Expect", "100-continue")), "413", "16 MiB")
	chunked := s.request("POST", "/mcp", body)
	chunked.ContentLength = -1
	contains(t, s.do(chunked), "413")
}

func TestHTTPConcurrencyLimit(t *testing.T) {
	s := start(t, HTTPOptions{NoAuth: true, MaxConcurrent: 1})
	first := background(func() string { return s.call("wait") })
	await(t, s.started)
	contains(t, s.call("wait"), "503", "Retry-After: 1")
	contains(t, s.do(s.request("GET", "/health", "")), "200 OK")
	if len(s.started) > 0 {
		t.Error("the refused call ran")
	}
	close(s.release)
	contains(t, await(t, first), "released")
	contains(t, s.call("wait"), "released")
}

func TestHTTPServes200AtOnce(t *testing.T) {
	s := start(t, HTTPOptions{Token: "secret"})
	var calls []<-chan string
	for range 200 {
		calls = append(calls, background(func() string { return s.call("wait") }))
		await(t, s.started)
	}
	close(s.release)
	for _, c := range calls {
		contains(t, await(t, c), "released")
	}
}
