package transport

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func newKey(t *testing.T) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	return key
}

func newIssuer(t *testing.T, key *ecdsa.PrivateKey) *httptest.Server {
	issuer := &oidctest.Server{
		PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.ES256}},
		Algorithms: []string{oidc.ES256},
	}
	server := httptest.NewServer(issuer)
	t.Cleanup(server.Close)
	issuer.SetIssuer(server.URL)
	return server
}

func TestSharedToken(t *testing.T) {
	s := start(t, HTTPOptions{Token: "secret\r\n"})
	s.token = ""
	for _, header := range []string{"", "Bearer", "Bearer secre", "Bearer secrets", "Basic secret"} {
		contains(t, s.call("who", "Authorization", header), "401", "Www-Authenticate: Bearer")
	}
	got := s.call("who", "Authorization", "bearer secret")
	if contains(t, got, `"token|"`); strings.Contains(got, "Www-Authenticate") {
		t.Errorf("a success carries a challenge: %s", got)
	}
}

func TestCallersWithoutAuthentication(t *testing.T) {
	contains(t, Caller(nil), "stdio")
	// This header opened nothing, so it stays the caller's to have forwarded.
	contains(t, start(t, HTTPOptions{NoAuth: true}).call("who", "Authorization", "Bearer mine"), `"anonymous|Bearer mine"`)
}

func TestOIDC(t *testing.T) {
	key := newKey(t)
	issuer := newIssuer(t, key).URL
	claims := func(issuer, audience, subject string, life time.Duration) string {
		return fmt.Sprintf(`{"iss":%q,"aud":%q,"sub":%q,"exp":%d}`, issuer, audience, subject, time.Now().Add(life).Unix())
	}
	sign := func(claims string) string { return oidctest.SignIDToken(key, "k", oidc.ES256, claims) }
	valid, encode := claims(issuer, "bridge", "ada", time.Hour), base64.RawURLEncoding.EncodeToString

	s := start(t, HTTPOptions{Issuer: issuer, Audience: "bridge", Token: "secret"})
	contains(t, s.call("who"), `"token|"`)
	s.token = sign(valid)
	if got := callText(t.Context(), s.session("", nil), &mcp.CallToolParams{Name: "who"}); got != "ada|" {
		t.Errorf("caller and Authorization are %q", got)
	}

	for name, token := range map[string]string{
		"none":             "",
		"expired":          sign(claims(issuer, "bridge", "ada", -time.Minute)),
		"no expiry":        sign(fmt.Sprintf(`{"iss":%q,"aud":"bridge","sub":"ada"}`, issuer)),
		"wrong audience":   sign(claims(issuer, "other", "ada", time.Hour)),
		"wrong issuer":     sign(claims(issuer+"/other", "bridge", "ada", time.Hour)),
		"no subject":       sign(claims(issuer, "bridge", "", time.Hour)),
		"reserved subject": sign(claims(issuer, "bridge", "token", time.Hour)),
		"wrong key":        oidctest.SignIDToken(newKey(t), "k", oidc.ES256, valid),
		"unsigned":         encode([]byte(`{"alg":"none"}`)) + "." + encode([]byte(valid)) + ".",
	} {
		t.Run(name, func(t *testing.T) {
			s.token = token
			contains(t, s.call("who"), "401", `Bearer resource_metadata="`+s.url+metadataPath+`/mcp"`)
		})
	}
}

func TestProtectedResourceMetadata(t *testing.T) {
	issuer := newIssuer(t, newKey(t))
	o := HTTPOptions{Issuer: issuer.URL, Audience: "bridge"}
	s := start(t, o)
	for _, path := range []string{metadataPath, metadataPath + "/mcp"} {
		contains(t, s.do(s.request("GET", path, "")), `"resource":"`+s.url+`/mcp"`, `"authorization_servers":["`+issuer.URL+`"]`)
	}

	o.PublicURL = "https://public.example/team/mcp"
	s = start(t, o)
	contains(t, s.call("who"), `resource_metadata="https://public.example`+metadataPath+`/team/mcp"`)
	contains(t, s.do(s.request("GET", metadataPath+"/team/mcp", "")), `"resource":"`+o.PublicURL+`"`)

	o.Issuer += "/missing"
	_, err := Handler(t.Context(), s.Server, o)
	contains(t, fmt.Sprint(err), "discovering the OIDC issuer")
}
