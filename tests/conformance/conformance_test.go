//go:build external

package conformance

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

func api(w http.ResponseWriter, r *http.Request) {
	mediaType, body := "text/plain", "You asked for "+r.URL.Path
	switch r.URL.Path {
	case "/image":
		mediaType, body = "image/png", "\x89PNG\r\n\x1a\n"
	case "/audio":
		mediaType, body = "audio/wav", "RIFF\x04\x00\x00\x00WAVE"
	case "/bytes":
		mediaType, body = "application/zip", "PK\x05\x06\x00\xff"
	case "/events":
		mediaType, body = "text/event-stream", "data: one\n\ndata: two\n\ndata: three\n\n"
	case "/failure":
		http.Error(w, "as requested", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", mediaType)
	_, _ = io.WriteString(w, body)
}

// exemptions returns the scenarios and checks that do not apply.
func exemptions(t *testing.T) map[string]bool {
	names := map[string]bool{}
	for line := range strings.Lines(string(read(t, "testdata", "exempt.txt"))) {
		name := strings.TrimSpace(line)
		if name != "" && !strings.HasPrefix(name, "#") {
			names[name] = false
		}
	}
	return names
}

func read(t *testing.T, path ...string) []byte {
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

type check struct{ ID, Status, ErrorMessage string }

// run returns the checks of every server scenario, by scenario.
func run(t *testing.T, url, revision string) map[string][]check {
	folder := t.TempDir()
	suite := harness.Cache("conformance", "node_modules", "@modelcontextprotocol", "conformance", "dist", "index.js")
	output, err := exec.CommandContext(t.Context(), harness.Cache("node24", "bin", "node"), suite,
		"server", "--url", url, "--suite", "all", "--spec-version", revision, "--output-dir", folder).CombinedOutput()
	results, _ := os.ReadDir(folder)
	if len(results) == 0 { // it exits 1 for exempt scenarios too
		t.Fatalf("the suite did not run; make conformance installs it: %v\n%s", err, output)
	}
	scenarios := map[string][]check{}
	for _, result := range results {
		var checks []check
		if err := json.Unmarshal(read(t, folder, result.Name(), "checks.json"), &checks); err != nil {
			t.Fatal(err)
		}
		scenarios[regexp.MustCompile(`^server-|-\d{4}-\d\d-\d\dT.*`).ReplaceAllString(result.Name(), "")] = checks
	}
	return scenarios
}

func TestConformance(t *testing.T) {
	if testing.Short() {
		t.Skip("run make conformance")
	}
	upstream := httptest.NewServer(http.HandlerFunc(api))
	defer upstream.Close()
	data := filepath.Join(harness.Root(), "tests", "conformance", "testdata")
	server := replica.Start(t, "--spec", filepath.Join(data, "openapi.yaml"), "--overlay", filepath.Join(data, "overlay.yaml"),
		"--base-url", upstream.URL, "--confirm", "writes", "--no-auth")

	needed := exemptions(t)
	excuse := func(name string) bool {
		_, listed := needed[name]
		if listed {
			needed[name] = true
		}
		return listed
	}
	for _, revision := range []string{"2025-11-25", "2026-07-28"} {
		whole, partly, exempt := 0, 0, 0
		for name, checks := range run(t, server.URL, revision) {
			passes := slices.ContainsFunc(checks, func(c check) bool { return c.Status == "SUCCESS" })
			faults := slices.DeleteFunc(checks, func(c check) bool { return c.Status != "FAILURE" && c.Status != "WARNING" })
			switch {
			case passes && len(faults) == 0:
				whole++
			case excuse(name):
				exempt++
			case len(faults) == 0 || slices.ContainsFunc(faults, func(c check) bool { return !excuse(c.ID) }):
				t.Errorf("%s %s did not pass: %+v", revision, name, faults)
			case passes:
				partly++
			default:
				exempt++
			}
		}
		t.Logf("%s: %d scenarios pass, %d pass but for checks that do not apply, %d do not apply", revision, whole, partly, exempt)
	}
	for name, used := range needed {
		if !used {
			t.Errorf("testdata/exempt.txt lists %s, which passes or no longer exists", name)
		}
	}
}
