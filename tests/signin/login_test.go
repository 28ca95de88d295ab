package signin

import (
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
)

func TestARunningBridgeFollowsLoginAndLogout(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	call := u.serve()
	mentions(t, call("read"), "nothing was sent", "`logos-mcp login --spec ", "--oauth-client-id cli")
	mentions(t, u.login(0), "Logged in")
	equal(t, "after the login", call("read"), accepted)
	equal(t, "token requests", len(u.issuer.Requests("/token")), 1)
	mentions(t, u.run(0, "logout"), "Logged out")
	mentions(t, call("read"), "nobody is logged in")
	equal(t, "tokens are left", strings.Contains(read(t, u.store()), issuer.TokenPrefix), false)
	mentions(t, u.run(0, "logout"), "no login")
}

func TestTheAdvisedCommandLogsIn(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	advised := strings.Fields(strings.Split(u.run(1, "call", "read"), "`")[1])
	command := harness.Command(t, append([]string{"PATH="}, advised[1:]...)...)
	_, status := harness.Login(t, command, func(address string) { get(t, address) })
	equal(t, "exit status", status, 0)
	u.run(0, "call", "read")
}

func TestALoginIsRenewedAfterA401(t *testing.T) {
	u := newUser(t, strings.Replace(codeScheme, "tokenUrl", "refreshUrl: 'ISSUER/refresh', tokenUrl", 1), issuer.Options{})
	u.login(0)
	u.issuer.RevokeAccess()
	mentions(t, u.run(0, "call", "read"), accepted)
	u.issuer.RevokeAccess()
	mentions(t, u.run(1, "call", "write"), "HTTP 401", "try again")
	u.run(0, "call", "write")
	equal(t, "refreshes", len(u.issuer.Requests("/refresh")), 2)

	u.issuer.RevokeAccess()
	u.issuer.RevokeRefresh()
	mentions(t, u.run(1, "call", "read"), "invalid_grant", "logos-mcp login")
	equal(t, "tries of the dead token", u.issuer.InvalidGrants(), 1)
}

func TestOneRoutes401DoesNotEndALogin(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{NoRefresh: true})
	mentions(t, u.login(0), "no refresh token")
	call := u.serve()
	mentions(t, call("export"), "HTTP 401", "logos-mcp login")
	equal(t, "another route", call("read"), accepted)
}

func TestAnotherStateIsIgnored(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	_, status := harness.Login(t, u.command("login", "--no-browser"), func(address string) {
		page, err := url.Parse(address)
		check(t, err)
		equal(t, "method", page.Query().Get("code_challenge_method"), "S256")
		for _, query := range []string{"?code=planted&state=other", "?code=planted", "?error=access_denied", "favicon.ico"} {
			equal(t, query, get(t, page.Query().Get("redirect_uri")+query), http.StatusBadRequest)
		}
		equal(t, "token requests", len(u.issuer.Requests("/token")), 0)
		equal(t, "the real one", get(t, address), http.StatusOK)
	})
	equal(t, "exit status", status, 0)
}

func TestADeniedLoginStoresNothing(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{Denies: true})
	mentions(t, u.login(1), "denied", "access_denied")
	_, err := os.Stat(u.store())
	equal(t, "no store", os.IsNotExist(err), true)
}

func TestDiscoveryAndParameters(t *testing.T) {
	u := newUser(t, openIDScheme, issuer.Options{Lifetime: 1})
	u.flags = append(u.flags, "--oauth-param", "resource=https://api.test/a,b")
	u.login(0, "--redirect-url", "http://localhost/callback")
	u.run(0, "call", "read")
	asked := u.issuer.Requests("/authorize")[0]
	equal(t, "scope", asked.Form.Get("scope"), "openid offline_access")
	equal(t, "redirect", strings.HasSuffix(asked.Form.Get("redirect_uri"), "/callback"), true)
	requests := append(u.issuer.Requests("/token"), asked)
	equal(t, "requests", len(requests), 3)
	for _, request := range requests {
		equal(t, "resource", request.Form.Get("resource"), "https://api.test/a,b")
	}
}

func TestAnIssuerWithOnlyRFC8414Metadata(t *testing.T) {
	u := newUser(t, "{type: http, scheme: bearer}", issuer.Options{})
	u.flags = append(u.flags, "--oauth-issuer", u.issuer.URL+"/plain")
	u.login(0)
	u.run(0, "call", "read")
}

func TestEndpointsFromFlags(t *testing.T) {
	u := newUser(t, "{type: apiKey, in: header, name: Authorization}", issuer.Options{ClientSecret: "client-secret", SecretInForm: true})
	mentions(t, u.login(2), "--oauth-token-url")
	u.flags = append(u.flags, "--oauth-token-url", u.issuer.URL+"/token", "--oauth-authorization-url", u.issuer.URL+"/authorize")
	mentions(t, u.run(1, "call", "read"), "logos-mcp login")
	mentions(t, u.login(2, "--device"), "--oauth-device-url")
	mentions(t, u.login(2, "--redirect-url", "http://example.invalid/"), "loopback")
	u.login(0)
	u.run(0, "call", "read")
}

func TestEachSchemeHasItsOwnLogin(t *testing.T) {
	other := issuer.Start(t, issuer.Options{})
	u := newUser(t, codeScheme, issuer.Options{})
	spec := read(t, u.flags[1])
	u.write("api.yaml", strings.Replace(spec, "securitySchemes: {", "securitySchemes: {first: "+strings.ReplaceAll(codeScheme, "ISSUER", other.URL)+", ", 1))
	mentions(t, u.run(1, "call", "read"), "--scheme main`")
	u.login(0, "--scheme", "main")
	u.run(0, "call", "read")
	equal(t, "requests to the other", len(other.Requests("/token")), 0)
}

func TestALoginIsForOneOriginAndClient(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	u.login(0)
	usual := u.flags
	for _, flags := range [][]string{{"--oauth-client-id", "other"}, {"--base-url", u.issuer.URL}, {"--oauth-token-url", u.issuer.URL + "/other"}} {
		u.flags = append(usual[:len(usual):len(usual)], flags...)
		mentions(t, u.run(1, "call", "read"), "nobody is logged in")
		mentions(t, u.run(0, "logout"), "no login")
	}
}

func TestTheDeviceFlowSlowsDown(t *testing.T) {
	u := newUser(t, deviceScheme, issuer.Options{ClientSecret: "client-secret", DeviceErrors: []string{"authorization_pending", "slow_down"}})
	mentions(t, u.run(0, "login", "--device"), "WDJB-MJHT", u.issuer.URL+"/activate")
	polls := u.issuer.Requests("/token")
	equal(t, "polls", len(polls), 3)
	equal(t, "waited five seconds more", polls[2].Time.Sub(polls[1].Time) > 5500*time.Millisecond, true)
	u.run(0, "call", "read")
}

func TestTheDeviceFlowCanBeDenied(t *testing.T) {
	u := newUser(t, openIDScheme, issuer.Options{DeviceErrors: []string{"access_denied"}})
	mentions(t, u.run(1, "login", "--device"), "access_denied")
}
