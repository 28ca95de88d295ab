// Package search finds an API's tools from a request in plain words, and
// describes one within a size budget. It runs offline and knows no API.
package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// A field is a part of a tool that search reads.
type field uint8

// Fields are learned in this order, so that names say which words are whole
// and titles say how to split a path's run-together words.
const (
	nameField field = iota
	summaryField
	tagField
	pathField
	paramField
	leadField
	textField
	argumentField
	fields
)

const (
	// maxText is how much of a description is read, in bytes.
	maxText = 2000
	// maxEditors is how many tools have their arguments read, which is costly.
	maxEditors = 16
)

var fieldWeight = [fields]float32{nameField: .7, summaryField: 2, tagField: .5, pathField: 1.5, paramField: .3, leadField: 1, textField: .35, argumentField: .6}

// An Index ranks tools. It is safe for concurrent use.
type Index struct {
	vocabulary
	entries []entry
	groups  []group
}

// An entry is a tool as ranking sees it.
type entry struct {
	*catalog.Tool
	summary, path []word
	// subject is the path's last fixed segment: what the tool acts on.
	subject []word
	action  action
	// upsert marks a tool that creates or updates, which is to set.
	upsert bool
	// finder marks one of the API's own search operations.
	finder bool
	// plainness favours central, shallow operations, whatever the request.
	plainness float32
}

// NewIndex indexes the tools. It builds the details of only a few.
func NewIndex(tools []*catalog.Tool) *Index {
	x := &Index{
		vocabulary: vocabulary{brand: brandOf(tools), terms: map[string]*term{}, words: map[string]word{}, read: map[string][]word{}},
		entries:    make([]entry, len(tools)),
		groups:     groupsOf(tools),
	}
	words := make([][fields][]word, len(tools))
	for f := range paramField {
		for i, t := range tools {
			words[i][f] = x.learn(nil, fieldText(t, f), f)
			for _, w := range words[i][f] {
				w.titled = true
			}
		}
	}
	below := countBelow(tools)
	for i, t := range tools {
		x.entries[i] = x.entryOf(t, &words[i], below[t.Path])
		if t.Mount != "" && !slices.Contains(x.mounts, t.Mount) {
			x.mounts = append(x.mounts, t.Mount)
		}
	}
	editors := x.editors(below)
	for i, t := range tools {
		all := words[i]
		for f := paramField; f < fields; f++ {
			if f != argumentField || slices.Contains(editors, t) {
				all[f] = x.learn(nil, fieldText(t, f), f)
			}
		}
		if x.entries[i].upsert {
			all[summaryField] = append(slices.Clip(all[summaryField]), x.intern("set"))
		}
		post(int32(i), &all)
	}
	for _, t := range x.terms {
		t.weigh(len(tools))
	}
	for _, w := range x.words {
		if w.titled && len(w.text) >= 2*minAffix-1 {
			x.long = append(x.long, w)
		}
	}
	slices.SortFunc(x.long, func(a, b word) int { return cmp.Compare(a.text, b.text) })
	x.read = nil
	return x
}

// editors returns the updates of the API's most central things. "Update a
// project" does many jobs, and only its arguments say which.
func (x *Index) editors(below map[string]int) []*catalog.Tool {
	var tools []*catalog.Tool
	for _, e := range x.entries {
		if e.action == update {
			tools = append(tools, e.Tool)
		}
	}
	slices.SortStableFunc(tools, func(a, b *catalog.Tool) int { return below[b.Path] - below[a.Path] })
	return tools[:min(len(tools), maxEditors)]
}

func fieldText(t *catalog.Tool, f field) string {
	switch f {
	case nameField:
		return strings.TrimPrefix(t.Name, t.Mount)
	case summaryField:
		return summaryOf(t)
	case tagField:
		return strings.Join(t.Tags, " ")
	case pathField, paramField:
		return pathText(t.Path, f)
	case leadField:
		return lead(t.Text)
	case argumentField:
		var names []string
		for _, arg := range t.Detail().Args {
			if arg.In != catalog.Path {
				names = append(names, arg.Name)
			}
		}
		return strings.Join(names, " ")
	default:
		return plain(clip.Within(t.Text, maxText))
	}
}

