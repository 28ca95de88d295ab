package join

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// maxStem leaves room for a hash in the 48 characters of a derived name.
const maxStem = 43

func (j *joiner) addOperations(m *member) {
	for _, t := range m.Tools {
		if t.Method == "" {
			continue
		}
		path := m.place(t.Path)
		winner, isClaimed := j.routes[routeKey(t.Method, path)]
		if isClaimed {
			m.winners[t.Name] = winner
			j.warnOfLostRules(m, t, winner)
			continue
		}
		kept := j.keep(m, t)
		kept.Path = path
		kept.OtherPaths = appendNew(slices.Clone(t.OtherPaths), t.Path, catalog.Below(catalog.BasePath(j.joined.Server), path))
		kept.Detail = sync.OnceValue(func() *catalog.Detail { return j.detail(m, t) })
		if m.kept[t.AliasOf] != nil {
			kept.AliasOf = m.kept[t.AliasOf].Name
		}
		if t.Resource != nil && j.offers(t.Resource.URI) {
			kept.Resource = nil
		}
		j.operations = append(j.operations, kept)
	}
}

// warnOfLostRules speaks up, since whoever hid or guarded the tool takes its route to be safe.
func (j *joiner) warnOfLostRules(m *member, loser, winner *catalog.Tool) {
	if loser.AliasOf != "" || winner == nil || winner.Hidden {
		return
	}
	if loser.Hidden {
		j.warnOfWinner(m, loser.Route(), "hidden", winner)
	} else if isGuarded(loser) && !isGuarded(winner) {
		j.warnOfWinner(m, loser.Route(), "guarded", winner)
	}
}

func (j *joiner) warnOfWinner(m *member, route, rule string, winner *catalog.Tool) {
	j.warn(m, "%s is %s in vain: document %d declares it first, and serves it as %s", route, rule, winner.Rank+1, winner.Name)
}

func isGuarded(t *catalog.Tool) bool {
	return slices.ContainsFunc(t.Detail().Args, func(a catalog.Arg) bool { return a.Guard != nil })
}

func (j *joiner) offers(uri string) bool {
	return slices.ContainsFunc(j.operations, func(t *catalog.Tool) bool { return t.Resource != nil && t.Resource.URI == uri })
}

// keep copies a tool. If its name is taken, it gains a hash of the tool's own route,
// which no other document can change.
func (j *joiner) keep(m *member, t *catalog.Tool) *catalog.Tool {
	kept := *t
	kept.Rank = m.rank
	identity := t.Route()
	for j.named[kept.Name] != nil || kept.Name != t.Name && m.Tool(kept.Name) != nil {
		sum := sha256.Sum256([]byte(identity))
		kept.Hash = hex.EncodeToString(sum[:2])
		kept.Name = t.Name[:min(len(t.Name), maxStem)] + "_" + kept.Hash
		identity += "+"
	}
	j.named[kept.Name] = &kept
	m.kept[t.Name] = &kept
	return &kept
}

// detail makes a tool behave in the joined catalog as it did in its own.
func (j *joiner) detail(m *member, t *catalog.Tool) *catalog.Detail {
	detail := *t.Detail()
	kept := m.kept[t.Name]
	if kept.Path != t.Path {
		detail.Bind = nil // The typed client has the old path.
		detail.Server = movedServer(detail.Server, kept.Path, t.Path)
	}
	if detail.Fields == "" && m.Fields != j.joined.Fields {
		detail.Fields = m.Fields
		if m.Fields == "" {
			detail.Fields = "*"
		}
	}
	detail.Security = j.security(m, detail.Security)
	detail.Poll = j.poll(m, detail.Poll)
	return &detail
}

// movedServer keeps an operation's own server only if its address can stay the same.
func movedServer(server, path, written string) string {
	prefix, wasStripped := strings.CutSuffix(written, path)
	if server == "" || !wasStripped {
		return ""
	}
	return strings.TrimSuffix(server, "/") + prefix
}

// resolve returns the joined tool for a name that a member uses, or nil if its route is removed.
func (j *joiner) resolve(m *member, name string) *catalog.Tool {
	if m.Tool(name) == nil {
		return j.named[name]
	}
	return cmp.Or(m.kept[name], m.winners[name])
}

// poll follows a job through no route that an earlier document has hidden.
func (j *joiner) poll(m *member, own *catalog.Poll) *catalog.Poll {
	if own == nil {
		return nil
	}
	usable := func(name string) string {
		t := j.resolve(m, name)
		if t == nil || t.Hidden && t.Rank < m.rank {
			return ""
		}
		return t.Name
	}
	poll := *own
	poll.Tool = usable(own.Tool)
	poll.Cancel = usable(own.Cancel)
	if poll.Tool == "" {
		return nil
	}
	return &poll
}

func (j *joiner) addCompounds(m *member) {
	for _, t := range m.Tools {
		// An overlay gives its compounds to every document.
		isRepeated := j.named[t.Name] != nil && j.named[t.Name].Method == ""
		if t.Method != "" || isRepeated {
			continue
		}
		parts, lost := j.parts(m, t)
		if lost != "" {
			j.warn(m, "the compound %s is left out: an earlier document has the name or the route of %s", t.Name, lost)
			continue
		}
		kept := j.keep(m, t)
		kept.Parts = parts
		j.compounds = append(j.compounds, kept)
	}
}

// parts points a compound's parts at the joined tools, or names one that cannot be.
func (j *joiner) parts(m *member, compound *catalog.Tool) (parts []catalog.Part, lost string) {
	for _, part := range compound.Parts {
		t := j.resolve(m, part.Tool)
		if t == nil {
			return nil, part.Tool
		}
		isBolder := !t.ReadOnly && !part.Write || t.Destructive && !compound.Destructive
		isRenamedInScript := compound.Script != "" && t.Name != part.Tool
		if isBolder || isRenamedInScript {
			return nil, part.Tool
		}
		part.Tool = t.Name
		parts = append(parts, part)
	}
	return parts, ""
}
