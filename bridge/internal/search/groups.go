package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// A group holds the tools with one tag.
type group struct {
	name  string
	tools []*catalog.Tool
}

// groupsOf groups tools by tag, largest first. A tool with no tag goes under
// the first segment of its path that tells tools apart.
func groupsOf(tools []*catalog.Tool) []group {
	var groups []group
	at := map[string]int{}
	prefix := sharedPrefix(tools)
	for _, t := range tools {
		names := t.Tags
		if len(names) == 0 {
			segment, _, _ := strings.Cut(strings.TrimPrefix(t.Path, prefix), "/")
			names = []string{cmp.Or(segment, "other")}
		}
		for _, name := range names {
			if _, ok := at[name]; !ok {
				at[name] = len(groups)
				groups = append(groups, group{name: oneLine(name)})
			}
			groups[at[name]].tools = append(groups[at[name]].tools, t)
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(len(b.tools), len(a.tools)) })
	return groups
}

// sharedPrefix returns the segments that open every path, such as "/api/v1/".
func sharedPrefix(tools []*catalog.Tool) string {
	prefix := ""
	for _, t := range tools {
		if !strings.HasPrefix(t.Path, "/") {
			continue
		}
		prefix = cmp.Or(prefix, t.Path)
		for !strings.HasSuffix(prefix, "/") || !strings.HasPrefix(t.Path, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix
}

func (x *Index) group(name string) *group {
	for i := range x.groups {
		if name != "" && strings.EqualFold(x.groups[i].name, name) {
			return &x.groups[i]
		}
	}
	return nil
}

func (x *Index) overview() string {
	counts := make([]string, len(x.groups))
	for i, g := range x.groups {
		counts[i] = fmt.Sprintf("%s (%d)", clip.Within(g.name, maxSummary), len(g.tools))
	}
	return fmt.Sprintf("Search %d tools by what you want to do, or by tag: %s", len(x.entries), joinWithin(counts, maxOverview))
}
