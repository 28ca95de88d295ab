package oauth

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/bridge/internal/renew"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	// patience is how long calls wait for a token, and fetchTimeout how long the
	// fetch goes on without them.
	patience     = 10 * time.Second
	fetchTimeout = 30 * time.Second
	// closeGrace is how long the end of the program waits for a rotated refresh token.
	closeGrace = 5 * time.Second
	// expiryMargin keeps a token from expiring on its way to the API.
	expiryMargin = 10 * time.Second
)

// A Session is the source of one security scheme's access tokens.
type Session struct {
	*renew.Source
	// Choice is the scheme's name, if a login must be told which is meant.
	Choice string

	config    Config
	site      Site
	apiOrigin string
	http      *http.Client
	// declared is what the document says, and flows what is used.
	declared, flows catalog.Flows
	// userAndPassword is set for the password grant.
	userAndPassword func(context.Context) (string, error)

	discovered atomic.Pointer[metadata]
	style      atomic.Int32
	isSpending atomic.Bool
	// Only the one running fetch uses these.
	unsaved              *rotation
	passwordRefreshToken string
}

// NewSession returns a session for the configured client. It contacts nobody, and
// the config must have a Store.
func NewSession(config Config, site Site, scheme catalog.Scheme) *Session {
	client := *site.HTTP
	client.Timeout = fetchTimeout
	client.CheckRedirect = catalog.StayOnOrigin
	s := &Session{config: config, site: site, http: &client, declared: declaredFlows(config, scheme)}
	if site.API != nil {
		s.apiOrigin = address.Origin(site.API)
	}
	s.flows = s.complete(s.declared)
	s.Source = renew.NewSource(s.fetch, min(patience, cmp.Or(site.Timeout, patience)))
	return s
}

// NewPasswordSession returns a session that trades "user:password" for tokens.
func NewPasswordSession(config Config, site Site, scheme catalog.Scheme, userAndPassword func(context.Context) (string, error)) *Session {
	s := NewSession(config, site, scheme)
	s.userAndPassword = userAndPassword
	return s
}

// TakesPassword reports whether a user and password are meant for the password
// grant: by the scheme's own word, or since the OAuth settings have no other use.
func TakesPassword(config Config, scheme catalog.Scheme) bool {
	flows := declaredFlows(config, scheme)
	if flows.Password.TokenURL != "" {
		return true
	}
	hasOtherGrant := config.ClientSecret != "" || config.RefreshToken != "" || config.AuthorizationURL != "" || config.DeviceURL != ""
	return !hasOtherGrant && (config.TokenURL != "" || flows.DiscoveryURL != "" && config.ClientID != "")
}

// actsAsItself reports whether the client credentials grant is used when nobody
// has logged in. A secret alone does not say so, since logins can need one too.
func (s *Session) actsAsItself() bool {
	config := s.config
	if config.ClientSecret == "" || config.RefreshToken != "" || config.AuthorizationURL != "" || config.DeviceURL != "" {
		return false
	}
	declaresLogin := s.declared.Code.AuthorizationURL != "" || s.declared.Device.AuthorizationURL != ""
	return s.declared.Client.TokenURL != "" || config.TokenURL != "" || !declaresLogin
}

// OffersLogin reports whether a person could log in, as far as is known without asking.
func (s *Session) OffersLogin() bool {
	return s.flows.DiscoveryURL != "" || s.flows.Code.AuthorizationURL != "" || s.flows.Device.AuthorizationURL != ""
}

// HasEndpoint reports whether anybody has said where tokens come from.
func (s *Session) HasEndpoint() bool {
	return s.flows.Code.TokenURL != "" || s.flows.DiscoveryURL != ""
}

// MustDiscover reports that only the server itself can name its token endpoint.
func (s *Session) MustDiscover() bool {
	return s.flows.Code.TokenURL == "" && s.flows.DiscoveryURL != ""
}

// A Fit says how well a scheme suits the settings.
type Fit int

// The fits, from worst to best.
const (
	Unusable Fit = iota
	Doubtful
	NeedsLogin
	NeedsNobody
)

// Fit ranks a session among an operation's alternatives.
func (s *Session) Fit() Fit {
	switch {
	case s.Problem() != nil:
		return Unusable
	case s.actsAsItself() && s.declared.Client.TokenURL != "":
		return NeedsNobody
	case s.OffersLogin():
		return NeedsLogin
	}
	return Doubtful
}

// Problem returns why no token can be had, if that is known without asking.
func (s *Session) Problem() error {
	flow := s.flows.Code
	switch {
	case s.MustDiscover():
		return nil
	case s.userAndPassword != nil:
		return s.checkTrusted(s.flows.Password.TokenURL)
	case s.actsAsItself():
		return s.checkTrusted(s.flows.Client.TokenURL)
	}
	return cmp.Or(s.checkTrusted(flow.TokenURL), s.checkTrusted(flow.RefreshURL))
}

// IsLike reports whether two sessions would get the same tokens in the same way.
func (s *Session) IsLike(other *Session) bool {
	return s.flows == other.flows && s.actsAsItself() == other.actsAsItself()
}

// Origins returns the origins that this session may send a secret to.
func (s *Session) Origins() []string {
	addresses := []string{s.flows.DiscoveryURL}
	for _, flow := range []catalog.Flow{s.flows.Code, s.flows.Device, s.flows.Client, s.flows.Password} {
		addresses = append(addresses, flow.TokenURL, flow.RefreshURL)
	}
	var origins []string
	for _, endpoint := range addresses {
		u, err := url.Parse(endpoint)
		if err == nil && u.Host != "" {
			origins = append(origins, address.Origin(u))
		}
	}
	return origins
}

// Close ends a running fetch, but gives one that is spending a refresh token time
// to save the next.
func (s *Session) Close() {
	if s.isSpending.Load() {
		s.Stop(closeGrace)
		return
	}
	s.Stop(0)
}

// needsLogin adds to an error how the user mends it.
func (s *Session) needsLogin(cause error) error {
	if !s.OffersLogin() && s.config.RefreshToken != "" {
		return &catalog.SettingError{Setting: catalog.SetRefreshToken, Err: cause}
	}
	if !s.OffersLogin() && s.config.TokenURL == "" {
		return catalog.SetClientSecret.Errorf("%w, and the document names nowhere to log in", cause)
	}
	failure := call.NoCredential.Wrap(&catalog.SettingError{Setting: catalog.SetLogin, Err: cause})
	if s.config.LoginAdvice != nil {
		failure.Advice, failure.Setting = s.config.LoginAdvice(s.Choice), ""
	}
	return failure
}
