// Package oauth gets access tokens: by the grants that need no person, and from a
// login that a person has made in a browser or on another device.
package oauth

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/internal/tokenstore"
)

// Config describes an OAuth client. Its tokens come from a login in the Store,
// else from the RefreshToken, else from the client credentials grant.
type Config struct {
	ClientID, ClientSecret string
	RefreshToken           string
	// These replace the document's endpoints. An Issuer is asked for all three.
	TokenURL, AuthorizationURL, DeviceURL string
	Issuer                                string
	Scopes                                []string
	// Parameters, such as audience or resource, go with every request to the server.
	Parameters map[string]string
	// Store keeps logins and rotated refresh tokens; by default in memory.
	Store *tokenstore.Store
	// LoginAdvice tells the model how its user logs in. It is given the name of a
	// security scheme if there is a choice.
	LoginAdvice func(scheme string) string
}

// A Site is the API that tokens are for.
type Site struct {
	// API is the base URL.
	API *url.URL
	// DocumentOrigin is where the document came from; empty if it is local.
	DocumentOrigin string
	HTTP           *http.Client
	// Timeout, if set, shortens the wait for a token.
	Timeout time.Duration
}

// ownParameters are those that the protocol itself fills in.
var ownParameters = strings.Fields(`client_id client_secret grant_type response_type redirect_uri scope state code
	code_challenge code_challenge_method code_verifier device_code refresh_token username password`)

// Check refuses settings that cannot be meant. Its errors quote no value.
func (c Config) Check() error {
	for name, value := range c.Parameters {
		if slices.Contains(ownParameters, name) {
			return fmt.Errorf("the OAuth parameter %s is set by the bridge itself", name)
		}
		if secret.IsCredential(name, value) {
			return fmt.Errorf("the OAuth parameter %s holds a credential, and a parameter is not kept secret", name)
		}
	}
	for _, address := range []string{c.TokenURL, c.AuthorizationURL, c.DeviceURL, c.Issuer} {
		if address != "" && !isWholeURL(address) {
			return errNotAURL
		}
	}
	return nil
}

// NamesLogin reports whether the document's endpoints are not needed for a login.
func (c Config) NamesLogin() bool {
	return c.Issuer != "" || c.TokenURL != "" && (c.AuthorizationURL != "" || c.DeviceURL != "")
}

// seed tells apart the refresh tokens that a user has supplied. A new one so starts
// afresh, and cannot overwrite what a process with the old one still needs.
func (c Config) seed() string {
	if c.RefreshToken == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(c.RefreshToken)))
}
