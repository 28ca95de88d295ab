package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge"
)

// An oauthConfig describes an OAuth client, and names the variables with its secrets.
type oauthConfig struct {
	clientID              string
	secretEnv, refreshEnv string

	issuer, tokenURL, authorizationURL, deviceURL string
	scopes                                        []string
	// parameters holds each as NAME=VALUE.
	parameters []string
	storePath  string
}

// read gets each secret from a function that is given the flag and its variable.
func (c oauthConfig) read(secret func(flag, variable string) string) (bridge.OAuth, error) {
	oauth := bridge.OAuth{
		ClientID:         c.clientID,
		ClientSecret:     secret("oauth-client-secret-env", c.secretEnv),
		RefreshToken:     secret("oauth-refresh-token-env", c.refreshEnv),
		Issuer:           c.issuer,
		TokenURL:         c.tokenURL,
		AuthorizationURL: c.authorizationURL,
		DeviceURL:        c.deviceURL,
		Scopes:           c.scopes,
		Store:            c.store(),
	}
	if c.clientID == "" && c.secretEnv+c.refreshEnv+c.authorizationURL+c.deviceURL+c.issuer != "" {
		return oauth, errors.New("OAuth needs --oauth-client-id")
	}
	oauth.Parameters, _ = c.readParameters() // The parser has checked them.
	return oauth, oauth.Check()
}

// readParameters quotes no value in its errors, since one may be a secret by mistake.
func (c oauthConfig) readParameters() (map[string]string, error) {
	parameters := map[string]string{}
	for _, entry := range c.parameters {
		name, value, found := strings.Cut(entry, "=")
		if !found || name == "" {
			return nil, errors.New("--oauth-param takes NAME=VALUE, as in audience=https://api.example.com")
		}
		_, isRepeated := parameters[name]
		if isRepeated {
			return nil, fmt.Errorf("--oauth-param: %s is set twice", name)
		}
		parameters[name] = value
	}
	return parameters, bridge.OAuth{Parameters: parameters}.Check()
}

// store is in memory where the user has no config folder.
func (c oauthConfig) store() *bridge.TokenStore {
	return bridge.NewTokenStore(cmp.Or(c.storePath, bridge.DefaultTokenPath()))
}
