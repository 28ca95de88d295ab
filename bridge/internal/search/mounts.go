package search

import (
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// cutMount returns the mount that a request's chunks name, and the chunks without
// that name. A name that is also a word of the titles, as "mail" may be, stays in
// unless it clearly stands for the mount. A request that names two favours neither.
func (v *vocabulary) cutMount(chunks []string) (mount string, rest []string) {
	var certain, possible []string
	for i, chunk := range chunks {
		name, after := v.openingMount(chunk)
		switch {
		case name == "":
			rest = append(rest, chunk)
		case after != "":
			certain = append(certain, name)
			rest = append(rest, after)
		case !v.titled(strings.ToLower(name)) || standsApart(chunks, i):
			certain = append(certain, name)
		default:
			possible = append(possible, name)
			rest = append(rest, chunk)
		}
	}
	named := certain
	if named == nil {
		named = possible
	}
	if len(slices.Compact(named)) != 1 {
		return "", rest
	}
	return named[0], rest
}

// openingMount returns the longest mount's name that a chunk is, or that opens it as
// it opens a tool's name, and what follows that name.
func (v *vocabulary) openingMount(chunk string) (mount, after string) {
	chunk = strings.TrimSuffix(unpunctuated(chunk), "'s")
	for _, name := range v.mounts {
		if len(name) <= len(mount) || len(name) > len(chunk) || !strings.EqualFold(chunk[:len(name)], name) {
			continue
		}
		rest := chunk[len(name):]
		if rest == "" || rest[0] == '_' {
			mount, after = name, strings.TrimPrefix(rest, "_")
		}
	}
	return mount, after
}

// standsApart reports whether a chunk says where to act, as "mail" does in "list
// drafts in mail" and "mail list drafts".
func standsApart(chunks []string, at int) bool {
	if at > 0 {
		return strings.EqualFold(chunks[at-1], "in") || strings.EqualFold(chunks[at-1], "on")
	}
	return len(chunks) > 2 && language().verbs[strings.ToLower(chunks[1])] != unstated
}

// toolsOf returns the tools of a mount.
func (x *Index) toolsOf(mount string) []*catalog.Tool {
	var tools []*catalog.Tool
	for _, e := range x.entries {
		if mount != "" && e.Mount == mount {
			tools = append(tools, e.Tool)
		}
	}
	return tools
}
