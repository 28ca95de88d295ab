package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func TestSetupWritesWhatTheInstanceWants(t *testing.T) {
	for name, c := range map[string]struct {
		status              int
		challenge, metadata string
		wantsToken          bool
		note                string
	}{
		"a token":                 {status: 401, challenge: `Bearer realm="mcp"`, wantsToken: true, note: "wants a token"},
		"OAuth, by its challenge": {status: 401, challenge: `Bearer resource_metadata="http://127.0.0.1/m"`, note: "wants an OAuth login"},
		"OAuth, by its metadata":  {status: 401, metadata: `{"authorization_servers":["http://127.0.0.1"]}`, note: "wants an OAuth login"},
		"nothing":                 {status: 200},
		"only a session":          {status: 400},
		"it does not say":         {status: 502, wantsToken: true, note: "did not say what it wants (HTTP 502)"},
	} {
		t.Run(name, func(t *testing.T) {
			instance := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Authorization") != "" {
					t.Error("setup sent a credential")
				}
				if c.metadata != "" && r.URL.Path == "/.well-known/oauth-protected-resource" {
					_, _ = io.WriteString(w, c.metadata)
					return
				}
				w.Header().Set("WWW-Authenticate", c.challenge)
				w.WriteHeader(c.status)
			}))
			defer instance.Close()
			for _, client := range []string{"claude", "codex", "gemini", "cursor", "vscode"} {
				command := harness.Command(t, "setup", client, "--url", instance.URL+"/mcp", "--dry-run")
				command.Dir = t.TempDir()
				command.Env = append(command.Env, "LOGOS_HTTP_TOKEN=a-callers-token")
				var notes strings.Builder
				command.Stderr = &notes
				written, err := command.Output()
				hasToken := strings.Contains(string(written), "LOGOS_HTTP_TOKEN")
				if err != nil || hasToken != c.wantsToken || !strings.Contains(notes.String(), c.note) {
					t.Errorf("%s: %v\n%s%s", client, err, written, &notes)
				}
			}
		})
	}
}
