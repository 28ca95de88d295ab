//go:build linux

package soak

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
)

// expiryEvery is how many requests there are to one that gets a 401.
const expiryEvery = 40

// A signIn makes the API expect a credential, and returns what gives it to the bridge.
type signIn func(*soak) (variables, flags []string)

func withKey(s *soak) (variables, flags []string) {
	s.api.accepts = func(key string) bool { return key == secret }
	return []string{"KEY=" + secret}, []string{"--key-env", "KEY"}
}

// withKeyCommand has a new key at each run, which also goes to the error output.
func withKeyCommand(s *soak) (variables, flags []string) {
	s.api.accepts = func(key string) bool { return strings.HasPrefix(key, issuer.TokenPrefix) }
	s.api.expiring = true
	return nil, []string{"--key-command", "sh -c 'key=" + issuer.TokenPrefix + "$$-key; echo $key; echo $key >&2'"}
}

// withMounts has a mount with a key and one with a key command, and accepts each
// key only from its own.
func withMounts(s *soak) (variables, flags []string) {
	s.api.accepts = func(key string) bool {
		return key == "fixed"+secret || strings.HasPrefix(key, "renewed"+issuer.TokenPrefix)
	}
	s.api.expiring = true
	folder := s.t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			s.t.Fatal(err)
		}
	}
	mount := func(name, credential string) {
		write(name, fmt.Sprintf("LOGOS_SPEC=%s\nLOGOS_BASE_URL=%s\nLOGOS_HEADER=X-Mount=%s\n%s\n", document(), s.upstream.URL, name, credential))
		flags = append(flags, "--mount", name+"="+filepath.Join(folder, name))
		s.mounts = append(s.mounts, name+"_")
	}
	write("key.sh", "echo "+issuer.TokenPrefix+"$$-key")
	mount("fixed", "LOGOS_KEY_ENV=KEY")
	mount("renewed", `LOGOS_KEY_COMMAND="sh key.sh"`)
	return []string{"KEY=" + secret}, flags
}

func withLogin(s *soak) (variables, flags []string) {
	s.issuer = issuer.Start(s.t, issuer.Options{})
	s.api.accepts = func(key string) bool { return s.issuer.Accepts("Bearer " + key) }
	s.api.expiring = true
	flags = []string{"--oauth-client-id", "soak", "--oauth-issuer", s.issuer.URL, "--token-store", filepath.Join(s.t.TempDir(), "tokens.json")}

	login := harness.Command(s.t, append([]string{"login", "--no-browser", "--base-url", s.upstream.URL}, flags...)...)
	output, status := harness.Login(s.t, login, func(address string) {
		_, err := http.Get(address)
		if err != nil {
			s.t.Fatal(err)
		}
	})
	s.findSecrets("the login's output", output)
	if status != 0 {
		s.t.Fatal(output)
	}
	s.t.Cleanup(func() {
		s.t.Logf("token requests: %d", len(s.issuer.Requests("/token")))
		if s.issuer.InvalidGrants() > 0 {
			s.t.Error("a refresh token was spent twice")
		}
	})
	return nil, flags
}
