package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/internal/watch"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/join"
)

// A loader makes one API's catalog, and makes it again when its documents change.
type loader struct {
	app     App
	api     apiConfig
	access  access
	remote  *watch.Remote
	fetcher *fetcher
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
	l := &loader{app: c.app, api: api, access: access}
	// Only the first document may say where the credential goes.
	l.fetcher = newFetcher(access, api.baseURL, api.firstSpec())
	l.remote = watch.NewRemote(l.get)
	defer func() { l.fetcher.close() }()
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
	case len(api.specs) == 0:
		return errors.New("no API is built in: name a document with --spec FILE|URL")
	}
	return nil
}

// isCompiled reports whether the catalog is built in as it is, so that no
// document is read.
func (l *loader) isCompiled() bool {
	return l.api.builtIn != nil && len(l.api.overlays) == 0 && len(l.api.specs) == 0
}

func (l *loader) load(ctx context.Context) (*catalog.Catalog, error) {
	if l.isCompiled() {
		return l.api.builtIn.Catalog(), nil
	}
	cat, err := join.Load(ctx, l.compile, l.api.baseURL, l.api.sources(l.remote.Fetch)...)
	if err != nil {
		return nil, err
	}
	cat.Curated = l.api.builtIn != nil
	return cat, nil
}

// compile makes the catalog of one of the API's documents.
func (l *loader) compile(ctx context.Context, source catalog.Source) (*catalog.Catalog, error) {
	if source.Document != nil && len(source.Overlays) == 0 {
		return l.api.builtIn.Catalog(), nil
	}
	// A first document that was not fetched has named the API's address by now.
	first := source.Earlier
	if first != nil && len(first.Joined) == 0 && first.Origin == "" && l.fetcher.home == nil && catalog.IsURL(first.Server) {
		l.fetcher = newFetcher(l.access, first.Server)
	}
	return l.app.Load(ctx, source)
}

func (l *loader) get(ctx context.Context, location string, header http.Header) (*http.Response, error) {
	return l.fetcher.get(ctx, location, header)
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

// sources lists the API's documents in the order in which they are joined.
func (a apiConfig) sources(fetch catalog.Fetch) []catalog.Source {
	var sources []catalog.Source
	if a.builtIn != nil {
		document := a.builtIn.Catalog().Document()
		sources = append(sources, catalog.Source{Location: a.builtIn.Name, Document: document, Overlays: a.overlays, Fetch: fetch})
	}
	for _, spec := range a.specs {
		sources = append(sources, catalog.Source{Location: spec, Overlays: a.overlays, Fetch: fetch})
	}
	return sources
}

// firstSpec returns the location of the first document, or "" if that is built in.
func (a apiConfig) firstSpec() string {
	if a.builtIn != nil {
		return ""
	}
	return a.specs[0]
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
		api := apiConfig{builtIn: c.app.builtIn(location), specs: []string{location}, overlays: c.api.overlays}
		sources = append(sources, api.sources(fetcher.fetch)[0])
	}
	return sources, c.api.filter, nil
}
