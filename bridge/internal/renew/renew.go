// Package renew keeps a credential that is fetched on first use, and again once
// it has expired or been refused. Calls that need it at once share one fetch,
// and its failure.
package renew

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// maxSecrets bounds the values that stay masked, since each one slows every result.
const maxSecrets = 12

// A Token is one value of a credential.
type Token struct {
	Value string
	// IsCurrent, if set, is asked before each use but the first.
	IsCurrent func() bool
}

// A Fetch gets a token. It is told the value that the API last refused, if any.
type Fetch func(ctx context.Context, refused string) (*Token, error)

// A Source hands out the current token. It is safe for concurrent use.
type Source struct {
	fetch Fetch
	// patience is how long after its start a fetch is waited for; zero is to its end.
	patience time.Duration
	current  atomic.Pointer[Token]
	secrets  atomic.Pointer[[]string]

	mu      sync.Mutex
	running *attempt
	refused string
}

// An attempt is one fetch. Its token and error are set once done is closed.
type attempt struct {
	started time.Time
	cancel  context.CancelFunc
	done    chan struct{}
	token   *Token
	err     error
}

// NewSource returns a source that has fetched nothing yet.
func NewSource(fetch Fetch, patience time.Duration) *Source {
	return &Source{fetch: fetch, patience: patience}
}

// Get returns the current token, or waits for the next.
func (s *Source) Get(ctx context.Context) (*Token, error) {
	token := s.current.Load()
	if token != nil && (token.IsCurrent == nil || token.IsCurrent()) {
		return token, nil
	}
	newer, running := s.replace(token)
	if newer != nil {
		return newer, nil
	}
	var outOfPatience <-chan time.Time
	if s.patience > 0 {
		outOfPatience = time.After(s.patience - time.Since(running.started))
	}
	select {
	case <-running.done:
		return running.token, running.err
	case <-outOfPatience:
		return nil, call.TimeLimit("the authorization server gave no answer within", s.patience)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// replace returns a token that has come since the old one was read, or else the
// attempt that will bring one.
func (s *Source) replace(old *Token) (*Token, *attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	token := s.current.Load()
	if token != nil && token != old {
		return token, nil
	}
	if s.running == nil {
		// The fetch outlives a cancelled call. Others may be waiting for it, and its
		// answer may hold the only refresh token that is still good.
		ctx, cancel := context.WithCancel(context.Background())
		s.current.Store(nil)
		s.running = &attempt{started: time.Now(), cancel: cancel, done: make(chan struct{})}
		go s.run(ctx, s.running, s.refused)
	}
	return nil, s.running
}

func (s *Source) run(ctx context.Context, a *attempt, refused string) {
	a.token, a.err = s.fetch(ctx, refused)
	a.cancel()
	if a.err == nil {
		s.AddSecrets(a.token.Value)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if a.err == nil {
		s.current.Store(a.token)
	}
	// If nothing replaces a refused token, the next call tries it again. One route's
	// 401 must not end a login that the others accept.
	s.refused = ""
	s.running = nil
	close(a.done)
}

// Discard drops a token that the API has refused. If many calls report the same
// one, only the first counts.
func (s *Source) Discard(token *Token) {
	s.mu.Lock()
	defer s.mu.Unlock()
	current := s.current.Load()
	if current == nil || current.Value == token.Value {
		s.current.Store(nil)
		s.refused = token.Value
	}
}

// Stop gives a running fetch some time to end, and then cancels it. The source
// can still be used afterwards.
func (s *Source) Stop(grace time.Duration) {
	s.mu.Lock()
	running := s.running
	s.mu.Unlock()
	if running == nil {
		return
	}
	timer := time.AfterFunc(grace, running.cancel)
	defer timer.Stop()
	<-running.done
}

// AddSecrets records values that a fetch has seen. Each token is recorded anyway.
func (s *Source) AddSecrets(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	secrets := slices.Clone(s.Secrets())
	for _, value := range values {
		if value != "" {
			secrets = slices.DeleteFunc(secrets, func(known string) bool { return known == value })
			secrets = append(secrets, value)
		}
	}
	secrets = secrets[max(0, len(secrets)-maxSecrets):]
	s.secrets.Store(&secrets)
}

// Secrets returns the latest values that no output may hold. The slice is shared.
func (s *Source) Secrets() []string {
	secrets := s.secrets.Load()
	if secrets == nil {
		return nil
	}
	return slices.Clip(*secrets)
}
