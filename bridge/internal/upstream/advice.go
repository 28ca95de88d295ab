package upstream

import (
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Refusal is a request that got a 401 or a 403.
type Refusal struct {
	Status    int
	Request   *http.Request
	Proof     Proof
	Security  [][]string
	Forwarded http.Header
}

// Advice says how the credential was sent, what else the operation takes, and
// which setting would help.
func (c *Client) Advice(r Refusal) (string, catalog.Setting) {
	others := c.otherAlternatives(r)
	takes := ""
	if len(others) > 0 && c.declaresSchemes() {
		takes = "The operation takes " + strings.Join(others, ", or ") + ". "
	}
	sent := c.describeSent(r)
	switch {
	case len(r.Forwarded) > 0:
		return takes + "The API did not accept the caller's credential for this.", ""
	case !c.credentials.IsSet() && c.credentials.Hint != "" && sent == "":
		return c.credentials.Hint, ""
	case !c.credentials.IsSet() && sent == "":
		return takes + "No credential is set.", catalog.SetCredential
	case !c.trusts(r.Request.URL):
		return "No credential was sent, because this operation is on another origin than the base URL.", catalog.SetBaseURL
	case sent == "":
		return takes + "No credential was sent, because the document asks for none here that is set. A secret header goes with every request.", catalog.SetSecretHeader
	}
	advice := "The API did not accept the credential, sent as " + sent + ". It may be wrong or expired."
	if r.Status == http.StatusForbidden {
		advice = "The credential was sent as " + sent + ". It may lack the right, or not have been recognised."
	}
	if len(others) > 0 && c.declaresSchemes() {
		advice += " Other schemes: " + strings.Join(others, ", ") + "."
	}
	return advice, c.settingFor(r, len(others) > 0)
}

// settingFor points to none where the way of sending is hardly in doubt.
func (c *Client) settingFor(r Refusal, hasOthers bool) catalog.Setting {
	for _, g := range r.Proof.grants {
		isBare := g.isAuthorization() && c.masked(g) == secret.Masked
		isGuessed := g.isAuthorization() && g.Prefix == "" && g.tokens == nil
		if isBare || isGuessed && !hasOthers && r.Status == http.StatusUnauthorized {
			return catalog.SetKeyPrefix
		}
	}
	if hasOthers && r.Status == http.StatusUnauthorized {
		return catalog.SetScheme
	}
	return ""
}

// declaresSchemes is false for the bearer token that the compiler assumes.
func (c *Client) declaresSchemes() bool {
	return len(c.schemes) != 1 || c.schemes[0].Scheme != c.assumed.Scheme
}

func (c *Client) describeSent(r Refusal) string {
	var sent []string
	for _, g := range r.Proof.grants {
		prefix := strings.TrimSpace(strings.TrimSuffix(c.masked(g), secret.Masked))
		sent = append(sent, g.describe(prefix))
	}
	var headers []string
	for name := range c.headers {
		if c.constants[name] == nil {
			headers = append(headers, "the header "+name)
		}
	}
	slices.Sort(headers)
	return strings.Join(append(sent, headers...), " with ")
}

func (c *Client) otherAlternatives(r Refusal) []string {
	var used []string
	for _, g := range r.Proof.grants {
		used = append(used, g.Name)
	}
	var others []string
	for _, names := range r.Security {
		if slices.Equal(names, used) {
			continue
		}
		var schemes []string
		for _, name := range names {
			s := c.scheme(name)
			schemes = append(schemes, s.describe(s.Prefix+s.KeyPrefix))
		}
		others = append(others, strings.Join(schemes, " with "))
	}
	return others
}

// describe gives "tokenAuth (header Authorization: Token …)" and the like.
func (s *scheme) describe(prefix string) string {
	place := string(s.In) + " " + s.Key
	if prefix != "" {
		place += ": " + withPrefix(prefix, "…")
	}
	if s.Deprecated {
		place += "; deprecated"
	}
	return s.Name + " (" + place + ")"
}
