// Package address holds the rules for addresses that serving and signing in share.
package address

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Origin spells an origin as browsers do: in lower case, and without a default port.
func Origin(u *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return strings.TrimSuffix(strings.ToLower(catalog.Origin(u)), defaultPort)
}

// IsLoopback reports whether a host without a port is this machine.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// OfMetadata lists where an issuer may describe itself. OpenID Connect puts the
// well-known part after the issuer's path, RFC 8414 puts it before, and servers mix the two.
func OfMetadata(issuer string) []string {
	const openID, oauth = "/.well-known/openid-configuration", "/.well-known/oauth-authorization-server"
	u, err := url.Parse(issuer)
	if err != nil {
		return nil
	}
	origin, path := catalog.Origin(u), strings.TrimSuffix(u.EscapedPath(), "/")
	return slices.Compact([]string{origin + path + openID, origin + openID + path, origin + oauth + path, origin + path + oauth})
}
