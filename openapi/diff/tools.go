package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Tools lists what happens to the tools when one catalog replaces another,
// breaking changes first. Hidden tools count as absent.
func Tools(before, after *catalog.Catalog) []Change {
	return compare(version{before, visible(before)}, version{after, visible(after)}, nil)
}

// A version is a catalog with the tools of it that are served.
type version struct {
	catalog *catalog.Catalog
	served  []*catalog.Tool
}

// compare lists the known changes too; one that is CompoundBroken explains why
// its tool is missing.
func compare(before, after version, known []Change) []Change {
	olds, news := before.served, after.served
	routes := alignRoutes(before, after)
	successors := match(olds, news, routes)
	// Each catalog builds one schema at a time, but the two can work at once.
	var ahead sync.WaitGroup
	defer ahead.Wait()
	ahead.Go(func() {
		for _, old := range olds {
			if now := successors[old]; now != nil {
				now.Shapes()
				now.Detail()
			}
		}
	})
	was, is := schemesOf(before.catalog), schemesOf(after.catalog)
	changes, kept := slices.Clone(known), map[*catalog.Tool]bool{}
	for _, old := range olds {
		if now := successors[old]; now != nil {
			kept[now] = true
			changes = append(changes, slices.Concat(compareTools(old, now, routes), compareCredentials(old.Name, was.ways(old), is.ways(now)), brokenParts(old, changes))...)
		} else if !slices.ContainsFunc(known, func(c Change) bool { return c.Kind == CompoundBroken && c.Tool == old.Name }) {
			changes = append(changes, breaking(Removed, old.Name, "removed; it was "+describe(old)))
		}
	}
	for _, now := range news {
		if !kept[now] {
			changes = append(changes, harmless(Added, now.Name, "added: "+describe(now)))
		}
	}
	return breakingFirst(changes)
}

func visible(c *catalog.Catalog) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(c.Tools), func(t *catalog.Tool) bool { return t.Hidden })
}

// routes holds the route of each tool of two versions, spelt so that they compare.
type routes map[*catalog.Tool]string

// alignRoutes counts the servers' base paths if more routes then agree, as when one
// document writes the base path into its paths. A server that has only moved changes no route.
func alignRoutes(before, after version) routes {
	without, agreeWithout := spellRoutes(before, after, "", "")
	with, agreeWith := spellRoutes(before, after, catalog.BasePath(before.catalog.Server), catalog.BasePath(after.catalog.Server))
	if agreeWith > agreeWithout {
		return with
	}
	return without
}

func spellRoutes(before, after version, oldBase, newBase string) (spelt routes, agreeing int) {
	spelt = routes{}
	isOld := map[string]bool{}
	for _, t := range before.catalog.Tools {
		spelt[t] = route(t, oldBase)
		isOld[spelt[t]] = t.Parts == nil
	}
	for _, t := range after.catalog.Tools {
		spelt[t] = route(t, newBase)
		if isOld[spelt[t]] {
			agreeing++
		}
	}
	return spelt, agreeing
}

// match pairs tools by name and route, then by route, then by name.
func match(olds, news []*catalog.Tool, routes routes) map[*catalog.Tool]*catalog.Tool {
	successors, taken := map[*catalog.Tool]*catalog.Tool{}, map[*catalog.Tool]bool{}
	for _, key := range []func(*catalog.Tool) string{
		func(t *catalog.Tool) string { return t.Name + " " + routes[t] },
		func(t *catalog.Tool) string {
			if t.Parts != nil { // a compound has no route
				return t.Name
			}
			return routes[t]
		},
		func(t *catalog.Tool) string { return t.Name },
	} {
		free := map[string][]*catalog.Tool{}
		for _, t := range news {
			if !taken[t] {
				free[key(t)] = append(free[key(t)], t)
			}
		}
		for _, t := range olds {
			if found := free[key(t)]; successors[t] == nil && len(found) > 0 {
				successors[t], taken[found[0]], free[key(t)] = found[0], true, found[1:]
			}
		}
	}
	return successors
}

func compareTools(old, now *catalog.Tool, routes routes) []Change {
	var changes []Change
	if old.Name != now.Name {
		changes = append(changes, breaking(Renamed, old.Name, fmt.Sprintf("renamed to %s (%s)", now.Name, describe(now))))
	}
	if routes[old] != routes[now] {
		changes = append(changes, harmless(Moved, old.Name, fmt.Sprintf("moved from %s to %s", describe(old), describe(now))))
	}
	if was, is := effect(old), effect(now); old.ReadOnly && !now.ReadOnly {
		changes = append(changes, breaking(NowWrites, old.Name, "was a read and is now "+is))
	} else if was != is {
		changes = append(changes, harmless(Reclassified, old.Name, "was "+was+" and is now "+is))
	}
	if now.Deprecated && !old.Deprecated {
		changes = append(changes, harmless(Deprecated, old.Name, "is now deprecated"))
	}
	return slices.Concat(changes, compareArguments(old, now), compareDefaults(old, now), compareMedia(old, now), compareResponses(old, now))
}

