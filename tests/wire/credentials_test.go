package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
)

const (
	secret  = "s3cret+key/0123"
	schemes = `components: {securitySchemes: {
  bearer: {type: http, scheme: bearer}, basic: {type: http, scheme: basic}, token: {type: http, scheme: token},
  header: {type: apiKey, in: header, name: X-Key}, query: {type: apiKey, in: query, name: key}, cookie: {type: apiKey, in: cookie, name: sid},
  oidc: {type: openIdConnect, openIdConnectUrl: /oidc}, oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}}}`
)

func credentials(c bridge.Credentials) bridge.Options { return bridge.Options{Credentials: c} }

var withKey = credentials(bridge.Credentials{Key: secret})

func TestSecuritySchemes(t *testing.T) {
	secured := func(security string, c bridge.Credentials, target string, headers ...string) scene {
		return scene{op: "security: " + security, root: schemes + "\nsecurity: [{bearer: []}]", options: credentials(c), target: target, headers: headers}
	}
	key, two := bridge.Credentials{Key: "k+1"}, bridge.Credentials{Keys: map[string]string{"header": "h", "query": "q"}}
	play(t, map[string]scene{
		"bearer":         secured("[{bearer: []}]", key, "/x", "Authorization: Bearer k+1"),
		"with prefix":    secured("[{bearer: []}]", bridge.Credentials{Key: "Bearer k"}, "/x", "Authorization: Bearer k"),
		"basic":          secured("[{basic: []}]", bridge.Credentials{Key: "u:p:q"}, "/x", "Authorization: Basic dTpwOnE="),
		"user alone":     secured("[{basic: []}]", bridge.Credentials{Key: "u"}, "/x", "Authorization: Basic dTo="),
		"other scheme":   secured("[{token: []}]", key, "/x", "Authorization: Token k+1"),
		"header":         secured("[{header: []}]", key, "/x", "X-Key: k+1", "Authorization: "),
		"query":          secured("[{query: []}]", key, "/x?key=k%2B1", "Authorization: "),
		"cookie":         secured("[{cookie: []}]", key, "/x", "Cookie: sid=k+1", "Authorization: "),
		"OAuth token":    secured("[{oauth: [read]}]", key, "/x", "Authorization: Bearer k+1"),
		"OpenID token":   secured("[{oidc: []}]", key, "/x", "Authorization: Bearer k+1"),
		"public":         secured("[]", key, "/x", "Authorization: "),
		"optional":       secured("[{}, {header: []}]", key, "/x", "X-Key: k+1"),
		"one of several": secured("[{header: []}, {query: []}]", key, "/x", "X-Key: k+1"),
		"by its form":    secured("[{basic: []}, {bearer: []}]", key, "/x", "Authorization: Bearer k+1"),
		"two together":   secured("[{bearer: []}, {header: [], query: []}]", two, "/x?key=q", "X-Key: h", "Authorization: "),
		"only its own":   secured("[{query: []}]", two, "/x?key=q", "X-Key: "),
		"fixed header":   secured("[{header: [], bearer: []}]", bridge.Credentials{Key: "k", Headers: map[string]string{"x-key": "h"}}, "/x", "X-Key: h", "Authorization: Bearer k"),
		"header always":  secured("[]", bridge.Credentials{Headers: map[string]string{"X-Org": "o"}}, "/x", "X-Org: o"),
		"inherited":      {root: schemes + "\nsecurity: [{header: []}]", options: withKey, headers: list{"X-Key: " + secret}},
		"none declared":  {options: withKey, headers: list{"Authorization: Bearer " + secret}},
		"Swagger":        {version: "2.0", root: "securityDefinitions: {b: {type: basic}}\nsecurity: [{b: []}]", options: credentials(bridge.Credentials{Key: "u:"}), headers: list{"Authorization: Basic dTo="}},
		"beside a cookie": {
			op: "security: [{cookie: []}], " + params("name: a, in: cookie"), root: schemes, options: credentials(key), args: `{"a":"1"}`, headers: list{"Cookie: a=1; sid=k+1"},
		},
		"after a redirect": {op: "security: [{query: []}]", root: schemes, options: credentials(key), api: answers{redirect(301, "/x/?a=1"), done}, requests: 2, target: "/x/?a=1&key=k%2B1"},
		"in a job's URL":   {op: "security: [{query: []}]", root: schemes, options: credentials(key), api: answers{redirect(202, "/j?key=k%2B1"), done}, requests: 2, target: "/j?key=k%2B1"},
		"also a parameter": {op: "security: [{query: []}], " + params("name: key, in: query, required: true"), root: schemes, options: credentials(key), target: "/x?key=k%2B1"},
		"not overridden":   {op: "security: [{query: []}], " + params("name: key, in: query"), root: schemes, options: credentials(key), args: `{"key":"mine"}`, refused: "unknown argument"},
	})
}

