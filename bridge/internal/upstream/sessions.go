package upstream

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/bridge/internal/tokenstore"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A sessionSet holds every OAuth session that a client and those before it have
// made. A reload so keeps its tokens, and their masks.
type sessionSet struct {
	clients []*oauth.Session
	// passwords are by the name of their scheme.
	passwords map[string][]*oauth.Session
	all       []*oauth.Session
}

// openSessions gives each scheme that carries a token the sessions that can fetch one.
func (c *Client) openSessions(cat *catalog.Catalog, timeout time.Duration, earlier *Client) error {
	config := &c.credentials.OAuth
	mayUseOAuth := config.ClientID != "" || c.credentials.KeySource != nil || isUserAndPassword(c.credentials.Key) || len(c.credentials.Keys) > 0
	if !mayUseOAuth || c.credentials.isForMock {
		return nil
	}
	c.sessions.passwords = map[string][]*oauth.Session{}
	if earlier != nil {
		config.Store = earlier.credentials.OAuth.Store
		c.sessions.inherit(earlier.sessions)
	}
	config.Store = cmp.Or(config.Store, tokenstore.New(""))
	site := oauth.Site{API: c.base, DocumentOrigin: cat.Origin, HTTP: c.http, Timeout: timeout}
	c.openPasswordSessions(site)
	if config.ClientID != "" {
		err := c.openClientSessions(site)
		if err != nil {
			return err
		}
	}
	return c.checkReload(earlier)
}

func (set *sessionSet) inherit(earlier sessionSet) {
	set.clients, set.all = slices.Clone(earlier.clients), slices.Clone(earlier.all)
	for name, sessions := range earlier.passwords {
		set.passwords[name] = slices.Clone(sessions)
	}
}

// share returns a session among the known that is like the new one, or else adds that.
func (set *sessionSet) share(known []*oauth.Session, session *oauth.Session) (*oauth.Session, []*oauth.Session) {
	index := slices.IndexFunc(known, session.IsLike)
	if index >= 0 {
		return known[index], known
	}
	set.all = append(set.all, session)
	return session, append(known, session)
}

func (c *Client) openPasswordSessions(site oauth.Site) {
	set, config := &c.sessions, c.credentials.OAuth
	for _, s := range c.schemes {
		key := cmp.Or(c.credentials.Keys[s.Name], c.credentials.Key)
		isFetched := key == "" && c.credentials.KeySource != nil
		if !s.carriesToken() || !isFetched && !isUserAndPassword(key) || !oauth.TakesPassword(config, s.Scheme) {
			continue
		}
		userAndPassword := func(context.Context) (string, error) { return key, nil }
		if isFetched {
			userAndPassword = c.credentials.KeySource.key
		}
		session := oauth.NewPasswordSession(config, site, s.Scheme, userAndPassword)
		s.passwordSession, set.passwords[s.Name] = set.share(set.passwords[s.Name], session)
	}
}

func (c *Client) openClientSessions(site oauth.Site) error {
	var best *scheme
	for _, s := range c.schemes {
		if !s.isOAuth() {
			continue
		}
		c.openClientSession(s, site)
		if best == nil || s.sessionFit > best.sessionFit {
			best = s
		}
	}
	if best == nil {
		best = newScheme(catalog.Bearer(""))
		c.openClientSession(best, site)
	}
	// A scheme that names no endpoint borrows the best one's token. Where no scheme
	// can carry it, the document is wrong, since the user has set OAuth up.
	borrowers := slices.DeleteFunc(slices.Clone(c.schemes), func(s *scheme) bool { return !s.carriesToken() })
	if len(borrowers) == 0 {
		borrowers = []*scheme{c.assumed}
	}
	for _, s := range borrowers {
		if s.session == nil || !s.session.HasEndpoint() {
			s.session, s.sessionFit = best.session, best.sessionFit
		}
	}
	return c.checkSessions(best.session)
}

// checkSessions fails unless some scheme is known to have a token endpoint that can
// be used. The operations of another say so when they are called.
func (c *Client) checkSessions(best *oauth.Session) error {
	problem := best.Problem()
	for _, session := range c.sessions.all {
		if !session.HasEndpoint() || session.MustDiscover() {
			continue
		}
		if session.Problem() == nil {
			return nil
		}
		problem = session.Problem()
	}
	return problem
}

func (c *Client) openClientSession(s *scheme, site oauth.Site) {
	session := oauth.NewSession(c.credentials.OAuth, site, s.Scheme)
	s.sessionFit = session.Fit()
	// A login goes to the first such scheme unless it is told otherwise.
	offersOtherLogin := func(other *oauth.Session) bool { return other.OffersLogin() && !other.IsLike(session) }
	if slices.ContainsFunc(c.sessions.clients, offersOtherLogin) {
		session.Choice = s.Name
	}
	s.session, c.sessions.clients = c.sessions.share(c.sessions.clients, session)
}

// checkReload refuses a document that would now send a secret somewhere else.
func (c *Client) checkReload(earlier *Client) error {
	if earlier == nil {
		return nil
	}
	var known []string
	if earlier.base != nil {
		known = append(known, address.Origin(earlier.base))
	}
	for _, session := range earlier.sessions.all {
		known = append(known, session.Origins()...)
	}
	for _, session := range c.sessions.all {
		for _, origin := range session.Origins() {
			if !slices.Contains(known, origin) {
				return fmt.Errorf("the document now names the authorization server %s; a reload does not move credentials, so restart to use it", origin)
			}
		}
	}
	return nil
}

// LoginSession returns the named scheme's session or, given no name, the first
// that offers a login.
func (c *Client) LoginSession(name string) (*oauth.Session, error) {
	for _, s := range append(slices.Clone(c.schemes), c.assumed) {
		if s.session != nil && (s.Name == name || name == "" && s.session.OffersLogin()) {
			return s.session, nil
		}
	}
	if name != "" {
		return nil, fmt.Errorf("the document has no security scheme %q that takes an OAuth token", name)
	}
	return nil, catalog.SetLoginURL.Errorf("the document names nowhere to log in")
}

// Close ends the fetches of credentials that are still running.
func (c *Client) Close() {
	for _, session := range c.sessions.all {
		session.Close()
	}
	c.credentials.KeySource.Close()
}
