package cli

import (
	"context"
	"errors"
	"log/slog"

	"github.com/logosmcp/logos-mcp/bridge/internal/watch"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A loader makes one API's catalog, and makes it again when its documents change.
type loader struct {
	app    App
	api    apiConfig
	access access
	remote *watch.Remote
}

// loadAPI returns an API's first catalog, and the loader of any later ones.
func (c config) loadAPI(ctx context.Context, api apiConfig) (*catalog.Catalog, *loader, error) {
	if err := c.app.checkLoadable(api); err != nil {
		return nil, nil, err
	}
	access, err := c.readAccess(api)
	if err != nil {
		return nil, nil, err
	}
	fetcher := newFetcher(access, api.baseURL, api.spec)
	l := &loader{app: c.app, api: api, access: access, remote: watch.NewRemote(fetcher.get)}
	defer fetcher.close()
	cat, err := l.load(ctx)
	return cat, l, err
}

func (a App) checkLoadable(api apiConfig) error {
	switch {
	case api.builtIn != nil:
		return nil
	case !a.AnySpec:
		return errors.New("this program has no API: its cli.App needs APIs, or AnySpec")
	case a.Load == nil:
		return errors.New("this program cannot read a document: its cli.App has AnySpec, which needs Load")
	case api.spec == "":
		return errors.New("no API is built in: name a document with --spec FILE|URL")
	}
	return nil
}

// isCompiled reports whether the catalog is built in as it is, so that no
// document is read.
func (l *loader) isCompiled() bool { return l.api.builtIn != nil && len(l.api.overlays) == 0 }

func (l *loader) load(ctx context.Context) (*catalog.Catalog, error) {
	if l.isCompiled() {
		return l.api.builtIn.Catalog(), nil
	}
	return l.app.Load(ctx, l.api.source(l.remote.Fetch))
}

// watch hands each new catalog to reload, in the background, until the context ends.
func (l *loader) watch(ctx context.Context, current *catalog.Catalog, reload reloadFunc, logger *slog.Logger) {
	if l.isCompiled() {
		logger.Warn("--watch has nothing to watch: the API is built in and there is no --overlay")
		return
	}
	watcher := watch.Watcher{Load: l.load, Remote: l.remote, Apply: reload, Logger: logger, Hints: hints}
	go watcher.Run(ctx, current)
}

// A reloadFunc serves a new catalog in place of the last.
type reloadFunc func(*catalog.Catalog) error

func (a apiConfig) source(fetch catalog.Fetch) catalog.Source {
	source := catalog.Source{Location: a.spec, Overlays: a.overlays, Fetch: fetch}
	if a.builtIn != nil {
		source.Location = a.builtIn.Name
		source.Document = a.builtIn.Catalog().Document()
	}
	return source
}

// open is the Opener of further commands.
func (c config) open(locations ...string) ([]catalog.Source, catalog.Filter, error) {
	// A built-in API's key must not go to these locations.
	access, err := c.readAccess(apiConfig{credentials: c.api.credentials, tls: c.api.tls})
	if err != nil {
		return nil, catalog.Filter{}, err
	}
	fetcher := newFetcher(access, c.api.baseURL, locations...)
	var sources []catalog.Source
	for _, location := range locations {
		api := apiConfig{builtIn: c.app.builtIn(location), spec: location, overlays: c.api.overlays}
		sources = append(sources, api.source(fetcher.fetch))
	}
	return sources, c.api.filter, nil
}
