package shape

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// parseFields returns nil if fields asks for everything. Where it keeps every
// key, only its exclusions are returned.
func parseFields(fields string) tree.Selectors {
	selectors := tree.ParseSelectors(fields)
	if slices.ContainsFunc(selectors, keepsEverything) {
		_, exclusions := split(selectors)
		return exclusions
	}
	return selectors
}

func keepsEverything(s tree.Selector) bool {
	return !s.Excludes && len(s.Path) == 1 && s.Path[0].Kind == tree.AnyKey
}

func split(selectors tree.Selectors) (kept, exclusions tree.Selectors) {
	for _, s := range selectors {
		if s.Excludes {
			exclusions = append(exclusions, s)
		} else {
			kept = append(kept, s)
		}
	}
	return kept, exclusions
}

func pathsOf(selectors tree.Selectors) []tree.Path {
	paths := make([]tree.Path, len(selectors))
	for i, s := range selectors {
		paths[i] = s.Path
	}
	return paths
}

// below returns what remains of the paths inside the value at this place. It
// returns none if one of them ends on the way, and so takes all of the value.
func below(paths []tree.Path, at tree.Path) []tree.Path {
	for _, step := range at {
		rests, ends := tree.Advance(paths, step)
		if ends {
			return nil
		}
		paths = rests
	}
	return paths
}

// narrowed returns selectors that show only the value at this place, and show it
// as the given ones do, so that an offset into it means the same.
func narrowed(selectors tree.Selectors, at tree.Path) tree.Selectors {
	kept, exclusions := split(selectors)
	var narrow tree.Selectors
	for _, rest := range below(pathsOf(kept), at) {
		narrow = append(narrow, tree.Selector{Path: slices.Concat(at, rest)})
	}
	if narrow == nil {
		narrow = tree.Selectors{{Path: at}}
	}
	for _, exclusion := range exclusions {
		if below([]tree.Path{exclusion.Path}, at) != nil {
			narrow = append(narrow, exclusion)
		}
	}
	return narrow
}

// inMember respells selectors for an answer that is one member of the present one.
func inMember(selectors tree.Selectors, member tree.Step) tree.Selectors {
	var inside tree.Selectors
	for _, s := range selectors {
		for _, rest := range below([]tree.Path{s.Path}, tree.Path{member}) {
			inside = append(inside, tree.Selector{Path: rest, Excludes: s.Excludes})
		}
	}
	return inside
}
