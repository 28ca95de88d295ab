package bridge

import (
	"context"

	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/bridge/internal/tokenstore"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
)

// Credentials holds a Key or a KeySource, sent as the document's security scheme
// says or after a KeyPrefix; Keys by scheme name; Headers for every request; OAuth;
// and the Pin of the API's certificate.
type Credentials = upstream.Credentials

// NoPrefix is the KeyPrefix with which a key is sent bare.
const NoPrefix = upstream.NoPrefix

// OAuth holds a ClientID and, unless a person logs in, a ClientSecret or a
// RefreshToken. A TokenURL or an Issuer replaces the document's endpoints, Scopes and
// Parameters go with the requests for tokens, and a Store keeps those that rotate.
type OAuth = oauth.Config

// A KeySource supplies a key on first use, and again after a 401.
type KeySource = upstream.KeySource

// NewKeySource returns a source that calls fetch, never twice at once. Fetch sets
// its own time limit, returns when its context ends, and keeps secrets out of its errors.
func NewKeySource(fetch func(context.Context) (string, error)) *KeySource {
	return upstream.NewKeySource(fetch)
}

// A TokenStore keeps logins and rotated refresh tokens. Processes can share its file.
type TokenStore = tokenstore.Store

// NewTokenStore returns the store in a file or, given no path, one in memory.
func NewTokenStore(path string) *TokenStore { return tokenstore.New(path) }

// DefaultTokenPath returns the file that the login command writes, or "" if the
// user has no config folder.
func DefaultTokenPath() string { return tokenstore.DefaultPath() }
