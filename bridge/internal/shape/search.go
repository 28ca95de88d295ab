package shape

import (
	"iter"
	"math"
	"math/bits"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A search is how far one path of _fields got.
type search struct {
	tree.Selector
	first int // the number of its first cursor
	found bool
	// The fewest steps that were left at a value with nothing in it, at one with
	// something in it, and at an object.
	atEmpty, atFilled, atObject int
	// objects holds where the first few such objects start. They have one depth, so
	// that those which a ** meets further down are not taken for their like.
	objects     []int
	objectDepth int
}

// missed reports a path that failed at a value that could have held it.
func (s *search) missed() bool { return !s.found && s.atFilled <= s.atEmpty }

// A cursor is a search and the steps that it has left.
type cursor struct {
	*search
	rest tree.Path
}

// meet records that c has come to the value that starts at i.
func (c *cursor) meet(text string, i, depth int) {
	left := len(c.rest)
	switch first := text[i]; {
	case first == 'n', first == '[' && text[i+1] == ']', first == '{' && text[i+1] == '}' && c.rest[0].IsWildcard():
		c.atEmpty = min(c.atEmpty, left)
	case first == '[' && c.rest[0].Kind != tree.ByIndex:
		// Looked through: its items decide.
	default:
		c.atFilled = min(c.atFilled, left)
		if first == '{' && left < c.atObject {
			c.atObject, c.objects, c.objectDepth = left, c.objects[:0], depth
		}
		if first == '{' && left == c.atObject && depth == c.objectDepth && len(c.objects) < sample {
			c.objects = append(c.objects, i)
		}
	}
}

// wantsIndex reports whether the cursor tells an array's items apart.
func (c *cursor) wantsIndex() bool {
	if c.rest[0].Kind == tree.AnyDepth {
		return c.rest[1].Kind == tree.ByIndex
	}
	return c.rest[0].Kind == tree.ByIndex
}

// A set holds numbers, with a bit for each. In a set of cursors none is followed
// twice, in however many ways a ** arrives at it, and a level of depth costs little.
type set []uint64

func (s set) add(n int)    { s[n>>6] |= 1 << (n & 63) }
func (s set) remove(n int) { s[n>>6] &^= 1 << (n & 63) }

// hasWithin reports whether the set holds a position in the span.
func (s set) hasWithin(v span) bool {
	for n := v.start; n < v.end; n++ {
		if s[n>>6]&(1<<(n&63)) != 0 {
			return true
		}
	}
	return false
}

func (s set) overlaps(other set) bool {
	for i, word := range s {
		if word&other[i] != 0 {
			return true
		}
	}
	return false
}

// among yields the numbers that are in both sets.
func (s set) among(other set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for word &= other[i]; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A matcher follows all the paths of _fields at once.
type matcher struct {
	searches []*search
	// cursors has one for each step of each path, in order.
	cursors []cursor
	// These say which cursors keep, tell items apart, and do both.
	keeping, indexed, keepingIndexed set
	// wanted holds, for each mode, the cursors that still matter in it.
	wanted [modes]set
	// levels holds, by depth, the cursors that have come to the open value.
	levels []set
}

func newMatcher(selectors tree.Selectors) matcher {
	var m matcher
	for _, selector := range selectors {
		s := &search{Selector: selector, first: len(m.cursors), atEmpty: math.MaxInt, atFilled: math.MaxInt, atObject: math.MaxInt}
		m.searches = append(m.searches, s)
		for i := range s.Path {
			m.cursors = append(m.cursors, cursor{search: s, rest: s.Path[i:]})
		}
	}
	m.keeping, m.indexed, m.keepingIndexed = m.newSet(), m.newSet(), m.newSet()
	m.wanted = [modes]set{m.newSet(), m.newSet(), m.newSet()}
	for n, c := range m.cursors {
		m.classify(n, c)
	}
	for _, s := range m.searches {
		m.level(0).add(s.first)
	}
	return m
}

func (m *matcher) classify(n int, c cursor) {
	for _, wanted := range m.wanted {
		wanted.add(n)
	}
	if !c.Excludes {
		m.keeping.add(n)
	}
	if c.wantsIndex() {
		m.indexed.add(n)
	}
	if c.wantsIndex() && !c.Excludes {
		m.keepingIndexed.add(n)
	}
}

func (m *matcher) newSet() set { return make(set, len(m.cursors)/64+1) }

func (m *matcher) level(depth int) set {
	for len(m.levels) <= depth {
		m.levels = append(m.levels, m.newSet())
	}
	return m.levels[depth]
}

// A verdict holds what the paths say of one member, and is zero if none reaches it.
type verdict byte

const (
	keptWhole verdict = 1 << iota
	excluded
	// entered says that some path goes on inside the member.
	entered
	// passedThrough says that a kept path names it on its way, which a ** does not.
	passedThrough
)

func (v verdict) has(flag verdict) bool { return v&flag != 0 }

// advance fills inside with the cursors that lead from here into a member.
func (m *matcher) advance(here, inside set, member tree.Step, how mode) verdict {
	var v verdict
	clear(inside)
	for n := range here.among(m.wanted[how]) {
		c := &m.cursors[n]
		if c.rest[0].Kind == tree.ByKey && beginApart(c.rest[0].Key, member.Key) {
			continue
		}
		if c.rest[0].Kind == tree.AnyDepth {
			inside.add(n)
			v |= entered
		}
		rest, leads := c.rest.After(member)
		switch {
		case !leads:
		case len(rest) > 0:
			inside.add(n + len(c.rest) - len(rest))
			v |= entered
			if !c.Excludes {
				v |= passedThrough
			}
		case c.Excludes:
			v |= excluded
			m.markFound(c.search)
		default:
			v |= keptWhole
			m.markFound(c.search)
		}
	}
	return v
}

// beginApart rules most keys out at a fraction of the cost of following a path.
func beginApart(a, b string) bool { return a != "" && b != "" && a[0] != b[0] }

// markFound stops following a path where it cannot change what is copied.
func (m *matcher) markFound(s *search) {
	if s.found {
		return
	}
	s.found = true
	for i := range s.Path {
		m.wanted[skipping].remove(s.first + i)
		if !s.Excludes {
			m.wanted[copying].remove(s.first + i)
		}
	}
}