func TestBadCredentialsAreRefusedAtStart(t *testing.T) {
	for reason, c := range map[string]bridge.Credentials{
		"line break":                {Key: secret + "\n"},
		`no security scheme "nope"`: {Keys: map[string]string{"nope": secret}},
		"no OAuth token URL":        {OAuth: bridge.OAuth{ClientID: "id", ClientSecret: secret}},
	} {
		if _, err := bridge.New(load(t, scene{}.document()), credentials(c)); err == nil || !strings.Contains(err.Error(), reason) || strings.Contains(err.Error(), secret) {
			t.Errorf("want %q, got %v", reason, err)
		}
	}
}

// issue answers as a token endpoint.
func issue(access, refresh string, seconds int) http.HandlerFunc {
	return reply(200, jsonType, fmt.Sprintf(`{"access_token":%q,"refresh_token":%q,"token_type":"bearer","expires_in":%d}`, access, refresh, seconds))
}

// withOAuth returns a token endpoint, an API and a client of both.
func withOAuth(t *testing.T, refresh string, tokens, answers answers) (issuer, a *api, c client) {
	issuer = newAPI(t, tokens...)
	oauth := bridge.OAuth{ClientID: "id", ClientSecret: secret, RefreshToken: refresh, TokenURL: issuer.URL, Scopes: list{"a", "b"}}
	a, c = scene{route: "POST /x", api: answers, options: credentials(bridge.Credentials{OAuth: oauth})}.start(t)
	return issuer, a, c
}

func TestClientCredentials(t *testing.T) {
	issuer, a, c := withOAuth(t, "", answers{issue("access-token-1", "", 3600)}, ok("text/plain", "you sent access-token-1"))
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() { equal(t, "text", c.call("").first, "you sent [masked]") })
	}
	calls.Wait()
	equal(t, "fetches", len(issuer.requests()), 1)
	equal(t, "grant", issuer.last().body, "grant_type=client_credentials&scope=a+b")
	user, password, _ := issuer.last().BasicAuth()
	equal(t, "client", user+":"+password, "id:"+url.QueryEscape(secret))
	equal(t, "token", a.last().Header.Get("Authorization"), "Bearer access-token-1")
}

func TestTheDocumentsTokenURL(t *testing.T) {
	play(t, map[string]scene{"relative": {
		op: "security: [{oauth: []}]", root: schemes, options: credentials(bridge.Credentials{OAuth: bridge.OAuth{ClientID: "id", ClientSecret: secret}}), route: "POST /x",
		api: answers{issue("a", "", 3600), done}, requests: 2, headers: list{"Authorization: Bearer a"},
	}})
}

func TestExpiryAndRotation(t *testing.T) {
	// A token with a second to live counts as expired.
	issuer, a, c := withOAuth(t, "r0", answers{issue("a1", "r1", 1), issue("a2", "", 1), issue("a3", "r3", 3600)}, nil)
	for _, want := range [][2]string{{"r0", "a1"}, {"r1", "a2"}, {"r1", "a3"}, {"r1", "a3"}} {
		c.call("")
		equal(t, "grant", issuer.last().body, "grant_type=refresh_token&refresh_token="+want[0])
		equal(t, "token", a.last().Header.Get("Authorization"), "Bearer "+want[1])
	}
}

func TestRotationSurvivesACancelledCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	abandoned := make(chan struct{})
	issuer, _, c := withOAuth(t, "r0", answers{func(w http.ResponseWriter, r *http.Request) {
		cancel()
		<-abandoned
		issue("a1", "r1", 1)(w, r)
	}, issue("a2", "r2", 3600)}, nil)
	_, err := c.CallTool(ctx, &mcp.CallToolParams{Name: "op"})
	equal(t, "cancelled", err != nil, true)
	must(c.ListTools(t.Context(), nil)) // by now the server has heard of it
	close(abandoned)
	c.call("") // This one may still share the abandoned fetch.
	c.call("")
	equal(t, "grant", issuer.last().body, "grant_type=refresh_token&refresh_token=r1")
}

func TestARefusedTokenIsReplaced(t *testing.T) {
	_, a, c := withOAuth(t, "", answers{issue("a1", "", 3600), issue("a2", "", 3600)}, answers{reply(401, "", ""), done})
	scene{fails: "HTTP 401", says: list{"has been renewed", "try again"}}.checkResult(t, c.call(""))
	equal(t, "requests", len(a.requests()), 1)
	equal(t, "text", c.call("").first, "done")
	equal(t, "token", a.last().Header.Get("Authorization"), "Bearer a2")
}

func TestARefusedGrantSendsNothing(t *testing.T) {
	for _, refresh := range (list{"", "refresh-token-0"}) {
		refusal := must(json.Marshal(map[string]string{"error": "invalid_grant", "error_description": secret + " " + refresh}))
		_, a, c := withOAuth(t, refresh, answers{reply(400, jsonType, string(refusal))}, nil)
		s := scene{refused: "invalid_grant", says: list{"nothing was sent"}, omits: list{secret, cmp.Or(refresh, secret)}}
		s.checkResult(t, c.call(""))
		s.checkRequests(t, a)
	}
}

func TestAHostHeaderIsSent(t *testing.T) {
	a, c := scene{options: credentials(bridge.Credentials{Headers: map[string]string{"Host": "shop.test"}})}.start(t)
	c.call("")
	equal(t, "host", a.last().Host, "shop.test")
}
