package issuer

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/go-jose/go-jose/v4"
)

// Audience is that of a Signer's tokens.
const Audience = "bridge"

// A Signer is an issuer of JWTs that has only RFC 8414 metadata.
type Signer struct {
	URL string
	// KeyFetches counts the requests for its keys.
	KeyFetches atomic.Int64

	key *ecdsa.PrivateKey
}

// StartSigner returns a signer that ends with the test.
func StartSigner(t testing.TB) *Signer {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s := &Signer{URL: server.URL + "/team", key: key}
	mux.HandleFunc("/.well-known/oauth-authorization-server/team", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"issuer":%q,"jwks_uri":%q}`, s.URL, server.URL+"/keys")
	})
	mux.HandleFunc("/keys", func(w http.ResponseWriter, _ *http.Request) {
		s.KeyFetches.Add(1)
		_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: key.Public(), KeyID: "current"}}})
	})
	return s
}

// Token returns a good token with a further claim, such as `"scope":"read"`.
func (s *Signer) Token(claim string) string { return s.Sign("current", time.Hour, claim) }

// Sign is Token with any key id and lifetime.
func (s *Signer) Sign(keyID string, lifetime time.Duration, claim string) string {
	claims := fmt.Sprintf(`{"iss":%q,"aud":%q,"sub":"ann","exp":%d,%s}`, s.URL, Audience, time.Now().Add(lifetime).Unix(), claim)
	return oidctest.SignIDToken(s.key, keyID, oidc.ES256, claims)
}