// pathText returns a path's parameters for paramField, and else the rest of it.
func pathText(path string, f field) string {
	var kept []string
	for i, piece := range strings.Split(strings.ReplaceAll(path, "}", "{"), "{") {
		if (i%2 == 1) == (f == paramField) {
			kept = append(kept, piece)
		}
	}
	return strings.Join(kept, "/")
}

func summaryOf(t *catalog.Tool) string {
	if t.Summary == "" {
		return clip.Within(lead(t.Text), maxSummary)
	}
	return clip.Within(oneLine(t.Summary), maxSummary)
}

// post records a tool under each of its terms. A term counts once a field, and
// for less in a long one.
func post(tool int32, words *[fields][]word) {
	usual := [fields]float32{nameField: 5, summaryField: 5, tagField: 2, pathField: 4, paramField: 4, leadField: 10, textField: 40, argumentField: 20}
	for f, all := range words {
		weight := fieldWeight[f] / max(1, .5+.5*float32(len(all))/usual[f])
		for _, w := range all {
			if len(w.hits) == 0 || w.hits[len(w.hits)-1].tool != tool {
				w.hits = append(w.hits, hit{tool: tool})
			}
			if h := &w.hits[len(w.hits)-1]; h.fields&(1<<f) == 0 {
				h.fields |= 1 << f
				h.strength += weight
			}
		}
	}
}

// weigh saturates the term's strengths, as BM25 does, and sets its rarity. A
// passing mention counts for less than a title towards making a term common.
func (t *term) weigh(tools int) {
	const strong, rarityFloor = .8, .2
	var spread, top float32
	for i := range t.hits {
		h := &t.hits[i]
		spread += min(1, h.strength)
		h.strength /= h.strength + 1
		top = max(top, h.strength)
	}
	// A word that only descriptions hold is still the best clue that it can be.
	for i := range t.hits {
		t.hits[i].strength *= 2 * strong / (top + strong)
	}
	t.rarity = rarityFloor + (1-rarityFloor)*log(float32(tools+1)/(spread+1))/log(float32(tools+1))
}

func (x *Index) entryOf(t *catalog.Tool, words *[fields][]word, below int) entry {
	e := entry{Tool: t, summary: words[summaryField], path: words[pathField]}
	if len(e.summary) == 0 {
		e.summary = words[nameField]
	}
	segments := strings.Split(strings.Trim(t.Path, "/"), "/")
	for _, segment := range slices.Backward(segments) {
		if e.subject = x.learn(nil, pathText(segment, pathField), pathField); len(e.subject) > 0 {
			break
		}
	}
	many := len(e.subject) > 0 && plural(e.subject[len(e.subject)-1].text) ||
		t.ReadOnly && len(e.summary) > 1 && (plural(e.summary[1].text) || e.summary[1].text == "all")
	many = many && !strings.HasSuffix(t.Path, "}")
	e.action = actionOf(t, verbOf(e.summary, words[nameField]), many)
	e.upsert = isUpsert(e.summary)
	e.finder = isFinder(&e)
	e.plainness = centralWeight*log(float32(cmp.Or(below, 1))) - depthCost*float32(len(e.path))
	if t.Deprecated {
		e.plainness -= deprecatedCost
	}
	return e
}

// countBelow counts the operations at or under each path.
func countBelow(tools []*catalog.Tool) map[string]int {
	below := make(map[string]int, len(tools))
	for _, t := range tools {
		for path := t.Path; path != ""; path = path[:max(0, strings.LastIndexByte(path, '/'))] {
			below[path]++
		}
	}
	return below
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }
