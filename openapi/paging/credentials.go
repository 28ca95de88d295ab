package paging

import (
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Credentials lists the query parameters that an API's schemes fill.
func Credentials(schemes []catalog.Scheme) []string {
	var names []string
	for _, scheme := range schemes {
		if scheme.In == catalog.Query {
			names = append(names, scheme.Key)
		}
	}
	return names
}

// isCredential knows the listed names, and the usual ones unless the tool pages by them.
func (p *Plan) isCredential(name string, listed []string) bool {
	if slices.Contains(listed, name) {
		return true
	}
	parameter := p.inQuery(name)
	if parameter != nil && parameter.Kind != loose {
		return false
	}
	isScheme := func(scheme string) bool { return fold(scheme) == fold(name) }
	if slices.ContainsFunc(slices.Concat(p.tool.Detail().Security...), isScheme) {
		return true
	}
	return credentialNames[fold(name)] || strings.HasSuffix(fold(name), "apikey") || credentialWords.hasWordOf(name)
}

// WithoutCredentials returns a link as it is spelt, less the parameters that
// credentials fill. The credentials are as in Walk.
func (p *Plan) WithoutCredentials(link string, credentials []string) string {
	address, query, _ := strings.Cut(link, "?")
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		escaped, _, _ := strings.Cut(pair, "=")
		name, _ := url.QueryUnescape(escaped)
		return p.isCredential(name, credentials)
	})
	return strings.TrimSuffix(address+"?"+strings.Join(kept, "&"), "?")
}
