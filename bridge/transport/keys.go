package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
)

const (
	// keysLifetime is how long a withdrawn key goes on working while the issuer is up.
	keysLifetime = 5 * time.Minute
	// keysGrace is how long the last keys serve while the issuer cannot be reached.
	keysGrace = time.Hour
	// fetchPause is the least time between fetches, whatever tokens callers send.
	fetchPause = 10 * time.Second
)

// signingAlgorithms has none with a shared secret, since an issuer's keys are public.
var signingAlgorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512,
	jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}

var errNoKeys = errors.New("the issuer's keys cannot be fetched")

// A keySet holds an issuer's signing keys. The one in go-oidc never drops a key
// while tokens verify, and fetches again for each token that does not.
type keySet struct {
	fetch func(context.Context) ([]byte, error)
	log   *slog.Logger

	mu   sync.Mutex
	keys []jose.JSONWebKey
	// fetched is when a fetch last succeeded, and tried when one last ended.
	fetched, tried time.Time
	isFailing      bool
	// running is closed when the fetch in progress ends, and is nil if there is none.
	running chan struct{}
}

// VerifySignature returns the payload of a token that one of the issuer's keys has signed.
func (s *keySet) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	signed, err := jose.ParseSignedCompact(token, signingAlgorithms)
	if err != nil {
		return nil, err
	}
	keys, age := s.current()
	if age < keysLifetime {
		payload, err := verifyWith(keys, signed)
		if err == nil {
			return payload, nil
		}
	}
	s.refresh(ctx)
	keys, age = s.current()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if age > keysGrace {
		return nil, errNoKeys
	}
	return verifyWith(keys, signed)
}

// isUnavailable reports that no token can be checked now, however good it is.
func (s *keySet) isUnavailable() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.isFailing && time.Since(s.fetched) > keysGrace
}

func (s *keySet) current() (keys []jose.JSONWebKey, age time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keys, time.Since(s.fetched)
}

// refresh waits for a fetch that all callers share, unless one has just ended. Once
// the issuer has failed, nobody waits for it while the last keys may still serve.
func (s *keySet) refresh(ctx context.Context) {
	s.mu.Lock()
	if s.running == nil && time.Since(s.tried) >= fetchPause {
		s.running = make(chan struct{})
		go s.update(context.WithoutCancel(ctx))
	}
	running := s.running
	// After a long quiet the issuer may well be back, with other keys.
	isInOutage := s.isFailing && time.Since(s.tried) < keysLifetime && time.Since(s.fetched) <= keysGrace
	s.mu.Unlock()
	if running == nil || isInOutage {
		return
	}
	select {
	case <-running:
	case <-ctx.Done():
	}
}

func (s *keySet) update(ctx context.Context) {
	keys, err := s.fetchKeys(ctx)
	if err != nil {
		s.log.Warn("the issuer's keys cannot be fetched", "error", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tried, s.isFailing = time.Now(), err != nil
	if err == nil {
		s.keys, s.fetched = keys, s.tried
	}
	close(s.running)
	s.running = nil
}

// fetchKeys passes over keys of unknown kinds, as RFC 7517 asks.
func (s *keySet) fetchKeys(ctx context.Context) ([]jose.JSONWebKey, error) {
	body, err := s.fetch(ctx)
	if err != nil {
		return nil, err
	}
	var published struct {
		Keys []json.RawMessage `json:"keys"`
	}
	err = json.Unmarshal(body, &published)
	if err != nil || published.Keys == nil {
		return nil, errors.New("the answer is not a key set")
	}
	var keys []jose.JSONWebKey
	for _, text := range published.Keys {
		var key jose.JSONWebKey
		err := key.UnmarshalJSON(text)
		if err == nil && key.Use != "enc" {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func verifyWith(keys []jose.JSONWebKey, signed *jose.JSONWebSignature) ([]byte, error) {
	id := signed.Signatures[0].Header.KeyID
	for _, key := range keys {
		if id != "" && id != key.KeyID {
			continue
		}
		payload, err := signed.Verify(key)
		if err == nil {
			return payload, nil
		}
	}
	return nil, fmt.Errorf("no key of the issuer's has signed it; it names the key %.80q", id)
}
