package upstream

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Credentials are what the bridge proves itself with. They are sent only to
// the origin of the base URL.
type Credentials struct {
	// Key is sent as the document's security scheme says: "user:password" for
	// basic authentication, and a bearer token if the document declares none.
	Key string
	// Keys holds a key for each named scheme, for APIs that take several.
	Keys map[string]string
	// Headers are sent with every request.
	Headers map[string]string
	// OAuth, if it has a ClientID, fetches the bearer token.
	OAuth OAuth
	// Hint tells the model what to do when the API wants a credential and none
	// is set.
	Hint string
}

// IsSet reports whether there is any credential. A version header is none.
func (c Credentials) IsSet() bool { return len(c.values()) > 0 || c.OAuth.ClientID != "" }

// values returns the secrets.
func (c Credentials) values() []string {
	values := []string{c.Key, c.OAuth.ClientSecret, c.OAuth.RefreshToken}
	values = slices.AppendSeq(values, maps.Values(c.Keys))
	for name, value := range c.Headers {
		if !secret.IsPlain(name, value) {
			values = append(values, value)
		}
	}
	return slices.DeleteFunc(values, func(v string) bool { return v == "" })
}

func (c Credentials) check(schemes []catalog.Scheme) error {
	all := slices.AppendSeq(c.values(), maps.Values(c.Headers))
	if strings.ContainsFunc(strings.Join(all, ""), unicode.IsControl) {
		return errors.New("a credential holds a line break or other control character")
	}
	var names []string
	for _, scheme := range schemes {
		names = append(names, scheme.Name)
	}
	for name := range c.Keys {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the document has no security scheme %q; it has %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

func (c *Client) scheme(name string) catalog.Scheme {
	for _, scheme := range c.schemes {
		if scheme.Name == name {
			return scheme
		}
	}
	return catalog.Bearer(name)
}

// A grant is a scheme with its key; an empty key stands for the OAuth token.
type grant struct {
	catalog.Scheme
	key string
}

// grants picks the alternative that the credentials fit best: a whole one
// before a part, and named keys before the general one.
func (c *Client) grants(security [][]string) []grant {
	var best []grant
	bestScore := 0
	for _, names := range security {
		var grants []grant
		score, key, whole := 0, c.credentials.Key, 100
		for _, name := range names {
			switch scheme := c.scheme(name); {
			case c.credentials.Keys[name] != "":
				grants, score = append(grants, grant{scheme, c.credentials.Keys[name]}), score+4
			case scheme.In == catalog.Header && c.headers.Get(scheme.Key) != "":
				score++
			case c.tokens != nil && scheme.Prefix == "Bearer":
				grants, score = append(grants, grant{Scheme: scheme}), score+3
			case key != "":
				// A key's form says whether it is a user and password.
				if score += 2; (scheme.Prefix == "Basic") == strings.Contains(key, ":") {
					score++
				}
				grants, key = append(grants, grant{scheme, key}), ""
			default:
				whole = 0
			}
		}
		if score+whole > bestScore {
			best, bestScore = grants, score+whole
		}
	}
	return best
}

// Supplies reports whether the bridge sets a parameter itself, so that the
// model need not and cannot.
func (c *Client) Supplies(arg catalog.Arg, security [][]string) bool {
	if arg.In == catalog.Header && c.headers.Get(arg.Wire) != "" {
		return true
	}
	return slices.ContainsFunc(c.grants(security), func(g grant) bool { return g.In == arg.In && strings.EqualFold(g.Key, arg.Wire) })
}

// Authorize adds the credentials to a request for the base URL's origin, and
// those that a caller forwards over them. It returns any OAuth token that it
// used, which is a secret too.
func (c *Client) Authorize(r *http.Request, security [][]string, forwarded http.Header) (token string, err error) {
	err = c.authorize(r, security, forwarded, func(g grant) (string, error) {
		if g.key != "" {
			return g.encode(), nil
		}
		token, err = c.tokens.get(r.Context())
		return "Bearer " + token, err
	})
	return token, err
}

// Pretend is Authorize with every secret masked, for showing a request.
func (c *Client) Pretend(r *http.Request, security [][]string, forwarded http.Header) {
	_ = c.authorize(r, security, forwarded, func(g grant) (string, error) { return strings.TrimSpace(g.Prefix + " " + secret.Masked), nil })
	for name := range r.Header {
		isOurs := c.headers[name] != nil && c.constants[name] == nil
		isCallers := forwarded[name] != nil && !secret.IsPlain(name, forwarded.Get(name))
		if isOurs || isCallers {
			r.Header[name] = []string{secret.Masked}
		}
	}
}

func (c *Client) authorize(r *http.Request, security [][]string, forwarded http.Header, value func(grant) (string, error)) error {
	if !c.trusts(r.URL) {
		return nil
	}
	for _, g := range c.grants(security) {
		if g.In == catalog.Header && forwarded.Get(g.Key) != "" {
			continue
		}
		text, err := value(g)
		switch {
		case err != nil:
			return err
		case g.In == catalog.Query:
			setQuery(r.URL, g.Key, text)
		case g.In == catalog.Cookie:
			request.AddCookie(r.Header, g.Key+"="+text)
		default:
			r.Header.Set(g.Key, text)
		}
	}
	for _, headers := range []http.Header{c.headers, forwarded} {
		for name, values := range headers {
			switch name {
			case "Cookie":
				request.AddCookie(r.Header, values[0])
			case "Host": // net/http ignores it among the headers
				r.Host = values[0]
			default:
				r.Header[name] = values
			}
		}
	}
	return nil
}

// setQuery gives a name one escaped value, and keeps the order of the rest. A
// job's Location may hold the key already.
func setQuery(u *url.URL, name, value string) {
	name = url.QueryEscape(name) + "="
	others := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(entry string) bool { return entry == "" || strings.HasPrefix(entry, name) })
	u.RawQuery = strings.Join(append(others, name+value), "&")
}

func (g grant) encode() string {
	switch {
	case g.In == catalog.Query:
		return url.QueryEscape(g.key)
	case g.Prefix == "" || strings.HasPrefix(strings.ToLower(g.key), strings.ToLower(g.Prefix)+" "):
		return g.key
	case g.Prefix == "Basic":
		// A key alone is a user with no password, as at Stripe.
		user, password, _ := strings.Cut(g.key, ":")
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
	}
	return g.Prefix + " " + g.key
}

// Advice says what to do about a 401 to a request, and which setting would help.
func (c *Client) Advice(r *http.Request, security [][]string, forwarded http.Header) (string, catalog.Setting) {
	switch {
	case len(forwarded) > 0:
		return "The API did not accept the caller's credential for this.", ""
	case !c.credentials.IsSet() && c.credentials.Hint != "":
		return c.credentials.Hint, ""
	case !c.credentials.IsSet():
		return "No credential is set.", catalog.SetCredential
	case !c.trusts(r.URL):
		return "No credential was sent, because this operation is on another origin than the base URL.", catalog.SetBaseURL
	case len(c.grants(security)) == 0 && len(c.headers) == len(c.constants):
		return "No credential was sent, because the document asks for none here that is set. A secret header goes with every request.", catalog.SetSecretHeader
	case c.tokens != nil:
		return "The API did not accept the OAuth token. The next call fetches a new one.", ""
	}
	return "The API did not accept the credential for this.", ""
}
