package cli

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A strayAddressError is a base URL that was set for one built-in API and has
// reached another API.
type strayAddressError struct {
	// source is where the base URL came from, and owner is the built-in API that it belongs to.
	source, owner string
	// chosen is the API that is served, and home its own address.
	chosen, home string
}

func (e *strayAddressError) Error() string {
	return e.problem() + "; pass --base-url to say which is meant, or run setup again to pin a client's entry"
}

func (e *strayAddressError) problem() string {
	return fmt.Sprintf("%s holds the address of %s, but %s is at %s", e.source, e.owner, e.chosen, e.home)
}

// checkAddress refuses to send one API's calls and credential to where a
// built-in API lives, unless a flag says so.
func (c config) checkAddress(api apiConfig, cat *catalog.Catalog) error {
	source := c.sourceOf("base-url")
	if source == fromFlag || api.baseURL == "" || api.mock {
		return nil
	}
	owner := c.ownerOf(api.baseURL)
	if owner == nil || owner == api.builtIn {
		return nil
	}
	isHere := func(server string) bool { return samePlace(server, api.baseURL) }
	servers := serversOf(cat)
	if len(servers) == 0 || slices.ContainsFunc(servers, isHere) {
		return nil
	}
	chosen := cmp.Or(cat.Title, "the document's API")
	if api.builtIn != nil {
		chosen = api.builtIn.Name
	}
	home := c.hideSecret("base-url", servers[0])
	return &strayAddressError{source: c.env.describe(source), owner: owner.Name, chosen: chosen, home: home}
}

// ownerOf returns the built-in API that lives at an address, or nil.
func (c config) ownerOf(address string) *API {
	if owner := c.registeredAt[strings.TrimRight(address, "/")]; owner != nil {
		return owner
	}
	owner := c.app.builtInOnPortOf(address)
	if owner == nil || !samePlace(owner.Catalog().Server, address) {
		return nil
	}
	return owner
}

// serversOf lists the whole URLs of a catalog's server and its operations' own.
func serversOf(cat *catalog.Catalog) []string {
	servers := []string{cat.Server}
	for _, tool := range cat.Tools {
		if tool.Parts == nil {
			servers = append(servers, tool.Detail().Server)
		}
	}
	return slices.DeleteFunc(servers, func(server string) bool { return !catalog.IsURL(server) })
}

// builtInOnPortOf returns the built-in API whose own server has the address's port, or nil.
func (a App) builtInOnPortOf(address string) *API {
	_, port := hostAndPort(address)
	if port == "" {
		return nil
	}
	for i, api := range a.APIs {
		_, own := hostAndPort(api.Catalog().Server)
		if own == port {
			return &a.APIs[i]
		}
	}
	return nil
}

func samePlace(a, b string) bool {
	hostA, portA := hostAndPort(a)
	hostB, portB := hostAndPort(b)
	return hostA == hostB && portA == portB
}

// hostAndPort calls this machine localhost, however the address spells it.
func hostAndPort(address string) (host, port string) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return "", ""
	}
	host = strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	ip := net.ParseIP(host)
	if ip.IsLoopback() || ip.IsUnspecified() {
		host = "localhost"
	}
	return host, u.Port()
}
