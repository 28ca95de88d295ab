package oauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"golang.org/x/oauth2"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// loginOnDevice runs the device flow. x/oauth2 keeps to the server's interval, and
// lengthens it on slow_down.
func (s *Session) loginOnDevice(ctx context.Context, flow catalog.Flow, prompt Prompt, save func(*oauth2.Token) error) error {
	config := oauth2.Config{
		ClientID:     s.config.ClientID,
		ClientSecret: s.config.ClientSecret,
		Endpoint:     oauth2.Endpoint{DeviceAuthURL: flow.AuthorizationURL, TokenURL: flow.TokenURL},
		Scopes:       s.loginScopes(),
	}
	device, err := s.requestDeviceCode(ctx, config)
	if err != nil {
		return err
	}
	address := cmp.Or(device.VerificationURIComplete, device.VerificationURI)
	if device.DeviceCode == "" || device.UserCode == "" || !isWholeURL(address) {
		return fmt.Errorf("%s gave no code, or no URL to enter it at", display(flow.AuthorizationURL))
	}
	prompt.Visit(address, printable(device.UserCode))

	config.Scopes = nil // They belong to the first request alone.
	// The token endpoint may want the client otherwise than the first one did.
	s.style.Store(int32(oauth2.AuthStyleAutoDetect))
	var token *oauth2.Token
	err = s.inEitherStyle(func(style oauth2.AuthStyle) error {
		config.Endpoint.AuthStyle = style
		token, err = config.DeviceAccessToken(context.WithValue(ctx, oauth2.HTTPClient, s.http), device, s.parameters()...)
		if errors.Is(err, context.DeadlineExceeded) && (ctx.Err() != nil || !outlasts(device.Expiry, 0)) {
			return errors.New("the code expired before the login was completed")
		}
		return s.explain(err, flow.TokenURL, device.DeviceCode)
	})
	if err != nil {
		return &DeniedError{Err: fmt.Errorf("the login failed: %w", err)}
	}
	return save(token)
}

// requestDeviceCode adds the client's secret, which x/oauth2 leaves out.
func (s *Session) requestDeviceCode(ctx context.Context, config oauth2.Config) (*oauth2.DeviceAuthResponse, error) {
	endpoint := config.Endpoint.DeviceAuthURL
	err := s.checkTrusted(endpoint)
	if err != nil && config.ClientSecret != "" {
		return nil, catalog.SetLoginURL.Errorf("the document would send the OAuth secret to %s; if you trust that, make it the device URL", display(endpoint))
	}
	var device *oauth2.DeviceAuthResponse
	err = s.inEitherStyle(func(style oauth2.AuthStyle) error {
		client, options := *s.http, s.parameters()
		if style == oauth2.AuthStyleInHeader {
			client.Transport = clientInHeader{next: cmp.Or(client.Transport, http.DefaultTransport), config: config}
		} else if config.ClientSecret != "" {
			options = append(options, oauth2.SetAuthURLParam("client_secret", config.ClientSecret))
		}
		device, err = config.DeviceAuth(context.WithValue(ctx, oauth2.HTTPClient, &client), options...)
		return s.explain(err, endpoint)
	})
	return device, err
}

type clientInHeader struct {
	next   http.RoundTripper
	config oauth2.Config
}

func (t clientInHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.SetBasicAuth(url.QueryEscape(t.config.ClientID), url.QueryEscape(t.config.ClientSecret))
	return t.next.RoundTrip(r)
}
