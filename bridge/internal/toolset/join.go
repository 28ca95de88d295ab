package toolset

import (
	"maps"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Join returns one toolset that lists and finds the tools of several, whose names
// must differ. It has no API, so each tool is checked and built by its Owner.
func Join(cat *catalog.Catalog, sets []*Toolset, config Config) *Toolset {
	joined := &Toolset{Config: config, Catalog: cat, tools: map[string]*tool{}}
	for _, set := range sets {
		joined.Served = append(joined.Served, set.Served...)
		maps.Copy(joined.tools, set.tools)
	}
	joined.chooseMode()
	return joined
}

// Owner returns the toolset of the API that a tool belongs to.
func (s *Toolset) Owner(t *catalog.Tool) *Toolset { return s.tools[t.Name].owner }
