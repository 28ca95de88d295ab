// Package harness builds and starts the real binary for end-to-end tests.
package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Root returns the repository's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Cache returns a path inside the folder that tests/install.sh fills.
func Cache(path ...string) string {
	folder := os.Getenv("LOGOS_TEST_CACHE")
	if folder == "" {
		folder, _ = os.UserCacheDir()
		folder = filepath.Join(folder, "logos-mcp")
	}
	return filepath.Join(append([]string{folder}, path...)...)
}

// Build compiles logos-mcp as make does, once, and returns its path.
// Each package has its own copy, since packages are tested at once.
var Build = sync.OnceValues(func() (string, error) {
	path := filepath.Join(Root(), "bin", "test", filepath.Base(os.Args[0]), "logos-mcp")
	command := exec.Command("go", "build", "-trimpath", "-o", path, "./cmd/logos-mcp")
	command.Dir, command.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// Binary is Build for a test.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := Build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Command returns the binary's command with a scratch HOME and no variables
// but PATH. Leading arguments of the form NAME=value become variables.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	for len(args) > 0 && strings.Contains(args[0], "=") && !strings.HasPrefix(args[0], "-") {
		env, args = append(env, args[0]), args[1:]
	}
	command := exec.Command(Binary(t), args...)
	command.Env, command.Dir = env, t.TempDir()
	return command
}

// GoEnv returns an environment in which the go command works as it does here,
// but with a scratch HOME that programs are installed into.
func GoEnv(t testing.TB, home string) []string {
	t.Helper()
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOFLAGS", "GOTOOLCHAIN"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc([]string{"LOGOS_", "COCKPIT_", "XDG_", "CODEX_", "CLAUDE_", "GEMINI_", "GIT_CONFIG"}, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
	for i, value := range strings.Split(string(values), "\n")[:len(names)] {
		env = append(env, names[i]+"="+value)
	}
	return append(env, "HOME="+home, "GOBIN="+filepath.Join(home, "bin"))
}

// Connect opens a session that ends with the test.
func Connect(t testing.TB, transport mcp.Transport, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// Session connects a client to a server in memory. Progress messages go to the
// channel, which may be nil.
func Session(t testing.TB, server *mcp.Server, progress chan<- string) *mcp.ClientSession {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	return Connect(t, near, &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
		select {
		case progress <- r.Params.Message:
		default:
		}
	}})
}

// Texts returns a result's text blocks.
func Texts(result *mcp.CallToolResult) []string {
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return texts
}
