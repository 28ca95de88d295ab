package cli

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An instance is a running bridge, with what it was made from.
type instance struct {
	*bridge.Bridge
	// apis holds the one API, or the mounts that are served.
	apis []readyAPI
}

// A readyAPI is all that a bridge needs to serve an API.
type readyAPI struct {
	bridge.Mount
	loader *loader
	// mock is nil without --mock.
	mock *mockAPI
}

// start builds a bridge for an API, or for the mounts, with the server's options.
func (c config) start(ctx context.Context, api apiConfig, options bridge.Options) (*instance, error) {
	var err error
	options.Settings, err = json.Marshal(c.shownSettings())
	if err != nil {
		return nil, err
	}
	if c.mounts != nil {
		options.Filter = api.filter
		return c.startMounts(ctx, options)
	}
	ready, err := c.makeReady(ctx, api, options)
	if err != nil {
		return nil, err
	}
	b, err := bridge.New(ready.Catalog, ready.Options)
	if err != nil {
		return nil, err
	}
	return &instance{Bridge: b, apis: []readyAPI{ready}}, nil
}

// makeReady loads an API, and adds its part to the options.
func (c config) makeReady(ctx context.Context, api apiConfig, options bridge.Options) (readyAPI, error) {
	cat, loader, err := c.loadAPI(ctx, api)
	if err != nil {
		return readyAPI{}, err
	}
	if err := c.checkAddress(api, cat); err != nil {
		return readyAPI{}, err
	}
	options.BaseURL = api.baseURL
	options.Filter = api.filter
	options.Credentials = loader.access.credentials
	options.HTTPClient = loader.access.client
	options.Headers, _ = api.constantHeaders() // The parser has checked them.
	var mock *mockAPI
	if api.mock {
		mock, err = listenMock(c.app, cat, "0")
		if err != nil {
			return readyAPI{}, err
		}
		go func() { options.Logger.Error("the mock has stopped", "error", mock.serve()) }()
		options.BaseURL = mock.baseURL()
		options.Credentials = options.Credentials.ForMock()
	}
	return readyAPI{Mount: bridge.Mount{Catalog: cat, Options: options}, loader: loader, mock: mock}, nil
}

// startMounts loads the mounts side by side. One whose document does not come
// within the time-out is left out, so that the client does not give up on them all.
func (c config) startMounts(ctx context.Context, options bridge.Options) (*instance, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limits.Timeout)
	defer cancel()
	apis := make([]readyAPI, len(c.mounts))
	var loading sync.WaitGroup
	for i, m := range c.mounts {
		loading.Go(func() { apis[i] = m.makeMount(ctx, options.Logger) })
	}
	loading.Wait()
	var mounts []bridge.Mount
	for _, api := range apis {
		mounts = append(mounts, api.Mount)
	}
	b, err := bridge.NewMounted(mounts, options)
	if err != nil {
		return nil, err
	}
	for _, failed := range b.Unmounted() {
		apis = slices.DeleteFunc(apis, func(api readyAPI) bool { return api.Name == failed.Name })
	}
	return &instance{Bridge: b, apis: apis}, nil
}

func (m mountConfig) makeMount(ctx context.Context, logger *slog.Logger) readyAPI {
	ready, err := readyAPI{}, m.err
	if err == nil {
		options := m.guards()
		options.Logger = logger
		ready, err = m.makeReady(ctx, m.api, options)
	}
	if len(m.ignored) > 0 {
		logger.Warn("these variables have no effect in a mount's file", "file", m.file, "names", strings.Join(m.ignored, ","))
	}
	ready.Name, ready.Err = m.name, err
	return ready
}

// watch reloads each API, and its mock, whenever its documents change.
func (i *instance) watch(ctx context.Context, logger *slog.Logger) {
	for _, api := range i.apis {
		reload := func(cat *catalog.Catalog) error { return i.ReloadMount(api.Name, cat) }
		if api.mock != nil {
			reload = api.mock.replaceBefore(reload)
		}
		api.loader.watch(ctx, api.Catalog, reload, api.named(logger))
	}
}

func (a readyAPI) named(logger *slog.Logger) *slog.Logger {
	if a.Name == "" {
		return logger
	}
	return logger.With("mount", a.Name)
}
