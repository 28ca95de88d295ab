package upstream

import (
	"slices"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
)

// A secretList is a client's secrets at one time. Making one is too slow for each call.
type secretList struct {
	fetched []string
	all     secret.List
}

// Secrets returns every value that no output may hold.
func (c *Client) Secrets() secret.List {
	fetched := c.FetchedSecrets()
	if fetched == nil {
		return c.given
	}
	known := c.secrets.Load()
	if known == nil || !slices.Equal(known.fetched, fetched) {
		known = &secretList{fetched: fetched, all: c.given.With(fetched...)}
		c.secrets.Store(known)
	}
	return known.all
}

// FetchedSecrets returns the latest keys and tokens that were not known from the start.
func (c *Client) FetchedSecrets() []string {
	var fetched []string
	if c.credentials.KeySource != nil {
		fetched = c.credentials.KeySource.source.Secrets()
	}
	for _, session := range c.sessions.all {
		fetched = append(fetched, session.Secrets()...)
	}
	return fetched
}
