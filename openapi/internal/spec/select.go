package spec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"
	query "github.com/theory/jsonpath/spec"

	"github.com/logosmcp/logos-mcp/openapi/internal/tree"
)

// A selector runs JSONPath queries, which need plain Go values, over the tree.
type selector struct {
	doc *Document
	// plain caches those values; an action drops the ones that it changes.
	plain map[*tree.Node]any
	// An unsettled node still holds members that have been removed.
	removed, unsettled map[*tree.Node]bool
}

// A match is a selected node, last, behind its ancestors.
type match []*tree.Node

func (m match) node() *tree.Node { return m[len(m)-1] }

func (s *selector) find(target string) ([]match, error) {
	path, err := jsonpath.Parse(strings.TrimSpace(target))
	if err != nil {
		return nil, fmt.Errorf("not a JSONPath (write odd keys as ['key']): %w", err)
	}
	// Leading names are walked in the lazy tree, so that a narrow target does
	// not cost the whole document. A second "$" needs the real root.
	start, segments := match{s.doc.Root}, path.Query().Segments()
	for strings.Count(target, "$") == 1 && len(segments) > 0 && !segments[0].IsDescendant() && len(segments[0].Selectors()) == 1 {
		name, ok := segments[0].Selectors()[0].(query.Name)
		if !ok {
			break
		}
		start, segments = append(start, start.node().Get(string(name))), segments[1:]
	}
	var matches []match
	switch {
	case start.node() == nil || slices.ContainsFunc(start, func(n *tree.Node) bool { return s.removed[n] }):
	case len(segments) == 0:
		matches = []match{start}
	default:
		for _, found := range jsonpath.New(query.Query(true, segments...)).SelectLocated(s.value(start.node())).Deduplicate() {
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
	if matches == nil {
		return nil, errors.New("the target matches nothing in the document")
	}
	return matches, nil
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
