//go:build real && linux

package real

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// expectOutput runs the binary, and returns what it has printed.
func expectOutput(t *testing.T, args []string, phrases ...string) string {
	t.Helper()
	output, _ := harness.Command(t, args...).CombinedOutput()
	for _, phrase := range phrases {
		if !strings.Contains(string(output), phrase) {
			t.Errorf("no %q in:\n%s", phrase, output)
		}
	}
	return string(output)
}

func TestSignInWithAPlainToken(t *testing.T) {
	const proved = "worked with it, and is refused without it"
	expectOutput(t, append(gitea.BridgeArgs(), "call", "user_get_current", "--dry-run"), "/api/v1/user\n", "Authorization: token [masked]")
	expectOutput(t, append(gitea.BridgeArgs(), "doctor"), proved)
	expectOutput(t, append(kubernetes.BridgeArgs(servers.V2), "doctor"), proved)

	wrong := append([]string{"GITEA_TOKEN=wrong-token"}, gitea.BridgeArgs()[1:]...)
	expectOutput(t, append(wrong, "call", "user_get_current"), "HTTP 401", "sent as AuthorizationHeaderToken", "BasicAuth")
}

// Kubernetes takes a token without its prefix for no credential at all.
func TestSignInAsAnonymousIsFoundByDoctor(t *testing.T) {
	document := filepath.Join(t.TempDir(), "kubernetes.json")
	err := os.WriteFile(document, kubernetes.Download(t, string(servers.V2)), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	args := []string{
		"TOKEN=" + kubernetes.Token, "doctor", "--key-env", "TOKEN", "--key-prefix", "none", "--timeout", "1m",
		"--spec", document, "--base-url", kubernetes.BaseURL, "--ca-cert", kubernetes.CertificateFile,
	}
	expectOutput(t, args, "broken   credential", "system:anonymous", "--key-prefix")
}

func TestSignInToAPinnedServerWithAKeyCommand(t *testing.T) {
	args := []string{
		"TOKEN=" + kubernetes.Token, "--key-command", "printenv TOKEN",
		"--spec", kubernetes.BaseURL + string(servers.V3Core), "--base-url", kubernetes.BaseURL,
	}
	refusal := expectOutput(t, append(args, "tools"), "certificate", "--tls-pin")
	pin := regexp.MustCompile(`[0-9a-f]{64}`).FindString(refusal)
	namespaces := session.Open(t, append(args, "--tls-pin", pin)...).Read("list_core_v1_namespace", session.Arguments{"_fields": "items.metadata.name"})
	expectMention(t, namespaces, "kube-system")
}

func TestSignInByLoginToGitea(t *testing.T) {
	store := filepath.Join(t.TempDir(), "tokens.json")
	args := []string{
		"--spec", gitea.DocumentURL(), "--base-url", gitea.BaseURL,
		"--oauth-issuer", gitea.Site.BaseURL, "--oauth-client-id", gitea.NewApplication(t), "--token-store", store,
	}
	login := func(agrees bool) (string, int) {
		command := harness.Command(t, slices.Concat(args, []string{"login", "--no-browser"})...)
		return harness.Login(t, command, func(address string) { gitea.Consent(t, address, agrees) })
	}
	refreshToken := func() string {
		stored, _ := os.ReadFile(store)
		return gjson.GetBytes(stored, "tokens.0.refresh_token").Str
	}
	bridge := session.Open(t, args...)
	expectError(t, bridge.TryRead("user_get_current", nil), "nothing was sent", "logos-mcp login")

	output, status := login(false)
	expectEqual(t, "a denied login: "+output, status, 1)
	output, status = login(true)
	expectEqual(t, "a login: "+output, status, 0)
	first := refreshToken()
	expectMention(t, bridge.Read("user_get_current", nil), `"login":"`+servers.GiteaUser+`"`)
	expectEqual(t, "the refresh token has rotated", refreshToken() != first, true)

	var all sync.WaitGroup
	for range 12 {
		all.Go(func() {
			expectOutput(t, slices.Concat(args, []string{"call", "user_get_current"}), `"login":"`+servers.GiteaUser+`"`)
		})
	}
	all.Wait()

	expectOutput(t, slices.Concat(args, []string{"logout"}), "Logged out")
	expectError(t, bridge.TryRead("user_get_current", nil), "logos-mcp login")
}
