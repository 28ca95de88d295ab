package oauth

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/logosmcp/logos-mcp/bridge/internal/renew"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (s *Session) fetch(ctx context.Context, refused string) (*renew.Token, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	flows, err := s.tokenFlows(ctx)
	if err != nil {
		return nil, err
	}
	if s.userAndPassword != nil {
		return s.passwordToken(ctx, flows.Password)
	}
	token, err := s.storedToken(ctx, flows, refused)
	if errors.Is(err, errNoLogin) && s.actsAsItself() {
		return s.clientToken(ctx, flows.Client)
	}
	if errors.Is(err, errNoLogin) {
		return nil, s.needsLogin(err)
	}
	return token, err
}

func (s *Session) clientToken(ctx context.Context, flow catalog.Flow) (*renew.Token, error) {
	token, err := s.requestToken(ctx, flow.TokenURL, s.withScope(url.Values{"grant_type": {"client_credentials"}}))
	if isFinal(err) && s.OffersLogin() && s.declared.Client.TokenURL == "" {
		return nil, s.needsLogin(err)
	}
	if err != nil {
		return nil, err
	}
	return untilExpiry(token), nil
}

// passwordToken keeps its refresh token in memory, since the password can always
// get another.
func (s *Session) passwordToken(ctx context.Context, flow catalog.Flow) (*renew.Token, error) {
	if s.passwordRefreshToken != "" {
		token, err := s.requestToken(ctx, flow.RefreshURL, refreshForm(s.passwordRefreshToken))
		s.passwordRefreshToken = ""
		if err == nil {
			s.passwordRefreshToken = token.RefreshToken
			return untilExpiry(token), nil
		}
	}
	key, err := s.userAndPassword(ctx)
	if err != nil {
		return nil, err
	}
	user, password, _ := strings.Cut(key, ":")
	form := url.Values{"grant_type": {"password"}, "username": {user}, "password": {password}}
	token, err := s.requestToken(ctx, flow.TokenURL, s.withScope(form))
	if err != nil {
		return nil, err
	}
	s.passwordRefreshToken = token.RefreshToken
	return untilExpiry(token), nil
}

func (s *Session) withScope(form url.Values) url.Values {
	if len(s.config.Scopes) > 0 {
		form.Set("scope", strings.Join(s.config.Scopes, " "))
	}
	return form
}

func refreshForm(refreshToken string) url.Values {
	return url.Values{"grant_type": {"refresh_token"}, "refresh_token": {refreshToken}}
}

func untilExpiry(token *oauth2.Token) *renew.Token {
	return &renew.Token{Value: token.AccessToken, IsCurrent: func() bool { return outlasts(token.Expiry, expiryMargin) }}
}

func outlasts(expiry time.Time, margin time.Duration) bool {
	// The wall clock counts, since the monotonic one may stop while a laptop sleeps.
	return expiry.IsZero() || time.Until(expiry.Round(0)) > margin
}
