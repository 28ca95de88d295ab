//go:build unix

package service

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

const token = "LOGOS_HTTP_TOKEN=" + replica.Token

var revisions = []string{"2025-11-25", "2026-07-28"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serving returns the arguments that serve the test document from an API.
func serving(t *testing.T, api http.HandlerFunc) []string {
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	return []string{token, "--spec", harness.Root() + "/tests/service/testdata/openapi.yaml", "--base-url", server.URL}
}

func connect(t *testing.T, url, revision string, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).
		Connect(t.Context(), replica.Transport(url, &http.Transport{}), &mcp.ClientSessionOptions{ProtocolVersion: revision})
	check(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func call(t *testing.T, session *mcp.ClientSession, tool, id string) string {
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: map[string]string{"id": id}})
	if err != nil {
		return err.Error()
	}
	return strings.Join(harness.Texts(result), "\n")
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting for ", what)
		}
	}
}

func listens(address string) bool {
	conn, err := net.Dial("tcp", address)
	return err == nil && conn.Close() == nil
}

func addressOf(r *replica.Replica) string { return strings.Split(r.URL, "/")[2] }

func TestRefusalsToStart(t *testing.T) {
	taken := httptest.NewServer(http.NotFoundHandler())
	defer taken.Close()
	for line, want := range map[string]string{
		"serve --http 0":                                                         "with LOGOS_HTTP_TOKEN or --oidc-issuer",
		"LOGOS_HTTP_TOKEN= serve --http 0":                                       "with LOGOS_HTTP_TOKEN or --oidc-issuer",
		"serve --http 0.0.0.0:0 --no-auth":                                       "loopback addresses only",
		"TOKEN serve --http 0 --no-auth":                                         "cannot be combined",
		"TOKEN serve --http port":                                                "want a port",
		"TOKEN serve --http " + taken.Listener.Addr().String():                   "address already in use",
		"TOKEN serve --http 0 --forward-header Authorization":                    "never forwarded",
		"TOKEN serve --http 0 --tls-cert cert.pem":                               "go together",
		"TOKEN serve --http 0 --audit missing/audit":                             "the audit log",
		"TOKEN serve --http 0 --allow-origin *":                                  "not a scheme and a host",
		"serve --http 0 --oidc-issuer ISSUER":                                    "issuer and an audience",
		"serve --http 0 --oidc-issuer ISSUER --oidc-audience a":                  "discovering the OIDC issuer",
		"serve --http 0 --oidc-issuer ISSUER --oidc-audience a --confirm writes": "LOGOS_APPROVAL_KEY",
	} {
		command := harness.Command(t, strings.Fields(strings.NewReplacer("TOKEN s", token+" s", "ISSUER", taken.URL).Replace(line))...)
		var output strings.Builder
		command.Stderr = &output
		check(t, command.Start())
		timer := time.AfterFunc(20*time.Second, func() { _ = command.Process.Kill() })
		_ = command.Wait()
		timer.Stop()
		if got := output.String(); command.ProcessState.ExitCode() <= 0 || !strings.Contains(got, want) || strings.Contains(got, replica.Token) {
			t.Errorf("%s: %v with %q, want %q", line, command.ProcessState, got, want)
		}
	}
}

func TestSIGTERMLetsCallsFinish(t *testing.T) {
	arrived, release := make(chan bool), make(chan bool)
	server := replica.Start(t, serving(t, func(w http.ResponseWriter, r *http.Request) {
		arrived <- true
		select {
		case <-release:
			fmt.Fprint(w, "done")
		case <-r.Context().Done():
		}
	})...)
	results := make(chan string, len(revisions))
	for _, revision := range revisions {
		session := connect(t, server.URL, revision, nil)
		go func() { results <- call(t, session, "add", "1") }()
		<-arrived
	}
	check(t, server.Signal(syscall.SIGTERM))
	await(t, "the port to close", func() bool { return !listens(addressOf(server)) })
	close(release)
	for range revisions {
		if got := <-results; got != "done" {
			t.Errorf("got %q", got)
		}
	}
	if log, err := server.Wait(); err != nil {
		t.Errorf("%v: %s", err, log)
	}
}
