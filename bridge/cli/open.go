package cli

import (
	"context"
	"encoding/json"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/watch"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// connect reads the credentials and certificates.
func (s *settings) connect() (err error) {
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
	if s.api != nil && len(s.overlays) == 0 {
		return s.api.Catalog(), nil
	}
	s.remote = watch.NewRemote(s.newFetcher(s.spec).get)
	return s.load(ctx)
}

func (s *settings) load(ctx context.Context) (*catalog.Catalog, error) {
	return s.app.Load(ctx, s.source(s.api, s.spec, s.remote.Fetch))
}

// open is the Opener of further commands.
func (s *settings) open(locations ...string) ([]catalog.Source, catalog.Filter, error) {
	s.api = nil // so that a built-in's key stays at home
	if err := s.connect(); err != nil {
		return nil, catalog.Filter{}, err
	}
	var sources []catalog.Source
	f := s.newFetcher(locations...)
	for _, location := range locations {
		sources = append(sources, s.source(s.builtIn(location), location, f.fetch))
	}
	return sources, s.options.Filter, nil
}

func (s *settings) source(api *API, location string, fetch catalog.Fetch) catalog.Source {
	source := catalog.Source{Location: location, Overlays: s.overlays, Fetch: fetch}
	if api != nil {
		source.Location, source.Document = api.Name, api.Catalog().Document()
	}
	return source
}

// bridge builds the bridge that the settings describe.
func (s *settings) bridge(ctx context.Context) (*bridge.Bridge, error) {
	cat, err := s.catalog(ctx)
	if err != nil {
		return nil, err
	}
	o := s.options
	if s.sources["timeout"] == "" {
		o.Limits.Timeout = 0 // so that a tool's own time-out counts
	}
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

// follow, with --watch, hands each new catalog to reload and to any mock.
func (s *settings) follow(ctx context.Context, cat *catalog.Catalog, reload func(*catalog.Catalog) error) {
	if !s.watch {
		return
	}
	if s.remote == nil {
		s.options.Logger.Warn("--watch has nothing to watch: the API is built in and there is no --overlay")
		return
	}
	w := watch.Watcher{Load: s.load, Remote: s.remote, Apply: reload, Logger: s.options.Logger, Hints: hints}
	if s.mockAPI != nil {
		w.Apply = func(cat *catalog.Catalog) error { return s.mockAPI.replace(cat, reload) }
	}
	go w.Run(ctx, cat)
}
