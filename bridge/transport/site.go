package transport

import (
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A site knows the names under which the server may be reached, and the web
// pages that may call it.
type site struct {
	public         *url.URL // nil unless configured
	hosts, origins map[string]bool
	log            *slog.Logger
	hints          catalog.Hints
}

func newSite(o HTTPOptions) (*site, error) {
	s := &site{hosts: map[string]bool{"localhost": true}, origins: map[string]bool{}, log: o.Logger, hints: o.Hints}
	for _, host := range o.AllowHosts {
		u, err := url.Parse("//" + host)
		if err != nil || u.Host != host || u.Hostname() == "" || strings.Contains(host, "*") {
			return nil, catalog.SetAllowHosts.Errorf("the allowed host %q is not a host name, such as mcp.example.com", host)
		}
		s.hosts[hostname(host)] = true
	}
	for _, origin := range o.AllowOrigins {
		u, err := url.Parse(origin)
		if err != nil || u.Scheme == "" || u.Host == "" || len(u.Path) > 1 || strings.Contains(origin, "*") {
			return nil, catalog.SetAllowOrigins.Errorf("the allowed origin %q is not a scheme and a host, such as https://app.example.com", origin)
		}
		s.origins[address.Origin(u)] = true
	}
	if o.PublicURL != "" {
		u, err := url.Parse(o.PublicURL)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
			return nil, errors.New("the public URL must be like https://mcp.example.com/mcp, with no user, query or fragment")
		}
		if len(u.Path) <= 1 {
			u.Path = "/mcp"
		}
		s.public = u
		s.hosts[hostname(u.Host)] = true
		s.origins[address.Origin(u)] = true
	}
	return s, nil
}

// resource returns the URL of /mcp as the sender of r knows it.
func (s *site) resource(r *http.Request) url.URL {
	switch {
	case s.public != nil:
		return *s.public
	case r.TLS != nil:
		return url.URL{Scheme: "https", Host: r.Host, Path: "/mcp"}
	}
	return url.URL{Scheme: "http", Host: r.Host, Path: "/mcp"}
}

// guard keeps out what a web page could make a browser send: requests from
// another origin, and requests to a name that the page has pointed at this
// server. An IP address cannot be so pointed, and needs no allowing.
func (s *site) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.check(r); err != nil {
			refuse(w, r, s.log, http.StatusForbidden, s.hints.Explain(err))
			return
		}
		origin := r.Header.Get("Origin")
		if origin == "" {
			next.ServeHTTP(w, r)
			return
		}
		h := w.Header()
		h.Set("Vary", "Origin")
		h.Set("Access-Control-Allow-Origin", origin)
		h.Set("Access-Control-Expose-Headers", "WWW-Authenticate, Retry-After")
		if r.Method == http.MethodOptions { // a browser's preflight, which carries no token
			h.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
			w.WriteHeader(http.StatusNoContent)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *site) check(r *http.Request) error {
	host := hostname(r.Host)
	_, err := netip.ParseAddr(host)
	if err != nil && !s.hosts[host] {
		return catalog.SetAllowHosts.Errorf("the Host %.200q is not allowed", host)
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	u, err := url.Parse(origin)
	if err == nil && (s.origins[address.Origin(u)] || strings.EqualFold(u.Host, r.Host)) {
		return nil
	}
	return catalog.SetAllowOrigins.Errorf("the Origin %.200q is not allowed", origin)
}

func hostname(hostport string) string {
	return strings.ToLower((&url.URL{Host: hostport}).Hostname())
}
