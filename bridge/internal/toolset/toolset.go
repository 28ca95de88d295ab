// Package toolset is one API's tools as they are served, with the stages that
// find a call's tool, check its arguments and build its request.
package toolset

import (
	"cmp"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
)

// Past either of these, tools are found by search unless the operator says otherwise.
const (
	maxListedTools = 64
	maxListedBytes = 100_000
)

// Config says how a catalog is served.
type Config struct {
	API    *upstream.Client
	Filter catalog.Filter
	// Search forces search mode on or off. If it is nil, the size decides.
	Search *bool
	// NoScripts leaves out the compounds that are scripts.
	NoScripts bool
	// Unmounted names the mounts that could not be loaded.
	Unmounted []string
	// Forwarded names the headers that callers supply through their transport.
	Forwarded  []string
	Files      string
	Structured bool
	MaxChars   int
	Logger     *slog.Logger
}

// A Toolset never changes, so a call that holds one is safe from a reload.
type Toolset struct {
	Config
	Catalog *catalog.Catalog
	Served  []*catalog.Tool
	// Searched says that the tools are found by search, and not listed.
	Searched bool
	// WithholdsWrites marks the toolset of callers who may only read.
	WithholdsWrites bool
	// listsFirst keeps the tools of the first joined document listed beside the search.
	listsFirst bool
	// tools also holds the hidden ones, which only following a job may use.
	tools  map[string]*tool
	routes func() routeTable
	// hasAnswered is set by the first success, which shows that the base URL is right.
	hasAnswered atomic.Bool
}

type tool struct {
	*catalog.Tool
	owner  *Toolset
	served bool

	once     sync.Once
	prepared prepared
}

// New applies the filter to the catalog.
func New(cat *catalog.Catalog, config Config) (*Toolset, error) {
	served, err := config.Filter.Apply(cat)
	if err != nil {
		return nil, err
	}
	if config.NoScripts {
		served = slices.DeleteFunc(served, func(t *catalog.Tool) bool { return t.Script != "" })
	}
	s := &Toolset{Config: config, Catalog: cat, Served: served, tools: make(map[string]*tool, len(cat.Tools))}
	s.routes = sync.OnceValue(s.newRouteTable)
	for _, t := range cat.Tools {
		s.tools[t.Name] = &tool{Tool: t, owner: s}
	}
	for _, t := range served {
		s.tools[t.Name].served = true
	}
	for _, warning := range slices.Concat(cat.Warnings, config.Filter.Warnings(cat)) {
		s.Logger.Warn(warning)
	}
	if len(served) == 0 {
		s.Logger.Warn("the document has no operations to serve")
	}
	s.chooseMode()
	return s, nil
}

// Title names the API in a sentence.
func (s *Toolset) Title() string { return cmp.Or(s.Catalog.Title, "this API") }

// Tool returns a tool that the catalog is known to have, served or not.
func (s *Toolset) Tool(name string) *catalog.Tool { return s.tools[name].Tool }

// Serves reports whether callers may use the tool.
func (s *Toolset) Serves(name string) bool { return s.tools[name] != nil && s.tools[name].served }

// HasWrites reports whether any served tool changes something.
func (s *Toolset) HasWrites() bool {
	return slices.ContainsFunc(s.Served, func(t *catalog.Tool) bool { return !t.ReadOnly })
}

// HasStreams reports whether any served tool is known to give a stream or a job.
// It builds every tool's Detail.
func (s *Toolset) HasStreams() bool {
	return slices.ContainsFunc(s.Served, func(t *catalog.Tool) bool { return t.Detail().Streams() })
}

// Named returns the served tool that has a name, or the hash at its end, or nil.
func (s *Toolset) Named(name string) *catalog.Tool {
	if s.Serves(name) {
		return s.Tool(name)
	}
	t := s.Catalog.Find(name)
	if t == nil || !s.Serves(t.Name) {
		return nil
	}
	return t
}

// Lookup returns a served tool, or an error that points to the nearest one.
func (s *Toolset) Lookup(name string) (*catalog.Tool, error) {
	found := s.Named(name)
	if found != nil {
		return found, nil
	}
	for _, mount := range s.Unmounted {
		if strings.HasPrefix(name, mount+"_") {
			return nil, call.Invalid.Errorf("there is no tool %.80q: the mount %s could not be loaded; the bridge's log and its doctor command say why", name, mount)
		}
	}
	if s.WithholdsWrites {
		return nil, call.Advise(s.unknown(name), "Your token lacks the write scope, so only reads are served.")
	}
	return nil, s.unknown(name)
}

func (s *Toolset) unknown(name string) error {
	names := make([]string, len(s.Served))
	for i, t := range s.Served {
		names[i] = t.Name
	}
	if s.Searched && validate.Nearest(name, names) == "" {
		return call.Invalid.Errorf("there is no tool %.80q; find one with search_tools", name)
	}
	return call.Invalid.Errorf("there is no tool %.80q%s", name, validate.Suggest(name, names))
}
