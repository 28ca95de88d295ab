//go:build real && linux

package real

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// All tests share the servers, and each has its own repository or namespace.
var (
	gitea      *servers.Gitea
	kubernetes *servers.Kubernetes
)

func TestMain(m *testing.M) {
	running, err := servers.Start()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	gitea = running.Gitea
	kubernetes = running.Kubernetes

	status := m.Run()
	err = running.Stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(status)
}

func openGitea(t *testing.T, flags ...string) *session.Session {
	t.Helper()
	return session.Open(t, append(gitea.BridgeArgs(), flags...)...)
}

func openKubernetes(t *testing.T, document servers.Document, flags ...string) *session.Session {
	t.Helper()
	return session.Open(t, append(kubernetes.BridgeArgs(document), flags...)...)
}

// inBothVersions runs a task through the version 2 document and through one of
// version 3, each time in a new namespace.
func inBothVersions(t *testing.T, v3 servers.Document, task func(*testing.T, *session.Session, *servers.Namespace)) {
	t.Run("v2", func(t *testing.T) { task(t, openKubernetes(t, servers.V2), kubernetes.NewNamespace(t)) })
	t.Run("v3", func(t *testing.T) { task(t, openKubernetes(t, v3), kubernetes.NewNamespace(t)) })
}

// inRepository adds the arguments that name a repository.
func inRepository(repository *servers.Repository, arguments session.Arguments) session.Arguments {
	arguments["owner"] = servers.GiteaUser
	arguments["repo"] = repository.Name
	return arguments
}

func expectEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func expectMention(t *testing.T, result session.Result, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(result.Text(), phrase) {
			t.Errorf("the result does not mention %q: %s", phrase, result)
		}
	}
}

func expectError(t *testing.T, result session.Result, phrases ...string) {
	t.Helper()
	if !result.IsError {
		t.Errorf("the call should have failed: %s", result)
		return
	}
	expectMention(t, result, phrases...)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(100 * time.Millisecond)
	}
}
