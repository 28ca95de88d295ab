package bridge

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/search"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
)

// Past either of these, Auto mode is Search.
const (
	maxListedTools = 64
	maxListedBytes = 100_000
)

// A toolset is one catalog as served. It never changes, so a call that holds
// one is safe from a reload.
type toolset struct {
	options *Options
	catalog *catalog.Catalog
	api     *upstream.Client
	served  []*catalog.Tool
	// tools also holds the hidden ones, which only a job's polling may use.
	tools map[string]*tool
	// searchTools is empty unless the mode is Search.
	searchTools map[string]*tool
	index       func() *search.Index
	listed      func() []*mcp.Tool
}

type tool struct {
	*catalog.Tool
	set    *toolset
	served bool

	once  sync.Once
	ready prepared
}

// prepared is what a tool builds on first use.
type prepared struct {
	definition *mcp.Tool
	checker    func() *request.Checker
}

func (b *Bridge) newToolset(cat *catalog.Catalog, earlier *upstream.Client) (*toolset, error) {
	o := &b.options
	s := &toolset{options: o, catalog: cat, tools: make(map[string]*tool, len(cat.Tools))}
	var err error
	if s.served, err = o.Filter.Apply(cat); err != nil {
		return nil, err
	}
	config := upstream.Config{BaseURL: o.BaseURL, Credentials: o.Credentials, Forwards: len(o.ForwardHeaders) > 0, HTTP: o.HTTPClient}
	if s.api, err = upstream.New(cat, config, earlier); err != nil {
		return nil, err
	}
	for _, warning := range cat.Warnings {
		o.Logger.Warn(warning)
	}
	if len(s.served) == 0 {
		o.Logger.Warn("the document has no operations to serve")
	}
	for _, t := range cat.Tools {
		s.tools[t.Name] = &tool{Tool: t, set: s}
	}
	for _, t := range s.served {
		s.tools[t.Name].served = true
	}
	if o.Mode == Search || o.Mode == Auto && s.tooLarge() {
		s.searchTools = s.newSearchTools()
	}
	s.index = sync.OnceValue(func() *search.Index { return search.NewIndex(s.served) })
	s.listed = sync.OnceValue(s.list)
	return s, nil
}

func (s *toolset) tooLarge() bool {
	if len(s.served) > maxListedTools {
		return true
	}
	total := 0
	for _, t := range s.served {
		total += size(s.tools[t.Name].prepared().definition)
	}
	return total > maxListedBytes
}

// size is close to the length of a definition's JSON, without making it.
func size(t *mcp.Tool) int {
	const punctuation = 130
	input, _ := t.InputSchema.(json.RawMessage)
	output, _ := t.OutputSchema.(json.RawMessage)
	return len(t.Name) + len(t.Description) + len(input) + len(output) + punctuation
}

func (s *toolset) list() []*mcp.Tool {
	definitions := []*mcp.Tool{}
	for _, name := range []string{searchToolsName, describeToolName, callReadName, callWriteName} {
		if t := s.searchTools[name]; t != nil {
			definitions = append(definitions, t.prepared().definition)
		}
	}
	for _, t := range s.served {
		if s.searchTools == nil || t.Pinned && s.searchTools[t.Name] == nil {
			definitions = append(definitions, s.tools[t.Name].prepared().definition)
		}
	}
	return slices.Clip(definitions)
}

func (s *toolset) has(name string) bool {
	return s.searchTools[name] != nil || s.tools[name] != nil && s.tools[name].served
}

// find returns a served tool, or an error that points to the nearest one.
func (s *toolset) find(name string) (*tool, error) {
	if t := s.tools[name]; t != nil && t.served {
		return t, nil
	}
	names := make([]string, len(s.served))
	for i, t := range s.served {
		names[i] = t.Name
	}
	if s.searchTools != nil && validate.Nearest(name, names) == "" {
		return nil, fmt.Errorf("there is no tool %.80q; find one with search_tools", name)
	}
	return nil, fmt.Errorf("there is no tool %.80q%s", name, validate.Suggest(name, names))
}

func (t *tool) prepared() *prepared {
	t.once.Do(func() { t.ready = t.prepare() })
	return &t.ready
}
