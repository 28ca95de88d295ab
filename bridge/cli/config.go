package cli

import (
	"log/slog"
	"os"
	"slices"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A config is what the flags, the variables and the env file say. Only the
// parser writes one; commands get it by value and derive what they need.
type config struct {
	app  App
	env  environment
	api  apiConfig
	http httpConfig

	// With mounts, api holds only what applies to them all: the filter and the mock.
	mountEntries []string
	mounts       []mountConfig
	// mountedAs is NAME=FILE in a mount's own config.
	mountedAs string

	mode, scripts, confirm string
	files, audit           string
	structured             bool
	watch                  bool
	limits                 bridge.Limits
	maxRequests            int
	rate                   rateFlag
	logLevel               slog.Level

	// pinned says that the variables of pinnedSettings do not count, and ignored lists those that are set.
	pinned  bool
	ignored []string

	// registeredAt holds the built-in APIs that a client's other entries serve, by base URL. Only setup knows it.
	registeredAt map[string]*API

	// settings holds the same values as text, each with its source.
	settings []setting
}

// An apiConfig describes one API, apart from the server that offers it.
type apiConfig struct {
	// builtIn is the chosen built-in API. It is nil if documents alone are served, or there is none.
	builtIn *API
	// specs are joined in order, after the built-in API.
	specs    []string
	overlays []string
	baseURL  string
	// headers holds each constant as NAME=VALUE.
	headers     []string
	mock        bool
	filter      catalog.Filter
	credentials credentialConfig
	tls         tlsConfig
}

// options returns the server's part of a bridge's options. The API's part is
// added by start.
func (c config) options() bridge.Options {
	limits := c.limits
	if !c.isSet("timeout") {
		limits.Timeout = 0 // A tool's own time-out counts then.
	}
	if !c.isSet("max-chars") {
		limits.MaxChars = 0 // Streams keep their own limits then, unless the client is known.
	}
	return bridge.Options{
		Name:        c.app.Name,
		Version:     c.app.Version,
		Mode:        bridge.Mode(c.mode),
		Scripts:     bridge.Scripts(c.scripts),
		Limits:      limits,
		MaxRequests: c.maxRequests,
		Rate:        c.rate.Rate,
		Structured:  c.structured,
		Files:       c.files,
		Confirm:     bridge.Confirm(c.confirm),
		Audit:       c.audit,
		Hints:       c.hints(),
		Logger:      newLogger(c.logLevel),
	}
}

// withoutAudit returns a copy for a command that calls nothing, and so must not create a log.
func (c config) withoutAudit() config {
	c.audit = ""
	c.mounts = slices.Clone(c.mounts)
	for i := range c.mounts {
		c.mounts[i].audit = ""
	}
	return c
}

func newLogger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}
