package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// childrenOf returns the folders in /proc of the processes that one has started.
func childrenOf(pid int) []string {
	var children []string
	lists, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, list := range lists {
		stat, _ := os.ReadFile(list)
		_, rest, _ := strings.Cut(string(stat), ") ")
		if fields := strings.Fields(rest); len(fields) > 1 && fields[1] == strconv.Itoa(pid) {
			children = append(children, filepath.Dir(list))
		}
	}
	return children
}

// isRunning is false for a zombie too, whose command line is empty.
func isRunning(process string) bool {
	commandLine, _ := os.ReadFile(process + "/cmdline")
	return strings.HasPrefix(string(commandLine), "logos-mcp-sandbox")
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

func TestASandboxHasNoEnvironmentAndEndsWithItsCall(t *testing.T) {
	for _, ending := range []string{"cancel", "kill"} {
		command := harness.Command(t, "LOGOS_API_KEY=a-secret-key", "--mock", "--scripts", "on")
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: "call_read", Arguments: map[string]string{"script": "for (;;) {}"}})
		}()
		var sandbox string
		eventually(t, "the sandbox started", func() bool {
			sandbox = strings.Join(childrenOf(command.Process.Pid), "")
			return isRunning(sandbox)
		})
		if environment, err := os.ReadFile(sandbox + "/environ"); err != nil || len(environment) > 0 {
			t.Errorf("the sandbox's environment is %q, %v", environment, err)
		}
		if ending == "kill" {
			_ = command.Process.Kill()
		} else {
			cancel()
		}
		eventually(t, "the sandbox ended after a "+ending, func() bool { return !isRunning(sandbox) })
		cancel()
		_ = session.Close()
	}
}
