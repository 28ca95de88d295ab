// Package replica runs the real binary as an HTTP service, for tests.
package replica

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// A Replica is a running "logos-mcp serve --http", killed when its test ends.
type Replica struct {
	*os.Process
	// URL ends in /mcp.
	URL string
	// Wait waits for the exit, and returns all that was written to stderr.
	Wait func() (string, error)
}

// Start takes harness.Command's arguments, and adds a free port on loopback.
func Start(t testing.TB, args ...string) *Replica {
	t.Helper()
	command := harness.Command(t, append(args, "serve", "--http", "0")...)
	stderr, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	r, lines := &Replica{Process: command.Process}, bufio.NewReader(stderr)
	for r.URL == "" && err == nil {
		var line string
		line, err = lines.ReadString('\n')
		log.WriteString(line)
		_, r.URL, _ = strings.Cut(strings.TrimSpace(line), "msg=serving url=")
	}
	r.Wait = sync.OnceValues(func() (string, error) {
		_, _ = lines.WriteTo(&log)
		return log.String(), command.Wait()
	})
	go r.Wait() //nolint:errcheck // keeps the pipe from filling; callers get the same result
	t.Cleanup(func() { _ = r.Kill(); _, _ = r.Wait() })
	if r.URL == "" {
		t.Fatalf("the server did not start: %s", &log)
	}
	return r
}

// Megabytes returns a field of a Linux process's status, such as VmRSS.
func Megabytes(t testing.TB, pid int, field string) float64 {
	t.Helper()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), field+":")
	number, _, _ := strings.Cut(rest, "kB")
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		t.Errorf("no %s for process %d", field, pid)
	}
	return kilobytes * 1024 / 1e6
}

// Token opens the replicas that are started with it as LOGOS_HTTP_TOKEN.
const Token = "bridge-token-5c1d9e"

type bearer struct{ http.RoundTripper }

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+Token)
	return b.RoundTripper.RoundTrip(r)
}

// Transport reaches a URL with Token, over the given connections.
func Transport(url string, connections *http.Transport) mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer{connections}}, MaxRetries: -1, DisableStandaloneSSE: true}
}
