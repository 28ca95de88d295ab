package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const maxDiscovery = 1 << 20

var errNotAURL = errors.New("an OAuth endpoint must be a whole http:// or https:// URL")

func isWholeURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && catalog.IsURL(address) && u.Host != ""
}

func sameOrigin(first, second string) bool {
	a, errA := url.Parse(first)
	b, errB := url.Parse(second)
	return errA == nil && errB == nil && catalog.SameOrigin(a, b)
}

// display leaves out the parts of a URL that can hold a secret.
func display(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "an address that is no URL"
	}
	return catalog.Display(u)
}

// declaredFlows returns what the document says of a scheme, unless an issuer
// takes its place.
func declaredFlows(config Config, scheme catalog.Scheme) catalog.Flows {
	switch {
	case strings.Contains(config.Issuer, "/.well-known/"):
		return catalog.Flows{DiscoveryURL: config.Issuer}
	case config.Issuer != "":
		return catalog.Flows{DiscoveryURL: strings.TrimSuffix(config.Issuer, "/") + "/.well-known/openid-configuration"}
	case scheme.Flows != nil:
		return *scheme.Flows
	}
	// An older generated catalog has only this.
	return catalog.Flows{Client: catalog.Flow{TokenURL: scheme.TokenURL}}
}

// complete makes each address whole, puts the user's in place of the document's,
// and lends a token endpoint to the flows that have none.
func (s *Session) complete(flows catalog.Flows) catalog.Flows {
	lender := cmp.Or(flows.Code, flows.Client, flows.Password, flows.Device)
	flows.DiscoveryURL = s.absolute(flows.DiscoveryURL)
	flows.Code.AuthorizationURL = cmp.Or(s.config.AuthorizationURL, flows.Code.AuthorizationURL)
	flows.Device.AuthorizationURL = cmp.Or(s.config.DeviceURL, flows.Device.AuthorizationURL)
	for _, flow := range []*catalog.Flow{&flows.Code, &flows.Device, &flows.Client, &flows.Password} {
		if flow.TokenURL == "" {
			flow.TokenURL, flow.RefreshURL = lender.TokenURL, lender.RefreshURL
		}
		flow.AuthorizationURL = s.absolute(flow.AuthorizationURL)
		flow.TokenURL = s.absolute(flow.TokenURL)
		flow.RefreshURL = s.absolute(flow.RefreshURL)
		given := s.config.TokenURL
		// A token URL that merely confirms the document's keeps its refresh URL.
		if given != "" && (given != flow.TokenURL || s.checkTrusted(flow.RefreshURL) != nil) {
			flow.TokenURL, flow.RefreshURL = given, ""
		}
		flow.RefreshURL = cmp.Or(flow.RefreshURL, flow.TokenURL)
	}
	return flows
}

func (s *Session) absolute(address string) string {
	if address == "" || s.site.API == nil {
		return address
	}
	u, err := (&url.URL{Scheme: s.site.API.Scheme, Host: s.site.API.Host, Path: s.site.API.Path}).Parse(address)
	if err != nil {
		return address
	}
	return u.String()
}

// checkTrusted refuses an endpoint to which a secret must not go. A document from
// a URL can name only its own origin and the API's.
func (s *Session) checkTrusted(address string) error {
	if !isWholeURL(address) {
		return catalog.SetTokenURL.Errorf("the document gives no OAuth token URL")
	}
	isUsersChoice := s.site.DocumentOrigin == "" || s.config.Issuer != ""
	vouchedFor := []string{s.site.DocumentOrigin, s.apiOrigin, s.config.TokenURL, s.config.DeviceURL}
	if isUsersChoice || slices.ContainsFunc(vouchedFor, func(other string) bool { return sameOrigin(address, other) }) {
		return nil
	}
	return catalog.SetTokenURL.Errorf("the document would send the OAuth secret to %s; if you trust that, make it the token URL", display(address))
}

// tokenFlows returns the flows with at least their token endpoints known.
func (s *Session) tokenFlows(ctx context.Context) (catalog.Flows, error) {
	if !s.MustDiscover() {
		return s.flows, nil
	}
	return s.discoveredFlows(ctx)
}

// metadata is what we use of an OpenID provider's description of itself.
type metadata struct {
	AuthorizationURL string   `json:"authorization_endpoint"`
	DeviceURL        string   `json:"device_authorization_endpoint"`
	TokenURL         string   `json:"token_endpoint"`
	Scopes           []string `json:"scopes_supported"`
}

// discoveredFlows asks the provider, until it has answered once.
func (s *Session) discoveredFlows(ctx context.Context) (catalog.Flows, error) {
	if s.flows.DiscoveryURL == "" {
		return s.flows, nil
	}
	found := s.discovered.Load()
	if found == nil {
		var err error
		found, err = s.discover(ctx)
		if err != nil {
			return catalog.Flows{}, fmt.Errorf("reading %s: %w", display(s.flows.DiscoveryURL), err)
		}
		s.discovered.Store(found)
	}
	return s.complete(catalog.Flows{
		Code:   catalog.Flow{AuthorizationURL: found.AuthorizationURL, TokenURL: found.TokenURL},
		Device: catalog.Flow{AuthorizationURL: found.DeviceURL},
	}), nil
}

// discover also tries the other places where an issuer may describe itself. Its error
// is that of the usual one.
func (s *Session) discover(ctx context.Context) (*metadata, error) {
	found, err := s.readMetadata(ctx, s.flows.DiscoveryURL)
	if !errors.Is(err, errNoMetadata) || s.config.Issuer == "" || s.config.Issuer == s.flows.DiscoveryURL {
		return found, err
	}
	for _, location := range address.OfMetadata(s.config.Issuer)[1:] {
		if found, err := s.readMetadata(ctx, location); err == nil {
			return found, nil
		}
	}
	return nil, err
}

var errNoMetadata = errors.New("HTTP 404")

func (s *Session) readMetadata(ctx context.Context, location string) (*metadata, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, errNotAURL
	}
	response, err := s.http.Do(request)
	if err != nil {
		return nil, s.explain(err, location)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, errNoMetadata
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", response.StatusCode)
	}
	var found metadata
	err = json.NewDecoder(io.LimitReader(response.Body, maxDiscovery)).Decode(&found)
	if err != nil || found.TokenURL == "" {
		return nil, catalog.SetTokenURL.Errorf("it names no token endpoint")
	}
	return &found, nil
}
