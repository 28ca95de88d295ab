//go:build external

// Package release_test tries both ways in as a new user would, outside the checkout.
package release_test

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// Both start from what is committed.
var ways = map[string]string{
	"archive": `
		git clone --quiet "$CLONE" clone
		VERSION=v9.9.9 PLATFORMS=` + runtime.GOOS + "/" + runtime.GOARCH + ` clone/.ci/dist
		(cd clone/dist && shasum --check SHA256SUMS)
		mkdir bin && tar --extract --strip-components 1 --directory bin --file clone/dist/*.tar.gz && rm -rf clone
		grep --quiet modelcontextprotocol/go-sdk bin/THIRD_PARTY_LICENSES
		bin/logos-mcp --version | grep v9.9.9`,
	"go install": `
		git config --global url."file://$CLONE".insteadOf https://github.com/logosmcp/logos-mcp
		GOPRIVATE=github.com/logosmcp go install github.com/logosmcp/logos-mcp/cmd/...@"$(git -C "$CLONE" rev-parse HEAD)"
		bin/logos-mcp --version | grep v0.0.0-`,
}

func TestWaysIn(t *testing.T) {
	if testing.Short() {
		t.Skip("each way compiles everything anew")
	}
	for name, script := range ways {
		t.Run(name, func(t *testing.T) {
			command := exec.Command("bash", "-e", "-c", script+"\nbin/logos-mcp-gen --help >/dev/null\nbin/logos-mcp call status --mock")
			command.Dir = t.TempDir()
			command.Env = append(harness.GoEnv(t, command.Dir), "CLONE="+harness.Root())
			if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), `"overall_status":"healthy"`) {
				t.Errorf("%v:\n%s", err, output)
			}
		})
	}
}
