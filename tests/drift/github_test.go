//go:build external

package drift_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func github(name string) string {
	return harness.Cache("npm", "node_modules", "@octokit", "openapi", "generated", name+".json")
}

// The schemas that use these then differ in their bytes, and are compared in full.
func TestRenamedComponentsAreNoChange(t *testing.T) {
	data, err := os.ReadFile(github("api.github.com"))
	if err != nil {
		t.Fatal(err)
	}
	renamed := strings.NewReplacer(`/simple-user"`, `/person"`, `"simple-user":`, `"person":`, `/nullable-simple-user"`, `/maybe"`, `"nullable-simple-user":`, `"maybe":`).Replace(string(data))
	output, err := harness.Command(t, "diff", github("api.github.com"), write(t, filepath.Join(t.TempDir(), "renamed.json"), renamed)).Output()
	if err != nil || !strings.HasPrefix(string(output), "No changes") {
		t.Errorf("%v: %.2000s", err, output)
	}
}

func BenchmarkDiff(b *testing.B) {
	for _, older := range []string{"api.github.com", "ghec"} {
		b.Run(older, func(b *testing.B) {
			binary := harness.Binary(b)
			var cpu time.Duration
			for b.Loop() {
				command := exec.Command(binary, "diff", github(older), github("api.github.com"))
				if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
					b.Fatal(err)
				}
				cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			}
			b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}
