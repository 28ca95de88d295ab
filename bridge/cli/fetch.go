package cli

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"

	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A fetcher GETs documents. It sends the credential to one origin at most, and
// only once that has asked for it.
type fetcher struct {
	plain *http.Client
	// home is that origin, or nil; atAPI says that the base URL names it.
	home     *url.URL
	atAPI    bool
	signedIn func() (*upstream.Client, error)
	asked    atomic.Bool
}

func newFetcher(access access, baseURL string, documents ...string) *fetcher {
	f := &fetcher{
		plain: &http.Client{Transport: access.client.Transport, CheckRedirect: catalog.StayOnOrigin},
		atAPI: baseURL != "",
	}
	if f.atAPI {
		documents = []string{baseURL}
	}
	if access.credentials.IsSet() {
		f.home = commonOrigin(documents)
	}
	f.signedIn = sync.OnceValues(func() (*upstream.Client, error) {
		// The document's schemes are not known yet; these are the usual two.
		basic := catalog.Scheme{Name: "basic", In: catalog.Header, Key: "Authorization", Prefix: "Basic"}
		cat := &catalog.Catalog{Schemes: []catalog.Scheme{catalog.Bearer("bearer"), basic}}
		credentials := access.credentials
		credentials.Keys = nil
		return upstream.New(cat, upstream.Config{BaseURL: f.home.String(), Credentials: credentials, HTTP: access.client}, nil)
	})
	return f
}

// commonOrigin returns a URL if all among the locations share its origin.
func commonOrigin(locations []string) (common *url.URL) {
	for _, location := range locations {
		u, err := url.Parse(location)
		if err != nil || !catalog.IsURL(location) {
			continue
		}
		if common != nil && !catalog.SameOrigin(common, u) {
			return nil
		}
		common = u
	}
	return common
}

func (f *fetcher) fetch(ctx context.Context, location string) (*http.Response, error) {
	return f.get(ctx, location, nil)
}

func (f *fetcher) get(ctx context.Context, location string, header http.Header) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, err
	}
	maps.Copy(r.Header, header)
	if f.home == nil || !catalog.SameOrigin(r.URL, f.home) {
		return f.plain.Do(r)
	}
	if !f.asked.Load() {
		response, err := f.plain.Do(r)
		if err != nil || !f.asks(response.StatusCode) {
			return response, err
		}
		_ = response.Body.Close()
		f.asked.Store(true)
	}
	api, err := f.signedIn()
	if err != nil {
		return nil, err
	}
	return api.RoundTrip(r)
}

// asks counts a 404 only from the API itself, where it may hide a protected
// document.
func (f *fetcher) asks(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden || f.atAPI && status == http.StatusNotFound
}
