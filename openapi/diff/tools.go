package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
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
	successors := match(olds, news)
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
			changes = append(changes, slices.Concat(compareTools(old, now), compareCredentials(old.Name, was.ways(old), is.ways(now)), brokenParts(old, changes))...)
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

// match pairs tools by name and route, then by route, then by name.
func match(olds, news []*catalog.Tool) map[*catalog.Tool]*catalog.Tool {
	successors, taken := map[*catalog.Tool]*catalog.Tool{}, map[*catalog.Tool]bool{}
	for _, key := range []func(*catalog.Tool) string{
		func(t *catalog.Tool) string { return t.Name + " " + route(t, "") },
		func(t *catalog.Tool) string {
			if t.Parts != nil { // a compound has no route
				return t.Name
			}
			return route(t, "")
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

func compareTools(old, now *catalog.Tool) []Change {
	var changes []Change
	if old.Name != now.Name {
		changes = append(changes, breaking(Renamed, old.Name, fmt.Sprintf("renamed to %s (%s)", now.Name, describe(now))))
	}
	if route(old, "") != route(now, "") {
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
	sent, taken := parse(old.Shapes().Input), parse(now.Shapes().Input)
	sent.requireInBody(old.Detail(), now.Detail())
	taken.requireInBody(now.Detail(), old.Detail())
	taken.closed = taken.additional == nil // the bridge refuses other arguments
	changes := inputChanges(old.Name, sent, taken)
	for _, name := range taken.names {
		if sent.properties[name] == nil && !taken.required[name] {
			changes = append(changes, Change{Kind: ArgumentAdded, Tool: old.Name, Field: name, Message: "new optional argument " + name})
		}
	}
	return changes
}

// compareDefaults looks at those of x-mcp, which the bridge sends.
func compareDefaults(old, now *catalog.Tool) []Change {
	was := map[string]gjson.Result{}
	for _, a := range old.Detail().Args {
		was[a.Name] = gjson.ParseBytes(a.Default)
	}
	var changes []Change
	for _, a := range now.Detail().Args {
		before, kept := was[a.Name]
		if after := gjson.ParseBytes(a.Default); kept && (before.Exists() != after.Exists() || !equal(before, after)) {
			changes = append(changes, Change{Kind: DefaultChanged, Tool: old.Name, Field: a.Name,
				Message: fmt.Sprintf("argument %s now has default %s (was %s)", a.Name, cmp.Or(after.Raw, "none"), cmp.Or(before.Raw, "none"))})
		}
	}
	return changes
}

// requireInBody marks the fields that an optional body needs, which the input
// schema cannot, if the other version lets a call send one too.
func (s *schema) requireInBody(own, other *catalog.Detail) {
	if own.Body == nil || other.Body == nil || own.Body.Required || other.Body.Required {
		return
	}
	for _, a := range own.Args {
		s.required[a.Name] = a.Required
	}
}

// brokenParts finds a compound's uses of response fields that have gone.
func brokenParts(compound *catalog.Tool, changes []Change) []Change {
	var broken []Change
	for _, user := range compound.Parts {
		for _, reference := range references(gjson.ParseBytes(user.Arguments)) {
			key, path, _ := strings.Cut(reference, ".")
			i := slices.IndexFunc(compound.Parts, func(p catalog.Part) bool { return p.Key == key })
			if i >= 0 && slices.ContainsFunc(changes, func(c Change) bool {
				return c.Kind == ResponseRemoved && c.Tool == compound.Parts[i].Tool && strings.HasPrefix(withoutItems(path), withoutItems(c.Field))
			}) {
				broken = append(broken, breaking(CompoundBroken, compound.Name, fmt.Sprintf("the compound is broken: part %s uses %s, which %s no longer returns", user.Key, path, compound.Parts[i].Tool)))
			}
		}
	}
	return broken
}

func references(value gjson.Result) []string {
	if reference, ok := strings.CutPrefix(value.Str, "$parts."); ok {
		return []string{reference}
	}
	var found []string
	if value.Type == gjson.JSON {
		for _, member := range value.ForEach {
			found = append(found, references(member)...)
		}
	}
	return found
}

// withoutItems writes both "a.0.b" and "a[].b" as "a.b.".
func withoutItems(path string) string {
	steps := strings.Split(strings.ReplaceAll(path, "[]", ""), ".")
	return strings.Join(slices.DeleteFunc(steps, func(step string) bool { return strings.Trim(step, "0123456789") == "" }), ".") + "."
}
