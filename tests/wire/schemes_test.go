package wire

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

// offering declares the schemes, each of which is then an alternative.
func offering(schemes string, c bridge.Credentials, headers ...string) scene {
	return scene{root: "components: {securitySchemes: {" + schemes + "}}", options: credentials(c), target: "/x", headers: headers}
}

const (
	inAuthorization = "type: apiKey, in: header, name: Authorization"
	forgeSchemes    = `basic: {type: http, scheme: basic}, old: {type: apiKey, in: query, name: token, description: This option is deprecated.},
  token: {` + inAuthorization + `, description: 'Must be prepended with "token" followed by a space.'}, sudo: {type: apiKey, in: header, name: Sudo}`
	passwordScheme = "login: {type: oauth2, flows: {password: {tokenUrl: /token, refreshUrl: /refresh}}}"
)

var (
	plainKey = bridge.Credentials{Key: "k"}
	password = bridge.Credentials{Key: "ann:" + secret}
)

func TestAPlainKeyFindsItsPlace(t *testing.T) {
	prefixed := func(key, prefix string) bridge.Credentials { return bridge.Credentials{Key: key, KeyPrefix: prefix} }
	play(t, map[string]scene{
		"not the query":   offering(forgeSchemes, plainKey, "Authorization: token k", "Sudo: "),
		"a password":      offering(forgeSchemes, bridge.Credentials{Key: "u:p"}, "Authorization: Basic dTpw"),
		"not a cookie":    offering("c: {type: apiKey, in: cookie, name: sid}, tokenAuth: {"+inAuthorization+"}", plainKey, "Authorization: Token k", "Cookie: "),
		"not deprecated":  offering("a: {type: apiKey, in: header, name: A, deprecated: true}, b: {type: apiKey, in: header, name: B}", plainKey, "A: ", "B: k"),
		"no hint":         offering("key: {"+inAuthorization+"}", plainKey, "Authorization: k"),
		"another header":  offering("Bearer: {type: apiKey, in: header, name: X-Key}", plainKey, "X-Key: k"),
		"its own prefix":  offering(forgeSchemes, bridge.Credentials{Key: "Bearer k"}, "Authorization: Bearer k"),
		"an unusual one":  offering(forgeSchemes, bridge.Credentials{Key: "Zoho-oauthtoken k"}, "Authorization: Zoho-oauthtoken k"),
		"overridden":      offering(forgeSchemes, prefixed("k", "SSWS"), "Authorization: SSWS k"),
		"not doubled":     offering(forgeSchemes, prefixed("SSWS k", "SSWS"), "Authorization: SSWS k"),
		"bare by choice":  offering(forgeSchemes, prefixed("k", bridge.NoPrefix), "Authorization: k"),
		"over bearer":     offering("", prefixed("k", "Token token="), "Authorization: Token token=k"),
		"basic, encoded":  offering("key: {"+inAuthorization+`, description: 'The word "Basic" followed by a space'}`, plainKey, "Authorization: Basic k"),
		"basic, to do":    offering("key: {"+inAuthorization+`, description: 'The word "Basic" followed by a space'}`, bridge.Credentials{Key: "u:p"}, "Authorization: Basic dTpw"),
		"a token's colon": offering("b: {type: http, scheme: bearer}", bridge.Credentials{Key: "1:k"}, "Authorization: Bearer 1:k"),
		"beside digest":   offering("d: {type: http, scheme: digest}, b: {type: http, scheme: bearer}", plainKey, "Authorization: Bearer k"),
		"basic or digest": offering("d: {type: http, scheme: digest}, b: {type: http, scheme: basic}", bridge.Credentials{Key: "u:p"}, "Authorization: Basic dTpw"),
		"a ready token":   offering(passwordScheme, plainKey, "Authorization: Bearer k"),
	})
}

func TestAPasswordIsNotSentInAnotherForm(t *testing.T) {
	refused := func(schemes, reason string) scene {
		s := offering(schemes, password)
		s.refused, s.says, s.omits = reason, list{"nothing was sent"}, list{secret}
		return s
	}
	play(t, map[string]scene{
		"digest":           refused("d: {type: http, scheme: digest}", "Digest authentication"),
		"digest or bearer": refused("b: {type: http, scheme: bearer}, d: {type: http, scheme: Digest}", "Digest authentication"),
		"SigV4":            refused("hmac: {"+inAuthorization+", x-amazon-apigateway-authtype: awsSigv4}", "SigV4"),
		"SigV4 as http":    refused("aws: {type: http, scheme: AWS4-HMAC-SHA256}", "SigV4"),
		"no password flow": refused("o: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token}}}", "no password flow"),
	})
}

func TestThePasswordGrant(t *testing.T) {
	fetched := bridge.NewKeySource(func(context.Context) (string, error) { return password.Key, nil })
	for _, c := range []bridge.Credentials{password, {Keys: map[string]string{"login": password.Key}}, {KeySource: fetched}} {
		s := offering("b: {type: http, scheme: bearer}, "+passwordScheme, c)
		s.api = answers{issue("a1", "r1", 1), done, issue("a2", "", 3600), done}
		a, client := s.start(t)
		client.call("")
		client.call("")
		var seen list
		for _, r := range a.requests() {
			seen = append(seen, r.URL.Path+" "+r.body+r.Header.Get("Authorization"))
		}
		equal(t, "requests", strings.Join(seen, "\n"), "/token grant_type=password&password=s3cret%2Bkey%2F0123&username=ann\n/x Bearer a1\n"+
			"/refresh grant_type=refresh_token&refresh_token=r1\n/x Bearer a2")
	}
}

