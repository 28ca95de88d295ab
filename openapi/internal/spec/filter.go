package spec

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	query "github.com/theory/jsonpath/spec"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A lookup is a filter that passes only nodes with one of some strings in a field, as
// [?@.operationId == 'a'] does. An overlay may have hundreds, which an index serves.
type lookup struct {
	filter       *query.FilterSelector
	isDescendant bool
	// field is written as ["get"]["operationId"].
	field  string
	values []string
}

// equality matches a comparison as the library prints it, since its parts are not exported.
var equality = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^@((?:\["[^"\\]*"\])+) == "([^"\\]*)"$`)
})

// asLookup returns nil for any other segment.
func asLookup(segment *query.Segment) *lookup {
	filter, isFilter := segment.Selectors()[0].(*query.FilterSelector)
	if !isFilter || len(segment.Selectors()) > 1 {
		return nil
	}
	l := &lookup{filter: filter, isDescendant: segment.IsDescendant()}
	if !l.addAlternatives(filter.LogicalOr) {
		return nil
	}
	return l
}

// addAlternatives reports whether each alternative asks for a value of the same field.
func (l *lookup) addAlternatives(alternatives query.LogicalOr) bool {
	for _, conditions := range alternatives {
		if !l.addOneOf(conditions) {
			return false
		}
	}
	return true
}

// addOneOf adds the first condition that can be looked up, since all must hold.
func (l *lookup) addOneOf(conditions query.LogicalAnd) bool {
	for _, condition := range conditions {
		if l.addCondition(condition) {
			return true
		}
	}
	return false
}

func (l *lookup) addCondition(condition query.BasicExpr) bool {
	switch condition := condition.(type) {
	case *query.ParenExpr:
		return l.addAlternatives(condition.LogicalOr)
	case *query.CompExpr:
		parts := equality().FindStringSubmatch(condition.String())
		if parts == nil || l.field != "" && l.field != parts[1] {
			return false
		}
		l.field = parts[1]
		l.values = append(l.values, parts[2])
		return true
	}
	return false
}

// An indexKey tells the lookups apart that cannot share an index.
type indexKey struct {
	lead, field  string
	isDescendant bool
}

// An index holds the nodes that a lookup chooses among, by their field's value. It only
// grows, so it may also hold nodes that have since changed or gone.
type index struct {
	field        []string
	isDescendant bool
	// isStart marks the nodes that the filter is applied to, whose matches have this depth.
	isStart map[*tree.Node]bool
	depth   int

	byValue map[string][]match
	// size counts the nodes that were looked at.
	size int
}

// minIndexSize keeps the indexes few, since each must hear of every change.
const minIndexSize = 64

// lookUp returns what a lookup selects after the plain segments that lead to it. The
// library still has the last word on each node.
func (s *selector) lookUp(lead []*query.Segment, l *lookup) []match {
	key := indexKey{lead: query.Query(true, lead...).String(), field: l.field, isDescendant: l.isDescendant}
	x := s.indexes[key]
	if x == nil {
		x = newIndex(s.steps([]match{{s.doc.Root}}, lead), len(lead)+1, l)
	}
	if x.size >= minIndexSize {
		s.indexes[key] = x
	}
	var matches []match
	for _, value := range l.values {
		for _, m := range x.byValue[value] {
			if s.isPresent(m) && l.filter.Eval(s.value(m.node()), nil) {
				matches = append(matches, m)
			}
		}
	}
	return withoutRepeats(matches)
}

func newIndex(starts []match, depth int, l *lookup) *index {
	names := strings.TrimSuffix(strings.TrimPrefix(l.field, `["`), `"]`)
	x := &index{
		field:        strings.Split(names, `"]["`),
		isDescendant: l.isDescendant,
		isStart:      map[*tree.Node]bool{},
		depth:        depth,
		byValue:      map[string][]match{},
	}
	for _, start := range starts {
		x.isStart[start.node()] = true
		x.addWithin(start)
	}
	return x
}

func (x *index) add(m match) {
	x.size++
	isChosenAmong := len(m) == x.depth+1 || x.isDescendant && len(m) > x.depth
	value := m.node().Get(x.field...)
	if isChosenAmong && value.Kind() == tree.String {
		x.byValue[value.Str()] = append(x.byValue[value.Str()], slices.Clone(m))
	}
}

func (x *index) addWithin(m match) {
	if len(m) > x.depth && !x.isDescendant {
		return
	}
	for _, child := range slices.Concat(m.node().Members(), m.node().Items()) {
		if child.Value.Kind() >= tree.Array {
			longer := append(slices.Clip(m), child.Value)
			x.add(longer)
			x.addWithin(longer)
		}
	}
}

// reindex takes note of a node that an action has updated.
func (s *selector) reindex(updated match) {
	for key, x := range s.indexes {
		switch {
		case len(updated) < x.depth:
			// The update may have added nodes to start from.
			delete(s.indexes, key)
		case x.isStart[updated[x.depth-1]]:
			for i := range updated {
				x.add(updated[:i+1])
			}
			x.addWithin(updated)
		}
	}
}

// isPresent reports whether a match is still a part of the document.
func (s *selector) isPresent(m match) bool {
	for i, parent := range m[:len(m)-1] {
		child := m[i+1]
		isChild := func(member tree.Member) bool { return member.Value == child }
		isHeld := slices.ContainsFunc(parent.Members(), isChild) || slices.ContainsFunc(parent.Items(), isChild)
		if !isHeld || s.removed[child] {
			return false
		}
	}
	return true
}

func withoutRepeats(matches []match) []match {
	seen := map[*tree.Node]bool{}
	return slices.DeleteFunc(matches, func(m match) bool {
		isRepeat := seen[m.node()]
		seen[m.node()] = true
		return isRepeat
	})
}
