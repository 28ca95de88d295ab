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

// applyOverlay carries out an OpenAPI Overlay 1.0 or 1.1.
func (d *Document) applyOverlay(overlay *tree.Node) error {
	if version := overlay.Get("overlay").Str(); version != "1" && !strings.HasPrefix(version, "1.") {
		return errors.New(`not an overlay: it needs "overlay: 1.0.0" or "overlay: 1.1.0"`)
	}
	if overlay.Get("actions").Kind() != tree.Array {
		return errors.New(`the overlay has no list of "actions"`)
	}
	if err := knownKeys(overlay, "overlay", "info", "extends", "actions"); err != nil {
		return err
	}
	s := selector{root: d.Root, plain: map[*tree.Node]any{}}
	for i, action := range overlay.Get("actions").Items() {
		if err := s.apply(action.Value); err != nil {
			return fmt.Errorf("action %d (%s): %w", i+1, action.Value.Get("target").Str(), err)
		}
	}
	return nil
}

func knownKeys(n *tree.Node, known ...string) error {
	seen := map[string]bool{}
	for _, m := range n.Members() {
		if m.Key == "x-mcp" || !slices.Contains(known, m.Key) && !strings.HasPrefix(m.Key, "x-") {
			return fmt.Errorf("unknown key %q; the keys here are %s", m.Key, strings.Join(known, ", "))
		}
		if seen[m.Key] {
			return fmt.Errorf("the key %q stands twice", m.Key)
		}
		seen[m.Key] = true
	}
	return nil
}

// A selector runs JSONPath queries, which need plain Go values, over the tree.
type selector struct {
	root *tree.Node
	// plain caches those values; an action drops the ones that it changes.
	plain map[*tree.Node]any
}

// A match is a selected node, last, behind its ancestors.
type match []*tree.Node

func (m match) node() *tree.Node { return m[len(m)-1] }

func (s *selector) apply(action *tree.Node) error {
	if err := knownKeys(action, "target", "description", "update", "copy", "remove"); err != nil {
		return err
	}
	matches, err := s.find(action.Get("target").Str())
	if err != nil {
		return err
	}
	update := action.Get("update")
	if from := action.Get("copy"); from != nil {
		sources, err := s.find(from.Str())
		if err != nil || len(sources) != 1 {
			return fmt.Errorf("copy %q must match exactly one node", from.Str())
		}
		update = sources[0].node().Clone()
	}
	for _, m := range matches {
		for _, n := range m {
			delete(s.plain, n)
		}
	}
	if action.Get("remove").True() {
		return remove(matches)
	}
	if update == nil {
		return errors.New("it has no update, copy or remove")
	}
	for _, m := range matches {
		if update.Get("x-mcp") != nil && !s.takesExtension(m) {
			return errors.New("x-mcp belongs on an operation or on the root")
		}
		if kind := m.node().Kind(); kind != tree.Array && kind != tree.Null && (kind == tree.Object) != (update.Kind() == tree.Object) {
			return errors.New("an object and a plain value cannot be merged")
		}
		if m.node().Kind() == tree.Array && update.Kind() != tree.Array {
			m.node().Append(update.Clone())
		} else {
			s.merge(m.node(), update)
		}
	}
	return nil
}

func (s *selector) takesExtension(m match) bool {
	if len(m) == 1 {
		return true
	}
	inPaths := m[1] == s.root.Get("paths") || m[1] == s.root.Get("x-ms-paths")
	return inPaths && m.node().Kind() == tree.Object && (len(m) == 4 || len(m) == 5 && m[3] == m[2].Get("additionalOperations"))
}

func remove(matches []match) error {
	doomed, parents := map[*tree.Node]bool{}, map[*tree.Node]bool{}
	for _, m := range matches {
		if len(m) == 1 {
			return errors.New("the root cannot be removed")
		}
		doomed[m.node()], parents[m[len(m)-2]] = true, true
	}
	for parent := range parents {
		parent.Delete(func(m tree.Member) bool { return doomed[m.Value] })
	}
	return nil
}

func (s *selector) merge(target, update *tree.Node) {
	delete(s.plain, target)
	if target.Kind() != update.Kind() || target.Kind() < tree.Array {
		target.Become(update.Clone())
		return
	}
	for _, item := range update.Items() {
		target.Append(item.Value.Clone())
	}
	for _, m := range update.Members() {
		if old := target.Get(m.Key); old != nil {
			s.merge(old, m.Value)
		} else {
			target.Set(m.Key, m.Value.Clone())
		}
	}
}

func (s *selector) find(target string) ([]match, error) {
	path, err := jsonpath.Parse(strings.TrimSpace(target))
	if err != nil {
		return nil, fmt.Errorf("not a JSONPath (write odd keys as ['key']): %w", err)
	}
	// Leading names are walked in the lazy tree, so that a narrow target does
	// not cost the whole document. A second "$" needs the real root.
	start, segments := match{s.root}, path.Query().Segments()
	for strings.Count(target, "$") == 1 && len(segments) > 0 && !segments[0].IsDescendant() && len(segments[0].Selectors()) == 1 {
		name, ok := segments[0].Selectors()[0].(query.Name)
		if !ok {
			break
		}
		start, segments = append(start, start.node().Get(string(name))), segments[1:]
	}
	var matches []match
	if start.node() != nil {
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
