package signin

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
)

// In a scheme, ISSUER stands for the authorization server's URL.
const (
	codeScheme   = "{type: oauth2, flows: {authorizationCode: {authorizationUrl: 'ISSUER/authorize', tokenUrl: 'ISSUER/token'}}}"
	deviceScheme = "{type: oauth2, flows: {deviceAuthorization: {deviceAuthorizationUrl: 'ISSUER/device', tokenUrl: 'ISSUER/token'}}}"
	openIDScheme = "{type: openIdConnect, openIdConnectUrl: 'ISSUER/.well-known/openid-configuration'}"
)

const document = `openapi: 3.2.0
paths:
  /me:
    get: {operationId: read}
    post: {operationId: write}
  /export:
    get: {operationId: export}
security: [{main: []}]
components: {securitySchemes: {main: %s}}
`

// A user has a home folder, and an API that echoes tokens. It accepts none for export.
type user struct {
	t      *testing.T
	issuer *issuer.Issuer
	home   string
	// variables and flags go with each command.
	variables, flags []string
}

func newUser(t *testing.T, scheme string, options issuer.Options) *user {
	t.Parallel()
	u := &user{t: t, issuer: issuer.Start(t, options), home: t.TempDir()}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		if !u.issuer.Accepts(r.Header.Get("Authorization")) || r.URL.Path != "/me" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "you sent ", r.Header.Get("Authorization"))
	}))
	t.Cleanup(api.Close)
	spec := u.write("api.yaml", strings.ReplaceAll(fmt.Sprintf(document, scheme), "ISSUER", u.issuer.URL))
	// With no PATH, no browser can be found.
	u.variables = []string{"PATH=", "HOME=" + u.home, "AppData=" + u.home}
	u.flags = []string{"--spec", spec, "--base-url", api.URL, "--oauth-client-id", "cli", "--token-store", u.store()}
	if options.ClientSecret != "" {
		u.setVariable("--oauth-client-secret-env", "SECRET", options.ClientSecret)
	}
	return u
}

func (u *user) setVariable(flag, name, value string) {
	u.variables = append(u.variables, name+"="+value)
	u.flags = append(u.flags, flag, name)
}

func (u *user) supplyRefreshToken(token string) {
	u.setVariable("--oauth-refresh-token-env", "REFRESH", token)
}

func (u *user) store() string { return filepath.Join(u.home, "tokens.json") }

func (u *user) write(name, text string) string {
	path := filepath.Join(u.home, name)
	check(u.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (u *user) command(args ...string) *exec.Cmd {
	return harness.Command(u.t, slices.Concat(u.variables, args, u.flags)...)
}

// run wants an exit status, and returns the output, which must hold no token.
func (u *user) run(status int, args ...string) string {
	u.t.Helper()
	command := u.command(args...)
	output, _ := command.CombinedOutput()
	return u.judge(string(output), command.ProcessState.ExitCode(), status)
}

func (u *user) judge(output string, got, want int) string {
	u.t.Helper()
	if got != want || strings.Contains(output, issuer.TokenPrefix) {
		u.t.Errorf("exit status %d, want %d and no token:\n%s", got, want, output)
	}
	return output
}

// login follows the printed URL as a browser would.
func (u *user) login(status int, args ...string) string {
	u.t.Helper()
	command := u.command(append([]string{"login", "--no-browser"}, args...)...)
	output, got := harness.Login(u.t, command, func(address string) { get(u.t, address) })
	return u.judge(output, got, status)
}

// serve returns a function that calls a tool of one running bridge.
func (u *user) serve() func(tool string) string {
	session := harness.Connect(u.t, &mcp.CommandTransport{Command: u.command("serve")}, nil)
	return func(tool string) string {
		result, err := session.CallTool(u.t.Context(), &mcp.CallToolParams{Name: tool})
		if err != nil {
			return err.Error()
		}
		return u.judge(harness.Texts(result)[0], 0, 0)
	}
}

const accepted = "you sent Bearer [masked]"

func get(t *testing.T, address string) int {
	t.Helper()
	response, err := http.Get(address)
	check(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func mentions(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}
