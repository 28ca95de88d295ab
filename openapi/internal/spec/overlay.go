package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/parse"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func (d *Document) applyOverlays(r *reader, source catalog.Source) error {
	if len(source.Overlays) == 0 {
		return nil
	}
	before, _ := d.Operations()
	ownPaths := keysOf(d.Root.Get("paths"))
	for _, location := range source.Overlays {
		if err := d.overlay(r, source, location); err != nil {
			return err
		}
	}
	if source.Earlier != nil {
		d.Root.Get("paths").Delete(func(m tree.Member) bool { return !ownPaths[m.Key] })
	}
	d.Dropped = d.KeepRemoved(before)
	d.Warnings = append(d.Warnings, d.strays...)
	d.keepChecks()
	return nil
}

func keysOf(object *tree.Node) map[string]bool {
	keys := map[string]bool{}
	for _, m := range object.Members() {
		keys[m.Key] = true
	}
	return keys
}

// overlay carries out an OpenAPI Overlay 1.0 or 1.1.
func (d *Document) overlay(r *reader, source catalog.Source, location string) error {
	overlay, err := r.read(locate(location))
	if err == nil {
		err = checkOverlay(overlay.node)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", display(location), err)
	}
	d.room = parse.Room(r.size)
	s := newSelector(d)
	for i, action := range overlay.node.Get("actions").Items() {
		if err = s.apply(action.Value); err != nil {
			err = fmt.Errorf("%s: action %d (%s): %w", display(location), i+1, action.Value.Get("target").Str(), err)
		}
		if errors.Is(err, errNoMatch) {
			err = source.Report(catalog.Misfit{Overlay: location, Action: i + 1, Err: err})
		}
		if err != nil {
			return err
		}
	}
	s.settleAll()
	d.Warnings = nil // the overlay may have mended references, or added some
	d.inlinePathItems()
	return nil
}

func checkOverlay(overlay *tree.Node) error {
	if version := overlay.Get("overlay").Str(); version != "1" && !strings.HasPrefix(version, "1.") {
		return errors.New(`not an overlay: it needs "overlay: 1.0.0" or "overlay: 1.1.0"`)
	}
	if overlay.Get("actions").Kind() != tree.Array {
		return errors.New(`the overlay has no list of "actions"`)
	}
	return knownKeys(overlay, "overlay", "info", "extends", "actions")
}

func knownKeys(n *tree.Node, known ...string) error {
	seen := map[string]bool{}
	for _, m := range n.Members() {
		if m.Key == extension || !slices.Contains(known, m.Key) && !strings.HasPrefix(m.Key, "x-") {
			return fmt.Errorf("unknown key %q; the keys here are %s", m.Key, strings.Join(known, ", "))
		}
		if seen[m.Key] {
			return fmt.Errorf("the key %q stands twice", m.Key)
		}
		seen[m.Key] = true
	}
	return nil
}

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
		s.settleAll()
		update = sources[0].node().Clone()
	}
	for _, m := range matches {
		for _, n := range m {
			delete(s.plain, n)
		}
	}
	if action.Get("remove").True() {
		return s.remove(matches)
	}
	if update == nil {
		return errors.New("it has no update, copy or remove")
	}
	s.doc.strays = append(s.doc.strays, s.doc.strayKeys(matches[0], update)...)
	for _, m := range matches {
		if err := s.update(m.node(), update); err != nil {
			return err
		}
		s.reindex(m)
	}
	return nil
}

func (s *selector) update(target, update *tree.Node) error {
	update = s.doc.clone(update)
	err := s.doc.overgrown()
	switch kind := target.Kind(); {
	case err != nil:
		return err
	case kind == tree.Array && update.Kind() != tree.Array:
		target.Append(update)
	case kind != tree.Array && kind != tree.Null && (kind == tree.Object) != (update.Kind() == tree.Object):
		return errors.New("an object and a plain value cannot be merged")
	default:
		s.merge(target, update)
	}
	return nil
}

// remove only marks the nodes, so that many actions on one large parent cost
// one pass over it.
func (s *selector) remove(matches []match) error {
	for _, m := range matches {
		if len(m) == 1 {
			return errors.New("the root cannot be removed")
		}
		s.removed[m.node()], s.unsettled[m[len(m)-2]] = true, true
	}
	return nil
}

// settle takes the removed members out of a node.
func (s *selector) settle(n *tree.Node) {
	if s.unsettled[n] {
		delete(s.unsettled, n)
		n.Delete(func(m tree.Member) bool { return s.removed[m.Value] })
	}
}

func (s *selector) settleAll() {
	for n := range s.unsettled {
		s.settle(n)
	}
}

func (s *selector) merge(target, update *tree.Node) {
	delete(s.plain, target)
	s.settle(target)
	if target.Kind() != update.Kind() || target.Kind() < tree.Array {
		target.Become(update)
		return
	}
	for _, item := range update.Items() {
		target.Append(item.Value)
	}
	for _, m := range update.Members() {
		if old := target.Get(m.Key); old != nil {
			s.merge(old, m.Value)
		} else {
			target.Set(m.Key, m.Value)
		}
	}
}

// keepChecks turns _unchecked off unless x-mcp speaks of it, since an overlay's
// author has chosen the arguments. It says so in the document, which generated
// code is compiled from without the overlay.
func (d *Document) keepChecks() {
	if d.Root.Get(extension) == nil {
		d.Root.Set(extension, tree.NewObject())
	}
	settings := d.Root.Get(extension)
	if settings.Get("unchecked").Kind() <= tree.Null {
		settings.Set("unchecked", tree.Raw("false"))
	}
}
