//go:build external

// Package inspector_test has a client that we did not write list and call tools.
package inspector_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func TestInspector(t *testing.T) {
	for _, c := range []struct{ args, path, want string }{
		{"--method tools/list", "tools.#", "40"},
		{"-e LOGOS_API=officium --method tools/list", `tools.#(name=="okrs").annotations.readOnlyHint`, "true"},
		{"--method tools/call --tool-name status", "content.0.text.@fromstr.health.overall_status", "healthy"},
		{"--method tools/call --tool-name nudge_act --tool-arg source_id=drift:items", "content.0.text.@fromstr.status", "ok"},
		{"--method tools/call --tool-name query --tool-arg question=why", "content.1.text", "agent_type: system_ops\njob_id: iq-0a1b2c3d"},
		{"-e LOGOS_STRUCTURED=true --method tools/call --tool-name working_mode_set --tool-arg mode=rnd", "structuredContent.@keys", `["mode","switched_at"]`},
		{"--method resources/read --uri logos://manual", "contents.0.mimeType", "text/markdown"},
	} {
		t.Run(c.args, func(t *testing.T) {
			t.Parallel()
			args := append([]string{"--cli", harness.Binary(t), "-e", "LOGOS_MOCK=true"}, strings.Fields(c.args)...)
			command := exec.Command(harness.Cache("npm", "node_modules", ".bin", "mcp-inspector"), args...)
			command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
			output, err := command.Output()
			if got := gjson.GetBytes(output, c.path).String(); err != nil || got != c.want {
				t.Errorf("%s is %q, want %q (%v):\n%.500s", c.path, got, c.want, err, output)
			}
		})
	}
}
