package spec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"
	query "github.com/theory/jsonpath/spec"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A selector runs JSONPath queries, which need plain Go values, over the tree.
type selector struct {
	doc *Document
	// plain caches those values; an action drops the ones that it changes.
	plain map[*tree.Node]any
	// An unsettled node still holds members that have been removed.
	removed, unsettled map[*tree.Node]bool
	indexes            map[indexKey]*index
}

func newSelector(doc *Document) *selector {
	return &selector{
		doc:       doc,
		plain:     map[*tree.Node]any{},
		removed:   map[*tree.Node]bool{},
		unsettled: map[*tree.Node]bool{},
		indexes:   map[indexKey]*index{},
	}
}

// A match is a selected node, last, behind its ancestors.
type match []*tree.Node

func (m match) node() *tree.Node { return m[len(m)-1] }

func (s *selector) find(target string) ([]match, error) {
	path, err := jsonpath.Parse(strings.TrimSpace(target))
	if err != nil {
		return nil, fmt.Errorf("not a JSONPath (write odd keys as ['key']): %w", err)
	}
	var matches []match
	// A second "$" needs the real root.
	if strings.Count(target, "$") > 1 {
		matches = s.query([]match{{s.doc.Root}}, path)
	} else {
		matches = s.selectLazily(path.Query().Segments())
	}
	if len(matches) == 0 {
		return nil, errNoMatch
	}
	return matches, nil
}

// selectLazily walks leading names and wildcards in the lazy tree, so that a target
// costs only what it looks at.
func (s *selector) selectLazily(segments []*query.Segment) []match {
	root := []match{{s.doc.Root}}
	end := slices.IndexFunc(segments, func(segment *query.Segment) bool { return !isPlain(segment) })
	if end < 0 {
		return s.steps(root, segments)
	}
	lead, rest := segments[:end], segments[end:]
	l := asLookup(rest[0])
	if l == nil {
		return s.query(s.steps(root, lead), jsonpath.New(query.Query(true, rest...)))
	}
	found := s.lookUp(lead, l)
	return withoutRepeats(s.query(found, jsonpath.New(query.Query(true, rest[1:]...))))
}

var errNoMatch = errors.New("the target matches nothing in the document")

func isPlain(segment *query.Segment) bool {
	if segment.IsDescendant() || len(segment.Selectors()) != 1 {
		return false
	}
	_, isName := segment.Selectors()[0].(query.Name)
	return isName || segment.Selectors()[0] == query.Wildcard()
}

func (s *selector) steps(from []match, segments []*query.Segment) []match {
	for _, segment := range segments {
		from = s.step(from, segment)
	}
	return from
}

func (s *selector) step(from []match, segment *query.Segment) (matches []match) {
	for _, m := range from {
		var children []tree.Member
		if name, ok := segment.Selectors()[0].(query.Name); ok {
			children = []tree.Member{{Value: m.node().Get(string(name))}}
		} else {
			children = slices.Concat(m.node().Members(), m.node().Items())
		}
		for _, child := range children {
			if child.Value != nil && !s.removed[child.Value] {
				matches = append(matches, append(slices.Clip(m), child.Value))
			}
		}
	}
	return matches
}

func (s *selector) query(from []match, path *jsonpath.Path) (matches []match) {
	for _, start := range from {
		for _, found := range path.SelectLocated(s.value(start.node())).Deduplicate() {
			m := slices.Clone(start)
			for _, step := range found.Path {
				switch step := step.(type) {
				case query.Name:
					m = append(m, m.node().Get(string(step)))
				case query.Index:
					m = append(m, m.node().Items()[step].Value)
				}
			}
			matches = append(matches, m)
		}
	}
	return matches
}

func (s *selector) value(n *tree.Node) any {
	switch n.Kind() {
	case tree.String:
		return n.Str()
	case tree.Bool:
		return n.True()
	case tree.Number:
		number, _ := strconv.ParseFloat(n.Str(), 64)
		return number
	case tree.Null:
		return nil
	}
	if v, ok := s.plain[n]; ok {
		return v
	}
	s.settle(n)
	if n.Kind() == tree.Array {
		items := make([]any, len(n.Items()))
		for i, item := range n.Items() {
			items[i] = s.value(item.Value)
		}
		s.plain[n] = items
	} else {
		members := make(map[string]any, len(n.Members()))
		for _, m := range n.Members() {
			members[m.Key] = s.value(m.Value)
		}
		s.plain[n] = members
	}
	return s.plain[n]
}