func TestARefusalNamesTheSchemes(t *testing.T) {
	refusing := func(status int, c bridge.Credentials, says ...string) scene {
		s := offering(forgeSchemes, c)
		s.api, s.fails, s.says = answers{reply(status, "", "")}, "HTTP 40", says
		return s
	}
	used, others := "sent as token (header Authorization: token …)", "basic (header Authorization: Basic …), old (query token; deprecated), sudo (header Sudo)"
	play(t, map[string]scene{
		"401":      refusing(401, plainKey, used, others),
		"403":      refusing(403, plainKey, used, others),
		"none":     refusing(403, bridge.Credentials{}, "No credential is set", "sudo (header Sudo)"),
		"a header": refusing(401, bridge.Credentials{Headers: map[string]string{"Authorization": secret}}, "sent as the header Authorization"),
	})
}

func TestADryRunShowsThePrefixAlone(t *testing.T) {
	for key, want := range map[string]string{"k": "token [masked]", "Bearer k": "Bearer [masked]", "correct horse": "[masked]"} {
		s := offering(forgeSchemes, bridge.Credentials{Key: key})
		s.options.BaseURL = "http://api.invalid"
		mustHold(t, must(must(bridge.New(load(t, s.document()), s.options)).Preview("op", nil)), "Authorization: "+want)
	}
}

func mustHold(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("no %q in %s", part, text)
	}
}

func clientCredentialsAt(name string, issuer *api) string {
	return name + ": {type: oauth2, flows: {clientCredentials: {tokenUrl: '" + issuer.URL + "'}}}"
}

var confidential = bridge.Credentials{OAuth: bridge.OAuth{ClientID: "id", ClientSecret: secret}}

func TestTheOperationsOwnSchemeGetsTheSecret(t *testing.T) {
	other, own := newAPI(t), newAPI(t, issue("a1", "", 3600))
	forPeople := "people: {type: oauth2, flows: {authorizationCode: {authorizationUrl: /a, tokenUrl: '" + other.URL + "'}}}"
	s := offering(clientCredentialsAt("other", other)+", "+forPeople+", "+clientCredentialsAt("own", own), confidential, "Authorization: Bearer a1")
	s.op = "security: [{people: []}, {own: []}]"
	a, c := s.start(t)
	c.call("")
	s.checkRequests(t, a)
	equal(t, "requests to the other", len(other.requests()), 0)
}

func TestAReloadKeepsTheTokenAndItsEndpoint(t *testing.T) {
	issuer := newAPI(t, issue("a1", "", 3600))
	at := func(issuer *api) string { return offering(clientCredentialsAt("o", issuer), confidential).document() }
	b := must(bridge.New(load(t, at(issuer)), bridge.Options{BaseURL: newAPI(t).URL, Credentials: confidential}))
	b.Call(t.Context(), "op", nil)
	equal(t, "the same document", b.Reload(load(t, at(issuer))), nil)
	b.Call(t.Context(), "op", nil)
	equal(t, "fetches", len(issuer.requests()), 1)
	equal(t, "another endpoint is refused", b.Reload(load(t, at(newAPI(t)))) != nil, true)
}

func TestCallsFailTogetherWhileTheTokenEndpointIsDown(t *testing.T) {
	slowFailure := func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(time.Second)
		reply(503, "", "")(w, r)
	}
	for name, down := range map[string]http.HandlerFunc{"503": slowFailure, "no answer within 2s": stall} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			issuer := newAPI(t, down)
			s := offering(clientCredentialsAt("o", issuer), confidential)
			s.options.Limits.Timeout = 2 * time.Second
			s.refused, s.says = "nothing was sent", list{name}
			a, c := s.start(t)
			var calls sync.WaitGroup
			for range 20 {
				calls.Go(func() { s.checkResult(t, c.call("")) })
			}
			calls.Wait()
			equal(t, "fetches", len(issuer.requests()), 1)
			s.checkRequests(t, a)
		})
	}
}

func TestEveryTokenIsMasked(t *testing.T) {
	tokens := answers{issue("access-one", "refresh-one", 1), issue("access-two", "refresh-two", 3600)}
	_, _, c := withOAuth(t, "refresh-zero", tokens, ok("text/plain", "refresh-zero access-one refresh-one access-two refresh-two"))
	c.call("")
	for range 2 {
		equal(t, "text", c.call("").first, strings.TrimSpace(strings.Repeat("[masked] ", 5)))
	}
}

func TestEachMountFetchesAndMasksItsOwnKey(t *testing.T) {
	apis := map[string]*api{}
	var mounts []bridge.Mount
	for _, name := range (list{"first", "second"}) {
		apis[name] = newAPI(t, ok("text/plain", "first-fetched-key second-fetched-key")...)
		source := bridge.NewKeySource(func(context.Context) (string, error) { return name + "-fetched-key", nil })
		options := bridge.Options{BaseURL: apis[name].URL, Credentials: bridge.Credentials{KeySource: source}}
		mounts = append(mounts, bridge.Mount{Name: name, Catalog: load(t, scene{}.document()), Options: options})
	}
	b := must(bridge.NewMounted(mounts, bridge.Options{}))
	b.Call(t.Context(), "first_op", nil)
	equal(t, "text", b.Call(t.Context(), "second_op", nil).Text, "[masked] [masked]")
	for name, a := range apis {
		equal(t, name, a.last().Header.Get("Authorization"), "Bearer "+name+"-fetched-key")
	}
}
