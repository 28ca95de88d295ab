package cli

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/logosmcp/logos-mcp/bridge"
)

// An instance is a running bridge, with what it was made from.
type instance struct {
	*bridge.Bridge
	loader *loader
	// mock is nil without --mock.
	mock *mockAPI
}

// start builds a bridge for an API, with the server's options.
func (c config) start(ctx context.Context, api apiConfig, options bridge.Options) (*instance, error) {
	cat, loader, err := c.loadAPI(ctx, api)
	if err != nil {
		return nil, err
	}
	if err := c.checkAddress(api, cat); err != nil {
		return nil, err
	}
	options.BaseURL = api.baseURL
	options.Filter = api.filter
	options.Credentials = loader.access.credentials
	options.HTTPClient = loader.access.client
	options.Headers, _ = api.constantHeaders() // The parser has checked them.
	options.Settings, err = json.Marshal(c.shownSettings())
	if err != nil {
		return nil, err
	}
	var mock *mockAPI
	if api.mock {
		mock, err = listenMock(c.app, cat, "0")
		if err != nil {
			return nil, err
		}
		go func() { options.Logger.Error("the mock has stopped", "error", mock.serve()) }()
		options.BaseURL = mock.baseURL()
		options.Credentials = options.Credentials.ForMock()
	}
	b, err := bridge.New(cat, options)
	if err != nil {
		return nil, err
	}
	return &instance{Bridge: b, loader: loader, mock: mock}, nil
}

// watch reloads the bridge, and its mock, whenever the documents change.
func (i *instance) watch(ctx context.Context, logger *slog.Logger) {
	reload := i.Reload
	if i.mock != nil {
		reload = i.mock.replaceBefore(i.Reload)
	}
	i.loader.watch(ctx, i.Catalog(), reload, logger)
}
