package oauth

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/oauth2"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// loginTimeout is how long a person has, unless a device's code expires first.
const loginTimeout = 15 * time.Minute

var errTooLate = errors.New("the login was not completed in time")

// A Prompt says how a person is reached.
type Prompt struct {
	// Device asks for the device flow, which is also used where there is no other.
	Device bool
	// RedirectURL is on loopback; by default http://127.0.0.1 with a free port.
	RedirectURL string
	// Visit asks the person to open a URL, and to enter the code if there is one.
	Visit func(address, code string)
}

// A DeniedError is a login that was begun, and that the person or the server did
// not complete.
type DeniedError struct{ Err error }

func (e *DeniedError) Error() string { return e.Err.Error() }
func (e *DeniedError) Unwrap() error { return e.Err }

// Login has a person log in, and saves the tokens. It reports whether they can
// be renewed.
func (s *Session) Login(ctx context.Context, prompt Prompt) (renews bool, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, loginTimeout, errTooLate)
	defer cancel()
	flows, err := s.discoveredFlows(ctx)
	if err != nil {
		return false, err
	}
	flow, obtain := flows.Code, s.loginInBrowser
	if prompt.Device || flows.Code.AuthorizationURL == "" {
		flow, obtain = flows.Device, s.loginOnDevice
	}
	err = s.checkLogin(ctx, flow, prompt)
	if err != nil {
		return false, err
	}
	err = obtain(ctx, flow, prompt, func(token *oauth2.Token) error {
		renews = token.RefreshToken != ""
		return s.saveLogin(ctx, flow, token)
	})
	return renews, err
}

// checkLogin finds what would fail, before the person is troubled.
func (s *Session) checkLogin(ctx context.Context, flow catalog.Flow, prompt Prompt) error {
	if flow.AuthorizationURL == "" && prompt.Device {
		return catalog.SetLoginURL.Errorf("no endpoint for the device flow is known, and the server may have none")
	}
	if flow.AuthorizationURL == "" {
		return catalog.SetLoginURL.Errorf("the document names nowhere to log in")
	}
	if !isWholeURL(flow.AuthorizationURL) {
		return errNotAURL
	}
	err := s.checkTrusted(flow.TokenURL)
	if err != nil {
		return err
	}
	return s.config.Store.CheckWritable(ctx)
}

// saveLogin waits for any refresh of the old login, which would overwrite the new.
func (s *Session) saveLogin(ctx context.Context, flow catalog.Flow, token *oauth2.Token) error {
	release, err := s.config.Store.Hold(ctx, s.key(flow))
	if err != nil {
		return err
	}
	defer release()
	return s.config.Store.Put(ctx, s.newEntry(flow, token))
}

// loginScopes has a default for an OpenID provider, which wants openid, and gives a
// refresh token only for offline_access.
func (s *Session) loginScopes() []string {
	provider := s.discovered.Load()
	if len(s.config.Scopes) > 0 || provider == nil {
		return s.config.Scopes
	}
	return slices.DeleteFunc([]string{"openid", "offline_access"}, func(scope string) bool {
		return !slices.Contains(provider.Scopes, scope)
	})
}

func (s *Session) parameters() []oauth2.AuthCodeOption {
	var options []oauth2.AuthCodeOption
	for name, value := range s.config.Parameters {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	return options
}
