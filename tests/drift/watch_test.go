package drift_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func document(server, tool string) string {
	return fmt.Sprintf("openapi: 3.0.3\nservers: [{url: '%s'}]\npaths: {/%s: {get: {operationId: %[2]s, responses: {'200': {content: {application/json: {example: %[2]s}}}}}}}\n", server, tool)
}

// A watcher is a client of logos-mcp --watch.
type watcher struct {
	*testing.T
	session *mcp.ClientSession
	changes chan struct{}
	log     chan string
}

func watch(t *testing.T, revision string, args ...string) watcher {
	t.Helper()
	w := watcher{T: t, changes: make(chan struct{}, 99), log: make(chan string, 99)}
	command := harness.Command(t, append(args, "--watch")...)
	stderr, err := command.StderrPipe()
	w.check(err)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { w.changes <- struct{}{} },
	})
	w.session, err = client.Connect(t.Context(), &mcp.CommandTransport{Command: command}, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	w.check(err)
	t.Cleanup(func() { _ = w.session.Close() })
	go func() {
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			w.log <- lines.Text()
		}
	}()
	return w
}

func (w watcher) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(20 * time.Second):
		t.Fatal("nothing came")
	}
	return value
}

// gets waits for a notification, after which the tool must be listed.
func (w watcher) gets(tool string) {
	w.Helper()
	receive(w.T, w.changes)
	w.lists(tool)
}

func (w watcher) lists(tool string) {
	w.Helper()
	result, err := w.session.ListTools(w.Context(), nil)
	w.check(err)
	if len(result.Tools) != 1 || result.Tools[0].Name != tool {
		w.Fatalf("the tools are not just %s: %+v", tool, result.Tools[0])
	}
}

// refuses waits for a refused reload, before which no notification may come.
func (w watcher) refuses(why string) {
	w.Helper()
	for line := ""; !strings.Contains(line, "last good tools") || !strings.Contains(line, why); {
		line = receive(w.T, w.log)
	}
	if len(w.changes) > 0 {
		w.Fatal("a notification came")
	}
}

func (w watcher) call(tool string) string {
	result, err := w.session.CallTool(w.Context(), &mcp.CallToolParams{Name: tool})
	if err != nil {
		return err.Error()
	}
	return strings.Join(harness.Texts(result), "\n")
}

func TestEachWayOfSaving(t *testing.T) {
	for _, revision := range []string{"2024-11-05", "2026-07-28"} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			spec := write(t, filepath.Join(t.TempDir(), "api.yaml"), document("/v1", "first"))
			w := watch(t, revision, "--spec", spec, "--mock")
			w.lists("first")

			write(t, spec, document("/v1", "overwritten"))
			w.gets("overwritten")

			w.check(os.Rename(write(t, spec+"~", document("/v1", "renamed")), spec))
			w.gets("renamed")

			for _, tool := range []string{"linked", "swapped"} {
				w.check(os.Symlink(write(t, filepath.Join(t.TempDir(), "target.yaml"), document("/v2", tool)), spec+"~"))
				w.check(os.Rename(spec+"~", spec))
				w.gets(tool)
			}
			if got := w.call("swapped"); got != `"swapped"` {
				t.Errorf("the mock did not follow: %s", got)
			}
		})
	}
}

func TestBrokenSaves(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	const root = "openapi: 3.0.3\npaths: {/a: {$ref: a.yaml}, /b: {get: {x-mcp: {hide: true}}}}\n"
	spec, part := write(t, filepath.Join(folder, "api.yaml"), root), write(t, filepath.Join(folder, "a.yaml"), "get: {operationId: first}")
	w := watch(t, "", "--spec", spec)
	write(t, spec, "# Only a comment is new.\n"+root)
	time.Sleep(time.Second) // a reload that changes nothing shows nothing to wait for
	write(t, part, "get: {")
	w.refuses("a.yaml")
	write(t, spec, "openapi: 3.0.3\n")
	w.refuses("no operations")
	w.check(os.Remove(spec))
	w.refuses("no such file")
	w.lists("first")
	write(t, part, "get: {operationId: second}")
	write(t, spec, root)
	w.gets("second")
}

func TestOverlayOnABuiltIn(t *testing.T) {
	t.Parallel()
	const text = "overlay: 1.0.0\nactions: [{target: \"$.paths['/manual'].get\", update: {x-mcp: {name: %s}}}]"
	overlay := write(t, filepath.Join(t.TempDir(), "overlay.yaml"), fmt.Sprintf(text, "first"))
	w := watch(t, "", "--overlay", overlay, "--include", "/manual", "--mock")
	write(t, overlay, fmt.Sprintf(text, "second"))
	w.gets("second")
}

func TestURLIsAskedConditionally(t *testing.T) {
	t.Parallel()
	var tool atomic.Value
	tool.Store("first")
	unchanged := make(chan struct{}, 99)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := tool.Load().(string)
		if w.Header().Set("ETag", `"`+name+`"`); r.Header.Get("If-None-Match") == `"`+name+`"` {
			w.WriteHeader(http.StatusNotModified)
			unchanged <- struct{}{}
			return
		}
		_, _ = io.WriteString(w, document("/", name))
	}))
	t.Cleanup(server.Close)
	w := watch(t, "", "--spec", server.URL+"/api.yaml")
	receive(t, unchanged)
	tool.Store("second")
	w.gets("second")
}

func TestCallInFlightFinishes(t *testing.T) {
	t.Parallel()
	arrived, release, answer := make(chan struct{}), make(chan struct{}), make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		close(arrived)
		select {
		case <-release:
		case <-r.Context().Done():
		}
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	t.Cleanup(server.Close)
	spec := write(t, filepath.Join(t.TempDir(), "api.yaml"), document(server.URL, "first"))
	w := watch(t, "", "--spec", spec)
	go func() { answer <- w.call("first") }()
	receive(t, arrived)
	write(t, spec, document(server.URL, "second"))
	w.gets("second")
	close(release)
	if got := receive(t, answer); got != "/first" {
		t.Errorf("got %s", got)
	}
}

func TestCredentialStaysAtItsOrigin(t *testing.T) {
	t.Parallel()
	home := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "home") }))
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other origin was called") }))
	t.Cleanup(home.Close)
	t.Cleanup(other.Close)
	spec := write(t, filepath.Join(t.TempDir(), "api.yaml"), document(home.URL, "first"))
	w := watch(t, "", "KEY=some-secret", "--spec", spec, "--key-env", "KEY")
	write(t, spec, document(other.URL, "first"))
	w.refuses("does not move credentials")
	if got := w.call("first"); got != "home" {
		t.Errorf("got %s", got)
	}
}

func TestAMountReloadsAlone(t *testing.T) {
	folder := t.TempDir()
	mount := func(name string) string {
		write(t, filepath.Join(folder, name+".yaml"), document("/v1", "first"))
		return "--mount=" + name + "=" + write(t, filepath.Join(folder, name+".env"), "LOGOS_SPEC="+name+".yaml")
	}
	w := watch(t, "2025-11-25", "--mock", mount("a"), mount("b"))

	write(t, filepath.Join(folder, "b.yaml"), document("/v2", "second"))
	receive(t, w.changes)

	for tool, want := range map[string]string{"a_first": `"first"`, "b_second": `"second"`, "b_first": "there is no tool"} {
		if got := w.call(tool); !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %s", tool, got, want)
		}
	}
}
