// Package join makes one catalog of several that describe the same API:
//
//	cat := join.Catalogs(baseURL, council.Catalog(), live)
//
// The first catalog to declare a route has it, with its names, guards and hiding.
// Load does the same for documents that share their overlays.
package join

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Catalogs joins catalogs under one base URL and credential, and changes none of
// them. baseURL is the one that the bridge will be given, and may be empty.
func Catalogs(baseURL string, catalogs ...*catalog.Catalog) *catalog.Catalog {
	if len(catalogs) == 1 {
		return catalogs[0]
	}
	j := &joiner{
		joined: &catalog.Catalog{Joined: catalogs},
		routes: map[string]*catalog.Tool{},
		named:  map[string]*catalog.Tool{},
	}
	if len(catalogs) == 0 {
		return j.joined
	}
	j.chooseServer(baseURL, catalogs)
	for rank, cat := range catalogs {
		j.add(&member{Catalog: cat, rank: rank, kept: map[string]*catalog.Tool{}, winners: map[string]*catalog.Tool{}})
	}
	// The filter decides on a compound after its parts.
	j.joined.Tools = slices.Concat(j.operations, j.compounds)
	if !slices.ContainsFunc(catalogs, func(cat *catalog.Catalog) bool { return cat.Document == nil }) {
		j.joined.Document = sync.OnceValue(j.document)
	}
	return j.joined
}

type joiner struct {
	joined  *catalog.Catalog
	members []*member
	bases   bases

	operations, compounds []*catalog.Tool
	// routes holds the tool of each route so far, or nil if the route was removed.
	routes map[string]*catalog.Tool
	named  map[string]*catalog.Tool
}

// A member is one of the catalogs, with what has become of its tools and schemes.
type member struct {
	*catalog.Catalog
	rank int
	// place turns one of its paths into the joined catalog's.
	place func(path string) string
	// kept holds the copy of each tool that stays, and winners the earlier tool that
	// has the route of one that does not. Both go by the member's own names.
	kept, winners map[string]*catalog.Tool
	// schemeNames holds the joined catalog's name for each of its schemes.
	schemeNames map[string]string
	// borrowsSchemes says that it declares none, and takes those of the earlier members.
	borrowsSchemes bool
}

func (j *joiner) add(m *member) {
	j.members = append(j.members, m)
	m.place = j.placement(m)
	j.addSettings(m)
	j.addSchemes(m)
	j.addOperations(m)
	j.addCompounds(m)
	j.claimRoutes(m)
}

func (j *joiner) addSettings(m *member) {
	joined := j.joined
	if m.rank == 0 {
		joined.Fields = m.Fields
	}
	joined.Title = cmp.Or(joined.Title, m.Title)
	joined.Version = cmp.Or(joined.Version, m.Version)
	if !strings.Contains(joined.Instructions, m.Instructions) {
		joined.Instructions = strings.TrimSpace(joined.Instructions + " " + m.Instructions)
	}
	joined.Files = appendNew(joined.Files, m.Files...)
	joined.Warnings = appendNew(joined.Warnings, m.Warnings...)
	for _, prompt := range m.Prompts {
		if !slices.ContainsFunc(joined.Prompts, func(other catalog.Prompt) bool { return other.Name == prompt.Name }) {
			joined.Prompts = append(joined.Prompts, prompt)
		}
	}
}

// claimRoutes comes last, since two operations of one document may share a route.
func (j *joiner) claimRoutes(m *member) {
	for _, t := range m.Tools {
		kept := m.kept[t.Name]
		if kept != nil && t.Method != "" && t.AliasOf == "" {
			key := routeKey(kept.Method, kept.Path)
			j.routes[key] = cmp.Or(j.routes[key], kept)
		}
	}
	for _, route := range slices.Concat(m.Removed, m.Dropped) {
		method, written, _ := strings.Cut(route, " ")
		path := m.place(written)
		winner, isClaimed := j.routes[routeKey(method, path)]
		if winner != nil && winner.Rank < m.rank && !winner.Hidden && slices.Contains(m.Dropped, route) {
			j.warnOfWinner(m, route, "removed", winner)
		}
		if !isClaimed {
			j.routes[routeKey(method, path)] = nil
			j.joined.Removed = append(j.joined.Removed, method+" "+path)
		}
	}
}

func (j *joiner) warn(m *member, format string, args ...any) {
	j.joined.Warnings = append(j.joined.Warnings, fmt.Sprintf("document %d: ", m.rank+1)+fmt.Sprintf(format, args...))
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
