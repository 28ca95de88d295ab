//go:build clients && linux

package clients

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// bridgeArgs starts the API, and returns the arguments that serve it.
func bridgeArgs(t *testing.T, flags ...string) []string {
	api := httptest.NewServer(newAPI())
	t.Cleanup(api.Close)
	spec := filepath.Join(t.TempDir(), "api.json")
	writeFile(t, spec, fmt.Sprintf(document, wideParameters()))
	return append([]string{"--spec", spec, "--base-url", api.URL, "--scripts", "on"}, flags...)
}

func overStdio(t *testing.T, flags ...string) entry {
	return entry{Command: harness.Binary(t), Args: bridgeArgs(t, flags...)}
}

var servedURL = regexp.MustCompile(`http://[0-9.:]+/mcp`)

func overHTTP(t *testing.T) entry {
	command := harness.Command(t, bridgeArgs(t, "--http", "127.0.0.1:0", "--no-auth")...)
	log, err := command.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	err = command.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		url := servedURL.FindString(lines.Text())
		if url != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return entry{Type: "http", URL: url}
		}
	}
	t.Fatal("the bridge logged no URL")
	return entry{}
}

// converse runs a client until its model has done the tasks, and returns that model.
func converse(t *testing.T, client program, bridge entry, tasks []task) *model {
	t.Helper()
	scripted := &model{program: client, tasks: tasks}
	provider := httptest.NewServer(scripted)
	defer provider.Close()
	home := t.TempDir()
	start := client.configure(t, home, provider.URL, bridge)

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, harness.Cache("clients", "node_modules", ".bin", start.name), start.args...)
	command.Dir = t.TempDir()
	command.Env = append(start.env, "HOME="+home, "TMPDIR="+t.TempDir(), "PATH="+os.Getenv("PATH"))
	command.WaitDelay = 10 * time.Second
	output, err := command.CombinedOutput()
	if err != nil || len(scripted.pages) < len(tasks) {
		t.Fatalf("%s ended with %v after %d of %d tasks:\n%.3000s", start.name, err, len(scripted.pages), len(tasks), output)
	}
	return scripted
}
