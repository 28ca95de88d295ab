package toolset

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// chooseMode settles which tools are listed. Joining further documents takes no
// tool of the first off the list.
func (s *Toolset) chooseMode() {
	if s.Search != nil {
		s.Searched = *s.Search
		return
	}
	first := slices.DeleteFunc(slices.Clone(s.Served), func(t *catalog.Tool) bool { return t.Rank > 0 })
	hasOthers := len(first) < len(s.Served)
	// Tools that the operator has picked out are as good as curated.
	keepsOthersOff := hasOthers && s.Catalog.Curated && len(s.Filter.Include) == 0
	s.Searched = keepsOthersOff || s.isTooLargeToList(s.Served)
	s.listsFirst = s.Searched && hasOthers && !s.isTooLargeToList(first)
}

// Lists reports whether a served tool is in the tool list.
func (s *Toolset) Lists(t *catalog.Tool) bool {
	return !s.Searched || t.Pinned || s.listsFirst && t.Rank == 0
}

func (s *Toolset) isTooLargeToList(tools []*catalog.Tool) bool {
	if len(tools) > maxListedTools {
		return true
	}
	total := 0
	for _, t := range tools {
		total += Size(s.Definition(t))
	}
	return total > maxListedBytes
}
