package shape

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// stub is the least room, in characters, that is worth giving to a cut value.
const stub = 32

// A cutter fits one projected body into a budget, as often as it is asked to.
type cutter struct {
	*document
	*report
	moves   moves
	spine   []member
	target  span // the end of the spine, even if that cannot be paged
	skipped span // what _offset leaves out of the target
}

func newCutter(body string, o Options) *cutter {
	c := &cutter{report: &report{Options: o, selectors: parseFields(o.Fields)}}
	if c.selectors != nil {
		picked := c.pick(body)
		body, c.moves, c.matches = picked.text, picked.moves, picked.matches
	}
	c.suggestion = o.suggest(body)
	c.document = newDocument(body)
	c.target = c.root()
	c.weigh = sync.OnceValue(c.heavyFields)
	return c
}

// paged cuts the body around its target.
func (c *cutter) paged() Result {
	var at *place
	c.spine = c.document.spine()
	for _, m := range c.spine {
		c.target = m.span
		at = c.enter(at, m)
	}
	if unit := c.form(c.target).unit(); unit != "" {
		c.open(at, unit, c.count(c.target))
		c.skipped = span{c.target.start + 1, c.seek(c.page.from)}
	} else if c.Offset > 0 {
		c.remark("_offset ignored: nothing to page")
	}
	return c.settle(func(budget int) string {
		return cmp.Or(c.fit(member{span: c.root()}, nil, budget), emptied(c.text))
	})
}

// shared cuts the body as a record in which no member comes first.
func (c *cutter) shared(tools map[string]string) Result {
	c.tools = tools
	return c.settle(func(budget int) string { return c.record(c.root(), nil, budget) })
}

// seek returns where the target's nth member or character begins.
func (c *cutter) seek(n int) int {
	v := c.target
	if n == c.page.total {
		return v.end - 1
	}
	if c.kind(v) == '"' {
		size, _ := characters(c.text[v.start+1:v.end-1], n, math.MaxInt)
		return v.start + 1 + size
	}
	for m := range c.members(v) {
		if m.index == n {
			return m.from
		}
	}
	return v.end - 1
}

// enter returns the place of m, a member of the value at parent.
func (c *cutter) enter(parent *place, m member) *place {
	at := &place{parent: parent, span: m.span, depth: parent.level() + 1}
	if m.from < m.start {
		at.Step = tree.Key(c.key(m))
	} else {
		at.Step = tree.Index(c.moves.origin(parent.position(), m.index))
	}
	if parent != nil && !parent.onSpine {
		at.branch = parent.branch
	} else {
		at.branch, at.onSpine = at, m.holds(c.target)
	}
	return at
}

// halves returns v's text before and after what _offset skips.
func (c *cutter) halves(v span) (string, string) {
	if c.skipped.size() > 0 && v.holds(c.skipped) {
		return c.text[v.start:c.skipped.start], c.text[c.skipped.end:v.end]
	}
	return c.text[v.start:v.end], ""
}

// width returns the characters in m, or any number over budget if it is over.
func (c *cutter) width(m member, budget int) int {
	before, after := c.halves(m.withKey())
	if size := len(before) + len(after); size/utf8.UTFMax > budget {
		return size
	}
	return utf8.RuneCountInString(before) + utf8.RuneCountInString(after)
}

// fit returns m with its key in at most budget characters, or "" if it cannot.
func (c *cutter) fit(m member, at *place, budget int) string {
	if c.width(m, budget) <= budget {
		before, after := c.halves(m.withKey())
		return before + after
	}
	key := c.text[m.from:m.start]
	budget -= utf8.RuneCountInString(key)
	if budget < 2 || c.kind(m.span) == 0 || at.level() > maxDepth {
		if c.page != nil && m.holds(c.target) {
			c.page.show(0)
		}
		c.cuts = append(c.cuts, cut{at: at})
		return ""
	}
	f := c.form(m.span)
	if f == envelope {
		return key + c.record(m.span, at, budget)
	}
	isTarget := m.span == c.target
	k, from := cut{at: at, unit: f.unit(), total: c.count(m.span)}, m.start+1
	if isTarget {
		k, from = *c.page, c.skipped.end
	}
	var inside string
	if f == chars {
		size, n := characters(c.text[from:m.end-1], math.MaxInt, budget-2)
		inside = c.text[from : from+size]
		k.show(n)
	} else {
		inside = c.items(m.span, from, &k, budget-2)
	}
	if isTarget {
		*c.page = k
	} else if k.next < k.total {
		c.cuts = append(c.cuts, k)
	}
	return key + c.text[m.start:m.start+1] + inside + c.text[m.end-1:m.end]
}

// items returns the whole members of v that fit, starting at byte from, or else
// as much of the first as does. It counts them in k.
func (c *cutter) items(v span, from int, k *cut, budget int) string {
	k.show(0)
	end := from
	for m := range c.membersFrom(v, from, k.from) {
		width := c.width(m, budget)
		if width > budget && k.shown == 0 {
			first := c.fit(m, c.enter(k.at, m), budget)
			k.shown = min(len(first), 1)
			k.next++ // even if none of it is shown, or paging would never end
			return first
		}
		if width > budget {
			break
		}
		budget -= width + 1
		end = m.end
		k.show(k.shown + 1)
	}
	return c.text[from:end]
}

// A claim is what one member of a record asks of the budget, its comma included.
type claim struct {
	member
	at           *place
	least, whole int
	shown        string
}

// record shares budget among v's members: small ones stay whole and the others
// split what remains. If they cannot all have even a stub, the largest go.
func (c *cutter) record(v span, at *place, budget int) string {
	budget-- // two brackets, one comma fewer than members
	var claims []*claim
	for m := range c.members(v) {
		claims = append(claims, c.claim(m, c.enter(at, m), budget))
	}
	queue := slices.Clone(claims)
	slices.SortStableFunc(queue, func(a, b *claim) int { return cmp.Compare(a.rank(), b.rank()) })
	admitted := queue[:0]
	for _, q := range queue {
		if q.least > budget {
			c.fit(q.member, q.at, 0)
			continue
		}
		budget -= q.least
		admitted = append(admitted, q)
	}
	slices.SortStableFunc(admitted, func(a, b *claim) int { return cmp.Compare(a.whole-a.least, b.whole-b.least) })
	for i, q := range admitted {
		q.shown = c.fit(q.member, q.at, q.least+budget/(len(admitted)-i)-1)
		budget += q.least - utf8.RuneCountInString(q.shown) - 1
	}
	var shown []string
	for _, q := range claims {
		if q.shown != "" {
			shown = append(shown, q.shown)
		}
	}
	return c.text[v.start:v.start+1] + strings.Join(shown, ",") + c.text[v.end-1:v.end]
}

func (c *cutter) claim(m member, at *place, budget int) *claim {
	q := &claim{member: m, at: at, whole: c.width(m, budget) + 1}
	switch {
	case at.onSpine:
		// Room for the keys on the way down, so that each page makes progress.
		q.least = stub
		for _, s := range c.spine[at.depth-1:] {
			q.least += s.start - s.from + len("{},")
		}
		q.least = min(max(q.least, budget/4), budget, q.whole)
	case c.kind(m.span) == 0:
		q.least = q.whole
	default:
		q.least = min(m.start-m.from+stub, q.whole)
	}
	return q
}

// rank orders claims for admission: the way to the target, then the smallest.
func (q *claim) rank() int {
	if q.at.onSpine {
		return 0
	}
	return q.whole
}
