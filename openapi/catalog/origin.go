package catalog

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
)

// Fetch GETs a document's URL. The caller closes the response's body.
type Fetch func(ctx context.Context, location string) (*http.Response, error)

// IsURL reports whether a document's location is a URL, not a file path.
func IsURL(location string) bool {
	scheme, _, found := strings.Cut(location, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// Origin returns a URL's scheme, host and port.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// Display returns a URL without its user and query, which can hold a secret.
func Display(u *url.URL) string { return Origin(u) + u.EscapedPath() }

// MissingBasePath returns the path of the document's server if a base URL lacks
// it, and otherwise "".
func (c *Catalog) MissingBasePath(base *url.URL) string {
	path := BasePath(c.Server)
	if strings.Contains(path, "{") || strings.HasPrefix(path, "/.") || strings.Contains(base.EscapedPath()+"/", path+"/") {
		return ""
	}
	return path
}

// SameOrigin reports whether two URLs share scheme, host and port.
func SameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

func port(u *url.URL) string {
	if u.Scheme == "https" {
		return cmp.Or(u.Port(), "443")
	}
	return cmp.Or(u.Port(), "80")
}

// StayOnOrigin is an http.Client's CheckRedirect. It hands back, unfollowed, a
// redirect to another origin, and a 301 or 302 after a write, which net/http
// would turn into a GET that looks like success.
func StayOnOrigin(next *http.Request, via []*http.Request) error {
	status, method := next.Response.StatusCode, via[len(via)-1].Method
	moved := status == http.StatusMovedPermanently || status == http.StatusFound
	if len(via) >= 10 || !SameOrigin(next.URL, via[0].URL) || moved && method != http.MethodGet && method != http.MethodHead {
		return http.ErrUseLastResponse
	}
	// net/http names the previous URL here, whose query may hold an API key.
	next.Header.Del("Referer")
	return nil
}
