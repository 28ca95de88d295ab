package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// connect reads the credentials and certificates, once.
func (s *settings) connect() (err error) {
	if s.options.HTTPClient != nil {
		return nil
	}
	if s.options.Credentials, err = s.credentials(); err != nil {
		return err
	}
	s.options.HTTPClient, err = s.httpClient()
	return err
}

// catalog returns the API that the settings choose.
func (s *settings) catalog(ctx context.Context) (*catalog.Catalog, error) {
	if err := s.connect(); err != nil {
		return nil, err
	}
	if s.api != nil && s.overlays == nil {
		return s.api.Catalog(), nil
	}
	return s.app.Load(ctx, s.source(s.api, s.spec))
}

// open is the Opener of further commands.
func (s *settings) open(locations ...string) ([]catalog.Source, error) {
	s.api = nil // so that a built-in's key stays at home
	var sources []catalog.Source
	for _, location := range locations {
		sources = append(sources, s.source(s.builtIn(location), location))
	}
	return sources, s.connect()
}

func (s *settings) source(api *API, location string) catalog.Source {
	source := catalog.Source{Location: location, Overlays: s.overlays, Fetch: s.fetcher(location)}
	if api != nil {
		source.Location, source.Document = api.Name, api.Catalog().Document()
	}
	return source
}

// fetcher GETs documents. The credential goes to the base URL's origin or, if
// none is set, to the document's own once that has asked for one.
func (s *settings) fetcher(document string) catalog.Fetch {
	return func(ctx context.Context, location string) (*http.Response, error) {
		r, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
		if err != nil {
			return nil, err
		}
		o := s.options
		plain := &http.Client{Transport: o.HTTPClient.Transport, CheckRedirect: catalog.StayOnOrigin}
		response, err := plain.Do(r)
		home := cmp.Or(o.BaseURL, document)
		if err != nil || !o.Credentials.IsSet() || !catalog.IsURL(home) || !asksForCredential(response.StatusCode, o.BaseURL != "") {
			return response, err
		}
		// The document's schemes are not known yet; these are the usual two.
		basic := catalog.Scheme{Name: "basic", In: catalog.Header, Key: "Authorization", Prefix: "Basic"}
		o.Credentials.Keys = nil
		api, err := upstream.New(&catalog.Catalog{Schemes: []catalog.Scheme{catalog.Bearer("bearer"), basic}},
			upstream.Config{BaseURL: home, Credentials: o.Credentials, HTTP: o.HTTPClient}, nil)
		_ = response.Body.Close()
		if err != nil {
			return nil, err
		}
		return api.RoundTrip(r)
	}
}

// asksForCredential counts a 404 only from the API itself, where it may hide a
// protected document.
func asksForCredential(status int, atAPI bool) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden || atAPI && status == http.StatusNotFound
}

// bridge builds the bridge that the settings describe.
func (s *settings) bridge(ctx context.Context) (*bridge.Bridge, error) {
	cat, err := s.catalog(ctx)
	if err != nil {
		return nil, err
	}
	o := s.options
	if s.mock {
		if o.BaseURL, err = s.startMock(cat); err != nil {
			return nil, err
		}
		o.Credentials.OAuth = bridge.OAuth{} // its token endpoint is real
	}
	if o.Settings, err = json.Marshal(s.effective()); err != nil {
		return nil, err
	}
	return bridge.New(cat, o)
}
