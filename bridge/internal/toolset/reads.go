package toolset

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Reads returns a toolset that serves only this one's reads, in the same mode. For
// a joined toolset, owners holds what Reads has made of each of its parts.
func (s *Toolset) Reads(owners map[*Toolset]*Toolset) *Toolset {
	reads := &Toolset{
		Config:          s.Config,
		Catalog:         s.Catalog,
		Served:          slices.DeleteFunc(slices.Clone(s.Served), func(t *catalog.Tool) bool { return !t.ReadOnly }),
		Searched:        s.Searched,
		WithholdsWrites: true,
		listsFirst:      s.listsFirst,
		tools:           make(map[string]*tool, len(s.tools)),
		routes:          s.routes,
	}
	for name, t := range s.tools {
		reads.tools[name] = &tool{Tool: t.Tool, owner: cmp.Or(owners[t.owner], reads), served: t.served && t.ReadOnly}
	}
	return reads
}