func effect(t *catalog.Tool) string {
	switch {
	case t.ReadOnly:
		return "a read"
	case t.Destructive:
		return "a destructive write"
	}
	return "a write"
}

func compareArguments(old, now *catalog.Tool) []Change {
	if bytes.Equal(old.Shapes().Input, now.Shapes().Input) {
		return nil
	}
	sent, taken := jsonschema.Parse(old.Shapes().Input), jsonschema.Parse(now.Shapes().Input)
	requireInBody(sent, old.Detail(), now.Detail())
	requireInBody(taken, now.Detail(), old.Detail())
	if taken.Additional == nil { // The bridge refuses other arguments.
		taken.Additional = &jsonschema.Schema{Never: true}
	}
	changes := inputChanges(old.Name, sent, taken)
	for _, name := range taken.Names {
		if sent.Properties[name] == nil && !slices.Contains(taken.Required, name) {
			changes = append(changes, Change{Kind: ArgumentAdded, Tool: old.Name, Field: name, Message: "new optional argument " + name})
		}
	}
	return changes
}

// compareDefaults looks at those of x-mcp, which the bridge sends.
func compareDefaults(old, now *catalog.Tool) []Change {
	was := map[string]string{}
	for _, a := range old.Detail().Args {
		was[a.Name] = string(a.Default)
	}
	var changes []Change
	for _, a := range now.Detail().Args {
		before, kept := was[a.Name]
		after := string(a.Default)
		if kept && ((before == "") != (after == "") || !jsonschema.Equal(before, after)) {
			changes = append(changes, Change{Kind: DefaultChanged, Tool: old.Name, Field: a.Name,
				Message: fmt.Sprintf("argument %s now has default %s (was %s)", a.Name, cmp.Or(after, "none"), cmp.Or(before, "none"))})
		}
	}
	return changes
}

// requireInBody marks the fields that an optional body needs, which the input
// schema cannot, if the other version lets a call send one too.
func requireInBody(s *jsonschema.Schema, own, other *catalog.Detail) {
	if own.Body == nil || other.Body == nil || own.Body.Required || other.Body.Required {
		return
	}
	for _, a := range own.Args {
		setRequired(s, a.Name, a.Required)
	}
}

func setRequired(s *jsonschema.Schema, name string, required bool) {
	s.Required = slices.DeleteFunc(s.Required, func(other string) bool { return other == name })
	if required {
		s.Required = append(s.Required, name)
	}
}

// brokenParts finds a compound's uses of response fields that have gone.
func brokenParts(compound *catalog.Tool, changes []Change) []Change {
	if compound.Script != "" {
		return brokenScript(compound, changes)
	}
	var broken []Change
	for _, user := range compound.Parts {
		for _, reference := range references(tree.Read(string(user.Arguments))) {
			used := keysOf(reference)
			i := slices.IndexFunc(compound.Parts, func(p catalog.Part) bool { return len(used) > 0 && p.Key == used[0] })
			if i < 0 || !losesField(changes, compound.Parts[i].Tool, used[1:]) {
				continue
			}
			field := strings.TrimPrefix(strings.TrimPrefix(reference, used[0]), ".")
			message := fmt.Sprintf("the compound is broken: part %s uses %s, which %s no longer returns", user.Key, field, compound.Parts[i].Tool)
			broken = append(broken, breaking(CompoundBroken, compound.Name, message))
		}
	}
	return broken
}

// brokenScript counts any breaking change to a tool that the script calls, since
// what it uses of the tool cannot be known.
func brokenScript(compound *catalog.Tool, changes []Change) []Change {
	var broken []Change
	for _, part := range compound.Parts {
		if slices.ContainsFunc(changes, func(c Change) bool { return c.Breaking && c.Tool == part.Tool }) {
			broken = append(broken, breaking(CompoundBroken, compound.Name, "the script may be broken: it calls "+part.Tool+", which has a breaking change"))
		}
	}
	return broken
}

// losesField reports whether a tool's response has lost a field, or one around it.
func losesField(changes []Change, tool string, keys []string) bool {
	return slices.ContainsFunc(changes, func(c Change) bool {
		if c.Kind != ResponseRemoved || c.Tool != tool {
			return false
		}
		removed := keysOf(c.Field)
		return len(removed) > 0 && len(removed) <= len(keys) && slices.Equal(removed, keys[:len(removed)])
	})
}

func references(value *tree.Node) []string {
	reference, ok := strings.CutPrefix(value.Str(), "$parts.")
	if ok {
		return []string{reference}
	}
	var found []string
	for _, member := range slices.Concat(value.Members(), value.Items()) {
		found = append(found, references(member.Value)...)
	}
	return found
}

// keysOf returns a path's keys without its indexes, and none if it is no path.
func keysOf(text string) []string {
	path, _ := tree.ParsePath(text)
	var keys []string
	for i, step := range path {
		// A part's own key may be a number.
		if step.Kind != tree.ByIndex || i == 0 {
			keys = append(keys, step.Key)
		}
	}
	return keys
}
