package oauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/oauth2"

	"github.com/logosmcp/logos-mcp/bridge/internal/renew"
	"github.com/logosmcp/logos-mcp/bridge/internal/tokenstore"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var errNoLogin = errors.New("nobody is logged in")

// saveTimeout is the save's own, since what has been fetched must not be lost
// to the fetch's deadline.
const saveTimeout = 10 * time.Second

// A login is an entry of the store, with the flow that renews it.
type login struct {
	tokenstore.Entry
	flow catalog.Flow
	// isOutdated reports that the store has been written since the entry was read.
	isOutdated func() bool
}

func (l login) isFresh() bool {
	if l.RefreshToken == "" {
		return outlasts(l.Expiry, 0)
	}
	return outlasts(l.Expiry, expiryMargin)
}

func (l login) isUsable(refused string) bool {
	return l.AccessToken != "" && l.AccessToken != refused && l.isFresh()
}

// token ends with any write to the store, so that a login or logout counts at once.
func (l login) token() *renew.Token {
	return &renew.Token{Value: l.AccessToken, IsCurrent: func() bool { return l.isFresh() && !l.isOutdated() }}
}

func (s *Session) key(flow catalog.Flow) tokenstore.Key {
	return tokenstore.Key{API: s.apiOrigin, TokenURL: flow.TokenURL, ClientID: s.config.ClientID, Seed: s.config.seed()}
}

// storedToken returns the login's access token, which it renews if it must.
func (s *Session) storedToken(ctx context.Context, flows catalog.Flows, refused string) (*renew.Token, error) {
	err := s.saveAgain(ctx, flows)
	if err != nil {
		return nil, err
	}
	found, err := s.findLogin(flows)
	if err != nil {
		return nil, err
	}
	if found.isUsable(refused) {
		return found.token(), nil
	}
	release, err := s.config.Store.Hold(ctx, found.Key)
	if err != nil {
		return nil, err
	}
	defer release()
	// Another process may have renewed it while this one waited.
	found, err = s.findLogin(flows)
	if err != nil {
		return nil, err
	}
	if found.isUsable(refused) {
		return found.token(), nil
	}
	return s.refresh(ctx, found)
}

// findLogin returns the latest login, or else what a supplied refresh token starts.
func (s *Session) findLogin(flows catalog.Flows) (login, error) {
	found := login{Entry: tokenstore.Entry{Key: s.key(flows.Code)}, flow: flows.Code, isOutdated: s.config.Store.Watch()}
	entries, err := s.config.Store.Entries()
	if err != nil && s.actsAsItself() && !s.OffersLogin() {
		return login{}, errNoLogin // Such a client must not depend on the store.
	}
	if err != nil {
		return login{}, err
	}
	for _, entry := range entries {
		if entry.Key == s.key(flows.Code) {
			found.Entry, found.flow = entry, flows.Code
		} else if entry.Key == s.key(flows.Device) {
			found.Entry, found.flow = entry, flows.Device
		}
	}
	found.RefreshToken = cmp.Or(found.RefreshToken, s.config.RefreshToken)
	if found.AccessToken == "" && found.RefreshToken == "" {
		return login{}, errNoLogin
	}
	s.AddSecrets(found.RefreshToken, found.AccessToken)
	return found, nil
}

// refresh spends the refresh token, whose lock the caller holds.
func (s *Session) refresh(ctx context.Context, old login) (*renew.Token, error) {
	if old.RefreshToken == "" {
		return nil, s.needsLogin(errors.New("the login has ended"))
	}
	// A token is not spent unless its successor can be kept.
	err := s.config.Store.CheckWritable(ctx)
	if err != nil {
		return nil, err
	}
	s.isSpending.Store(true)
	defer s.isSpending.Store(false)
	token, err := s.requestToken(ctx, old.flow.RefreshURL, refreshForm(old.RefreshToken))
	if isFinal(err) {
		return nil, s.needsLogin(fmt.Errorf("the refresh token was refused: %w", err))
	}
	if err != nil {
		return nil, err
	}
	fresh := login{Entry: s.newEntry(old.flow, token), flow: old.flow}
	err = s.save(ctx, rotation{spent: old.RefreshToken, next: fresh.Entry})
	if err != nil {
		return nil, err
	}
	fresh.RefreshToken = token.RefreshToken
	fresh.isOutdated = s.config.Store.Watch()
	return fresh.token(), nil
}

func (s *Session) newEntry(flow catalog.Flow, token *oauth2.Token) tokenstore.Entry {
	entry := tokenstore.Entry{Key: s.key(flow), AccessToken: token.AccessToken, Expiry: token.Expiry.UTC()}
	// A refresh token that the user supplies, and that does not rotate, stays off the disk.
	if token.RefreshToken != s.config.RefreshToken {
		entry.RefreshToken = token.RefreshToken
	}
	return entry
}

// A rotation is the entry that a refresh token was spent on.
type rotation struct {
	spent string
	next  tokenstore.Entry
}

// save keeps in memory what it cannot write, for the next call to try again.
func (s *Session) save(ctx context.Context, r rotation) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
	defer cancel()
	err := s.config.Store.Put(ctx, r.next)
	if err != nil {
		s.unsaved = &r
		return err
	}
	s.unsaved = nil
	return nil
}

// saveAgain writes a rotation that could not be saved, unless a login or logout has
// replaced its entry since.
func (s *Session) saveAgain(ctx context.Context, flows catalog.Flows) error {
	if s.unsaved == nil {
		return nil
	}
	stored, err := s.findLogin(flows)
	if err != nil && !errors.Is(err, errNoLogin) {
		return err
	}
	if stored.RefreshToken != s.unsaved.spent {
		s.unsaved = nil
		return nil
	}
	return s.save(ctx, *s.unsaved)
}

// Logout removes an API's logins, and returns how many there were. The config's
// client and token URL narrow the choice if they are set.
func Logout(ctx context.Context, config Config, apiOrigin string) (int, error) {
	entries, err := config.Store.Entries()
	if err != nil {
		return 0, err
	}
	entries = slices.DeleteFunc(entries, func(entry tokenstore.Entry) bool {
		isOtherClient := config.ClientID != "" && entry.ClientID != config.ClientID
		isOtherServer := config.TokenURL != "" && entry.TokenURL != config.TokenURL
		return entry.API != apiOrigin || isOtherClient || isOtherServer
	})
	for _, entry := range entries {
		err = config.Store.Remove(ctx, entry.Key)
		if err != nil {
			return 0, err
		}
	}
	return len(entries), nil
}
