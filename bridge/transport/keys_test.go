package transport

import (
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/go-jose/go-jose/v4"
)

// A keyring is an issuer's side of a keySet. Each fetch takes a second.
type keyring struct {
	*keySet
	t         *testing.T
	private   map[string]*ecdsa.PrivateKey
	published string
	isDown    bool
	fetches   int
}

func newKeyring(t *testing.T) *keyring {
	k := &keyring{t: t, private: map[string]*ecdsa.PrivateKey{"old": newKey(t), "new": newKey(t)}, published: "old"}
	k.keySet = &keySet{fetch: k.publish, log: slog.New(slog.DiscardHandler)}
	return k
}

func (k *keyring) publish(context.Context) ([]byte, error) {
	k.fetches++
	time.Sleep(time.Second)
	if k.isDown {
		return nil, errors.New("HTTP 503")
	}
	key, err := json.Marshal(jose.JSONWebKey{Key: k.private[k.published].Public(), KeyID: k.published})
	return fmt.Appendf(nil, `{"keys":[{"kty":"unheard of"},%s]}`, key), err
}

func (k *keyring) expect(id string, want bool) {
	k.t.Helper()
	_, err := k.VerifySignature(k.t.Context(), oidctest.SignIDToken(k.private[id], id, oidc.ES256, "{}"))
	if (err == nil) != want {
		k.t.Errorf("the key %s: got %v, want it accepted: %t", id, err, want)
	}
}

func TestAWithdrawnKeyStopsWorking(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeyring(t)
		k.expect("old", true)
		k.published = "new"
		time.Sleep(keysLifetime - time.Second)
		k.expect("old", true)
		time.Sleep(time.Second)
		k.expect("old", false)
		k.expect("new", true)
		if k.fetches != 2 {
			t.Errorf("got %d fetches, want 2", k.fetches)
		}
	})
}

func TestUnknownKeysShareAFetch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeyring(t)
		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() { k.expect("old", true) })
			callers.Go(func() { k.expect("new", false) })
		}
		callers.Wait()
		k.expect("new", false)
		k.published = "new"
		time.Sleep(fetchPause)
		k.expect("new", true)
		k.expect("old", false)
		if k.fetches != 2 {
			t.Errorf("got %d fetches, want 2", k.fetches)
		}
	})
}

func TestTheLastKeysOutlastAShortOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeyring(t)
		k.expect("old", true)
		k.isDown = true
		time.Sleep(keysLifetime)
		k.expect("old", true)
		time.Sleep(fetchPause)
		began := time.Now()
		k.expect("old", true)
		if waited := time.Since(began); waited > 0 {
			t.Errorf("waited %v for an issuer that is known to be down", waited)
		}
		time.Sleep(keysGrace)
		k.expect("old", false)
		k.isDown = false
		time.Sleep(fetchPause)
		k.expect("old", true)
	})
}

func TestAnOutageDoesNotCallATokenInvalid(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeyring(t)
		k.isDown = true
		config := &oidc.Config{SkipClientIDCheck: true, SkipIssuerCheck: true, SkipExpiryCheck: true, SupportedSigningAlgs: []string{oidc.ES256}}
		g := &gate{keys: k.keySet, verifier: oidc.NewVerifier("", k.keySet, config), log: k.log}
		token := oidctest.SignIDToken(k.private["old"], "old", oidc.ES256, `{"sub":"ann"}`)
		if _, err := g.verify(t.Context(), token, &http.Request{}); !errors.Is(err, errNoKeys) {
			t.Errorf("got %v", err)
		}
	})
}
