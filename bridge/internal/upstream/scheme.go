package upstream

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// challenges are the HTTP schemes whose header is worked out from the server's challenge.
var challenges = strings.Fields("digest ntlm negotiate mutual hoba scram-sha-1 scram-sha-256")

// A scheme is a security scheme with the sessions that can supply its token.
type scheme struct {
	catalog.Scheme
	// unsupported names what the scheme needs and the bridge cannot do.
	unsupported string
	// session uses the OAuth client, and passwordSession a user and password.
	session, passwordSession *oauth.Session
	sessionFit               oauth.Fit
}

func newScheme(declared catalog.Scheme) *scheme {
	s := &scheme{Scheme: declared, unsupported: declared.Signature}
	if slices.Contains(challenges, strings.ToLower(declared.Prefix)) {
		s.unsupported = declared.Prefix + " authentication"
	}
	return s
}

func (c *Client) scheme(name string) *scheme {
	for _, s := range c.schemes {
		if s.Name == name {
			return s
		}
	}
	return c.assumed
}

func (s *scheme) isOAuth() bool { return s.Flows != nil || s.TokenURL != "" }

func (s *scheme) isAuthorization() bool {
	return s.In == catalog.Header && strings.EqualFold(s.Key, "Authorization")
}

func (s *scheme) isBasic() bool { return strings.EqualFold(cmp.Or(s.Prefix, s.KeyPrefix), "Basic") }

// carriesToken includes an API key in Authorization, which is how Swagger 2.0
// spells a bearer token.
func (s *scheme) carriesToken() bool {
	return s.Prefix == "Bearer" || s.Prefix == "" && s.isAuthorization() && s.unsupported == "" && !s.isBasic()
}

// flaws counts what speaks against a scheme among equals. A key outside a header
// ends up in logs, or passes for a browser's session.
func (s *scheme) flaws() int {
	flaws := 0
	if s.In != catalog.Header {
		flaws += 2
	}
	if s.Deprecated {
		flaws++
	}
	return flaws
}
