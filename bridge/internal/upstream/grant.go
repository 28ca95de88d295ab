package upstream

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/bridge/internal/renew"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// usualPrefixes show that a key begins with its scheme, and not with a passphrase's first word.
var usualPrefixes = strings.Fields("bearer token basic apikey api-key key oauth jwt ssws bot")

// A grant is a scheme with the credential that goes in it.
type grant struct {
	*scheme
	key string
	// isGeneral says that the key was not given for this scheme by name.
	isGeneral bool
	// tokens, if set, supplies what is sent in place of the key.
	tokens *oauth.Session
	// Once a credential that renews has been fetched, these are set.
	source *renew.Source
	token  *renew.Token
}

// What an alternative gains by each way of filling one of its schemes. The steps
// leave room for a session's fit, and below that for a scheme's flaws.
const (
	worthWhole      = 10_000
	worthNamedKey   = 400
	worthFittingKey = 330
	worthToken      = 300
	worthOfFit      = 10
	// Refusing a password is better than sending it as if it were a token.
	worthRefusedPassword = 250
	worthOtherKey        = 200
	worthRefusedKey      = 150
	worthHeader          = 100
)

// grants picks the alternative that the credentials fit best: a whole one before a
// part, then by the worths above, then by flaws, and then the first.
func (c *Client) grants(security [][]string, generalKey string) []grant {
	var best []grant
	bestWorth := 0
	for _, names := range security {
		grants, worth := c.fill(names, generalKey)
		if worth > bestWorth {
			best, bestWorth = grants, worth
		}
	}
	if best == nil && len(security) > 0 && c.assumed.session != nil {
		return []grant{{scheme: c.assumed, tokens: c.assumed.session}}
	}
	return best
}

// fill gives each scheme of an alternative a credential. The general key serves one.
func (c *Client) fill(names []string, generalKey string) (grants []grant, worth int) {
	whole := worthWhole
	for _, name := range names {
		s := c.scheme(name)
		namedKey := c.credentials.Keys[name]
		switch {
		case namedKey != "":
			grants = append(grants, s.grantFor(namedKey))
			worth += worthNamedKey - s.flaws()
		case s.In == catalog.Header && c.headers.Get(s.Key) != "":
			worth += worthHeader
		case s.session != nil && (s.passwordSession == nil || !isUserAndPassword(generalKey)):
			grants = append(grants, grant{scheme: s, tokens: s.session})
			worth += worthToken + worthOfFit*int(s.sessionFit) - s.flaws()
		case generalKey != "":
			g := s.grantFor(generalKey)
			g.isGeneral = true
			grants = append(grants, g)
			worth += c.worthOf(g) - s.flaws()
			generalKey = ""
		default:
			whole = 0
		}
	}
	return grants, worth + whole
}

func (s *scheme) grantFor(key string) grant {
	if s.passwordSession != nil && isUserAndPassword(key) {
		return grant{scheme: s, key: key, tokens: s.passwordSession}
	}
	return grant{scheme: s, key: key}
}

// worthOf goes by the key's form, which says whether it is a user and password.
func (c *Client) worthOf(g grant) int {
	isPassword := isUserAndPassword(g.key)
	switch {
	case g.unsupported != "" && isPassword:
		return worthRefusedPassword
	case g.unsupported != "" || c.mistakesPassword(g):
		return worthRefusedKey
	case g.tokens != nil || g.isBasic() == isPassword:
		return worthFittingKey
	}
	return worthOtherKey
}

func isUserAndPassword(key string) bool {
	return strings.Contains(key, ":") && usualPrefixOf(key) == ""
}

// mistakesPassword reports a user and password in place of an OAuth token, which
// never holds a colon.
func (c *Client) mistakesPassword(g grant) bool {
	isMeantSo := c.credentials.KeyPrefix != "" || c.credentials.isForMock
	return g.tokens == nil && g.isOAuth() && !isMeantSo && isUserAndPassword(g.key)
}

// refusal returns why a grant must not be sent, or nil.
func (c *Client) refusal(g grant) error {
	if g.unsupported != "" && !c.credentials.isForMock {
		return catalog.SetScheme.Errorf("%s needs %s, which the bridge cannot do, so nothing was sent; put a proxy that can before the API", g.Name, g.unsupported)
	}
	if c.mistakesPassword(g) {
		return catalog.SetKeyPrefix.Errorf("%s takes a token and has no password flow, but the key has the form user:password, so nothing was sent", g.Name)
	}
	return nil
}

func usualPrefixOf(key string) string {
	word, _, found := strings.Cut(key, " ")
	if found && slices.Contains(usualPrefixes, strings.ToLower(word)) {
		return word
	}
	return ""
}

// prefixFor returns the word that goes before a grant's value, unless that has its own.
func (c *Client) prefixFor(g grant) string {
	chosen := c.credentials.KeyPrefix
	isChosenHere := g.isAuthorization() || g.isGeneral && g.In == catalog.Header
	if g.isBasic() && isUserAndPassword(g.key) {
		isChosenHere = false
	}
	switch {
	case chosen == NoPrefix && isChosenHere:
		return ""
	case chosen != "" && isChosenHere:
		return chosen
	case g.tokens != nil:
		return "Bearer"
	}
	return cmp.Or(g.Prefix, g.KeyPrefix)
}

// hasOwnPrefix takes any first word for one where the prefix is not HTTP's own rule.
func (g grant) hasOwnPrefix(prefix, value string) bool {
	if !strings.Contains(value, " ") || strings.EqualFold(prefix, "Basic") && isUserAndPassword(value) {
		return false
	}
	return prefix != g.Prefix || usualPrefixOf(value) != "" || strings.HasPrefix(strings.ToLower(value), strings.ToLower(prefix)+" ")
}

// encode returns a value as it is sent.
func (c *Client) encode(g grant, value string) string {
	prefix := c.prefixFor(g)
	switch {
	case g.In == catalog.Query:
		return url.QueryEscape(value)
	case prefix == "" || g.hasOwnPrefix(prefix, value):
		return value
	case strings.EqualFold(prefix, "Basic") && (g.Prefix == "Basic" || isUserAndPassword(value)):
		return basicAuthorization(value)
	}
	return withPrefix(prefix, value)
}

// basicAuthorization takes a key alone for a user with no password, as Stripe does.
func basicAuthorization(key string) string {
	user, password, _ := strings.Cut(key, ":")
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// withPrefix puts no space after a prefix such as "Token token=".
func withPrefix(prefix, value string) string {
	if prefix == "" || strings.HasSuffix(prefix, "=") {
		return prefix + value
	}
	return prefix + " " + value
}

// masked returns a value as encode would, with all but its prefix masked.
func (c *Client) masked(g grant) string {
	prefix := c.prefixFor(g)
	if g.tokens != nil || prefix != "" && !g.hasOwnPrefix(prefix, g.key) {
		return withPrefix(prefix, secret.Masked)
	}
	word, _, _ := strings.Cut(g.key, " ")
	if prefix != "" && strings.EqualFold(word, prefix) {
		return withPrefix(word, secret.Masked)
	}
	return withPrefix(usualPrefixOf(g.key), secret.Masked)
}
