// Package upstream sends requests to the API: where they go, with which
// credential, and how often.
package upstream

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/internal/trust"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Client talks to one API.
type Client struct {
	http *http.Client
	// base is nil when nobody has said where the API is.
	base        *url.URL
	explicit    bool
	rooted      bool
	credentials Credentials
	// headers go with every request. The constants among them are shown as they are.
	headers, constants http.Header
	schemes            []*scheme
	// assumed is the bearer token that is sent where the document has no fitting scheme.
	assumed  *scheme
	sessions sessionSet
	// given holds the secrets that are known from the start.
	given   secret.List
	secrets atomic.Pointer[secretList]
}

// Config is the user's side of a Client.
type Config struct {
	BaseURL     string
	Credentials Credentials
	// Headers are constants, and hold no credential.
	Headers map[string]string
	// Forwards says that callers' credentials will be passed on.
	Forwards bool
	HTTP     *http.Client
	// Timeout, if set, shortens the wait for an OAuth token.
	Timeout time.Duration
}

// New returns a client for the catalog's API. If it replaces an earlier one,
// the credentials stay with that one's origin.
func New(cat *catalog.Catalog, config Config, earlier *Client) (*Client, error) {
	httpClient := *config.HTTP
	c := &Client{http: &httpClient, explicit: config.BaseURL != "", credentials: config.Credentials}
	c.assumed = newScheme(catalog.Bearer("bearer"))
	for _, declared := range cat.Schemes {
		c.schemes = append(c.schemes, newScheme(declared))
	}
	httpClient.CheckRedirect = c.redirect
	if err := c.credentials.check(cat.Schemes); err != nil {
		return nil, err
	}
	if err := c.setHeaders(config.Headers, cat.Schemes); err != nil {
		return nil, err
	}
	var err error
	c.base, err = parseServer(cmp.Or(config.BaseURL, cat.Server))
	if err != nil && c.explicit {
		return nil, fmt.Errorf("the base URL %w", err)
	}
	c.given = secret.List{}.With(c.credentials.values()...)
	if c.base != nil && c.base.User != nil {
		c.useLogin(c.base.User)
	}
	c.rooted = c.base != nil && repeatsBasePath(cat, c.base)
	if c.credentials.IsSet() || config.Forwards {
		if err := c.checkOrigin(cat, earlier); err != nil {
			return nil, err
		}
	}
	if err := c.pinCertificate(earlier); err != nil {
		return nil, err
	}
	if err := c.openSessions(cat, config.Timeout, earlier); err != nil {
		return nil, err
	}
	return c, nil
}

// pinCertificate leaves the pin with the origin that had it first.
func (c *Client) pinCertificate(earlier *Client) error {
	if c.credentials.Pin == "" || c.base == nil {
		return nil
	}
	if earlier != nil && earlier.base != nil {
		c.http.Transport = earlier.http.Transport
		return nil
	}
	if c.base.Scheme != "https" {
		return catalog.SetBaseURL.Errorf("a certificate is pinned, but %s does not use https", catalog.Display(c.base))
	}
	var err error
	c.http.Transport, err = trust.Pin(c.http.Transport, c.base, c.credentials.Pin)
	return err
}

// useLogin sends the user and password of the base URL.
func (c *Client) useLogin(user *url.Userinfo) {
	password, _ := user.Password()
	key := user.Username() + ":" + password
	c.headers.Set("Authorization", cmp.Or(c.headers.Get("Authorization"), basicAuthorization(key)))
	c.given = c.given.With(key)
}

func (c *Client) checkOrigin(cat *catalog.Catalog, earlier *Client) error {
	if c.explicit || c.base == nil {
		return nil
	}
	if earlier != nil && !earlier.trusts(c.base) {
		return fmt.Errorf("the document now names the server %s; a reload does not move credentials, so restart to use it", catalog.Display(c.base))
	}
	if origin, _ := url.Parse(cat.Origin); cat.Origin != "" && !catalog.SameOrigin(origin, c.base) {
		return catalog.SetBaseURL.Errorf("the document from %s would send your credential to %s; if you trust that, make it the base URL", cat.Origin, catalog.Display(c.base))
	}
	return nil
}

// redirect follows a redirect on the same origin with any key in the query, as
// net/http does with those in headers.
func (c *Client) redirect(next *http.Request, via []*http.Request) error {
	if err := catalog.StayOnOrigin(next, via); err != nil {
		return err
	}
	for _, scheme := range c.schemes {
		key := via[0].URL.Query().Get(scheme.Key)
		wasSent := scheme.In == catalog.Query && key != ""
		if wasSent && !next.URL.Query().Has(scheme.Key) {
			setQuery(next.URL, scheme.Key, url.QueryEscape(key))
		}
	}
	return nil
}

func parseServer(address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || strings.Contains(address, "{") {
		return nil, errors.New("must be a whole http:// or https:// URL")
	}
	return u, nil
}

// repeatsBasePath reports a document that has no base path of its own and
// writes the base URL's into its paths, as FastAPI does. A few routes beside
// them, such as "/" or "/metrics", do not change that.
func repeatsBasePath(cat *catalog.Catalog, base *url.URL) bool {
	prefix := strings.TrimSuffix(base.Path, "/") + "/"
	if server, err := url.Parse(cat.Server); prefix == "/" || err != nil || strings.Trim(server.Path, "/") != "" {
		return false
	}
	balance := 0
	for _, t := range cat.Tools {
		if strings.HasPrefix(t.Path+"/", prefix) {
			balance++
		} else if t.Path != "" {
			balance--
		}
	}
	return balance > 0
}

// Server returns the URL that an operation's path is appended to. An
// operation's own server counts only when the user has set no base URL.
func (c *Client) Server(own string) (*url.URL, error) {
	server := c.base
	if own != "" && !c.explicit {
		if u, err := cmp.Or(c.base, &url.URL{}).Parse(own); err == nil {
			own = u.String()
		}
		server, _ = parseServer(own)
	} else if c.rooted {
		server = &url.URL{Scheme: c.base.Scheme, Host: c.base.Host, RawQuery: c.base.RawQuery}
	}
	if server == nil {
		return nil, catalog.SetBaseURL.Errorf("the document does not say where the API is")
	}
	return server, nil
}

func (c *Client) trusts(u *url.URL) bool { return c.base != nil && catalog.SameOrigin(u, c.base) }

// withoutURL drops the URL, whose query may hold a key, from net/http's errors.
func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		if strings.Contains(e.Err.Error(), "malformed ") {
			// net/http quotes the bytes, which may be left over from another caller's answer.
			return errors.New("the API's answer is not valid HTTP")
		}
		return e.Err
	}
	return err
}
