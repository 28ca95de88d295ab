package upstream

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// NoPrefix is the KeyPrefix with which a key is sent bare.
const NoPrefix = "none"

// Credentials are what the bridge proves itself with. They are sent only to
// the origin of the base URL.
type Credentials struct {
	// Key is sent as the document's security scheme says: "user:password" for
	// basic authentication, and a bearer token if the document declares none.
	Key string
	// KeySource supplies a key that renews, in place of Key.
	KeySource *KeySource
	// Keys holds a key for each named scheme, for APIs that take several.
	Keys map[string]string
	// KeyPrefix replaces the word that the scheme puts before a key.
	KeyPrefix string
	// Headers are sent with every request.
	Headers map[string]string
	// OAuth, if it has a ClientID, fetches the bearer token.
	OAuth oauth.Config
	// Pin is the SHA-256, in hex, of the only certificate that the API may have.
	Pin string
	// Hint tells the model what to do when the API wants a credential and none
	// is set.
	Hint string

	isForMock bool
}

// IsSet reports whether there is any credential. A version header is none.
func (c Credentials) IsSet() bool {
	return len(c.values()) > 0 || c.KeySource != nil || c.OAuth.ClientID != ""
}

// ForMock returns the credentials without whatever would run a program or reach a
// real server.
func (c Credentials) ForMock() Credentials {
	c.KeySource, c.OAuth, c.Pin = nil, oauth.Config{}, ""
	c.isForMock = true
	return c
}

// values returns the secrets that are known from the start.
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
	if strings.ContainsFunc(strings.Join(all, "")+c.KeyPrefix, unicode.IsControl) {
		return errors.New("a credential holds a line break or other control character")
	}
	if c.Key != "" && c.KeySource != nil {
		return errors.New("there is both a key and a source of keys")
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
	return c.OAuth.Check()
}
