package upstream

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/renew"
	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Proof is what Authorize has put on a request.
type Proof struct {
	grants []grant
}

type anonymousKey struct{}

// Anonymously returns a context whose requests get no credential.
func Anonymously(ctx context.Context) context.Context {
	return context.WithValue(ctx, anonymousKey{}, true)
}

// knownKey stands in for a key that has not been fetched.
func (c *Client) knownKey() string {
	if c.credentials.KeySource != nil {
		return secret.Masked
	}
	return c.credentials.Key
}

// Supplies reports whether the bridge sets a parameter itself, so that the
// model need not and cannot.
func (c *Client) Supplies(arg catalog.Arg, security [][]string) bool {
	if arg.In == catalog.Header && c.headers.Get(arg.Wire) != "" {
		return true
	}
	fillsArg := func(g grant) bool { return g.In == arg.In && strings.EqualFold(g.Key, arg.Wire) }
	return slices.ContainsFunc(c.grants(security, c.knownKey()), fillsArg)
}

// grantsBeside leaves out those that a caller's own headers replace.
func (c *Client) grantsBeside(forwarded http.Header, security [][]string, generalKey string) []grant {
	grants := c.grants(security, generalKey)
	if len(forwarded) == 0 {
		return grants
	}
	return slices.DeleteFunc(grants, func(g grant) bool { return g.In == catalog.Header && forwarded.Get(g.Key) != "" })
}

// Authorize adds the credentials to a request for the base URL's origin, and
// those that a caller forwards over them. It may wait for one to be fetched.
func (c *Client) Authorize(r *http.Request, security [][]string, forwarded http.Header) (Proof, error) {
	if !c.trusts(r.URL) {
		return Proof{}, nil
	}
	ctx := r.Context()
	if ctx.Value(anonymousKey{}) != nil {
		addHeaders(r, c.constants)
		return Proof{}, nil
	}
	grants := c.grantsBeside(forwarded, security, c.knownKey())
	var fetchedKey *renew.Token
	if c.credentials.KeySource != nil && slices.ContainsFunc(grants, mayUseGeneralKey) {
		var err error
		fetchedKey, err = c.credentials.KeySource.source.Get(ctx)
		if err != nil {
			return Proof{}, nothingSent("no key", err)
		}
		// The key's form may change the choice.
		grants = c.grantsBeside(forwarded, security, fetchedKey.Value)
	}
	for i := range grants {
		value, err := c.obtain(ctx, &grants[i], fetchedKey)
		if err != nil {
			return Proof{}, err
		}
		grants[i].put(r, c.encode(grants[i], value))
	}
	addHeaders(r, c.headers)
	addHeaders(r, forwarded)
	return Proof{grants: grants}, nil
}

func mayUseGeneralKey(g grant) bool { return g.isGeneral || g.passwordSession != nil }

// obtain returns a grant's value, and notes in the grant how that is renewed.
func (c *Client) obtain(ctx context.Context, g *grant, fetchedKey *renew.Token) (string, error) {
	err := c.refusal(*g)
	if err != nil {
		return "", unsent(err)
	}
	usesFetchedKey := g.isGeneral && fetchedKey != nil
	if g.tokens == nil && usesFetchedKey {
		g.source, g.token = c.credentials.KeySource.source, fetchedKey
	}
	if g.tokens == nil {
		return g.key, nil
	}
	g.source = g.tokens.Source
	g.token, err = g.source.Get(ctx)
	if err == nil {
		return g.token.Value, nil
	}
	if usesFetchedKey {
		// The password may have changed since it was fetched.
		c.credentials.KeySource.source.Discard(fetchedKey)
	}
	return "", nothingSent("no OAuth token", err)
}

func nothingSent(lack string, cause error) error {
	return unsent(fmt.Errorf("%s, so nothing was sent: %w", lack, cause))
}

func unsent(err error) error {
	failure := call.NoCredential.Wrap(err)
	failure.Unsent = true
	return failure
}

// Pretend is Authorize with every secret masked, for showing a request. It runs
// and fetches nothing.
func (c *Client) Pretend(r *http.Request, security [][]string, forwarded http.Header) error {
	if !c.trusts(r.URL) {
		return nil
	}
	for _, g := range c.grantsBeside(forwarded, security, c.knownKey()) {
		err := c.refusal(g)
		if err != nil {
			return unsent(err)
		}
		g.put(r, c.masked(g))
	}
	addHeaders(r, c.headers)
	addHeaders(r, forwarded)
	for name := range r.Header {
		isOurs := c.headers[name] != nil && c.constants[name] == nil
		isCallers := forwarded[name] != nil && !secret.IsPlain(name, forwarded.Get(name))
		if isOurs || isCallers {
			r.Header[name] = []string{secret.Masked}
		}
	}
	return nil
}

func (g grant) put(r *http.Request, text string) {
	switch g.In {
	case catalog.Query:
		setQuery(r.URL, g.Key, text)
	case catalog.Cookie:
		request.AddCookie(r.Header, g.Key+"="+text)
	default:
		r.Header.Set(g.Key, text)
	}
}

func addHeaders(r *http.Request, headers http.Header) {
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

// setQuery gives a name one escaped value, and keeps the order of the rest. A
// job's Location may hold the key already.
func setQuery(u *url.URL, name, value string) {
	name = url.QueryEscape(name) + "="
	others := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(entry string) bool { return entry == "" || strings.HasPrefix(entry, name) })
	u.RawQuery = strings.Join(append(others, name+value), "&")
}

// Renews reports whether a refused credential can be replaced.
func (p Proof) Renews() bool {
	return slices.ContainsFunc(p.grants, func(g grant) bool { return g.source != nil })
}

// Renew replaces the credentials that the API has refused. It does so at once, since
// the next call may come from another process, which would find them in the store.
func (p Proof) Renew(ctx context.Context) error {
	for _, g := range p.grants {
		if g.source == nil {
			continue
		}
		g.source.Discard(g.token)
		_, err := g.source.Get(ctx)
		if err != nil {
			return err
		}
	}
	return nil
}
