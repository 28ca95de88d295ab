package prune

import (
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// rescuedKey is the root key for what references name inside removed operations.
const rescuedKey = "x-pruned"

// A sweeper follows references from a document's operations. A store is an object,
// such as components.schemas, whose entries matter only if something refers to them.
type sweeper struct {
	doc, whole *spec.Document
	stores     []*tree.Node
	// entryOf holds the entry that each node inside a store belongs to.
	entryOf map[*tree.Node]*tree.Node
	// subtypes holds the entries that extend a schema which has a discriminator.
	subtypes map[*tree.Node][]*tree.Node

	reached map[*tree.Node]bool
	queue   []*tree.Node
	// rescued maps a reference into a removed operation to the one that replaces it.
	rescued map[string]string
}

// Sweep removes the components that nothing refers to any longer. What is referred
// to inside a removed operation is copied from the whole document.
func Sweep(doc, whole *spec.Document) {
	s := &sweeper{
		doc:      doc,
		whole:    whole,
		entryOf:  map[*tree.Node]*tree.Node{},
		subtypes: map[*tree.Node][]*tree.Node{},
		reached:  map[*tree.Node]bool{},
		rescued:  map[string]string{},
	}
	s.findStores()
	s.indexEntries()
	for i := 0; i < len(s.queue); i++ {
		walk(s.queue[i], s.follow)
	}
	for _, store := range s.stores {
		store.Delete(func(entry tree.Member) bool { return !s.reached[entry.Value] })
	}
}

func isStore(key string) bool {
	return slices.Contains([]string{"definitions", "parameters", "responses", "x-bundled", rescuedKey}, key)
}

// findStores queues all else at the root. It drops the copies of paths that
// upgrading Swagger and joining documents make, since those hold every operation.
func (s *sweeper) findStores() {
	s.doc.Root.Remove("x-swagger-paths")
	for _, m := range s.doc.Root.Members() {
		switch {
		case isStore(m.Key):
			s.stores = append(s.stores, m.Value)
		case m.Key == "components":
			s.addComponents(m.Value)
		case m.Key == "x-joined":
			s.addJoined(m.Value)
		default:
			s.reach(m.Value)
		}
	}
}

func (s *sweeper) addComponents(components *tree.Node) {
	for _, kind := range components.Members() {
		if kind.Key != "securitySchemes" {
			s.stores = append(s.stores, kind.Value)
		}
	}
}

func (s *sweeper) addJoined(documents *tree.Node) {
	for _, document := range documents.Members() {
		document.Value.Delete(func(m tree.Member) bool { return !isStore(m.Key) })
		for _, store := range document.Value.Members() {
			s.stores = append(s.stores, store.Value)
		}
	}
}

func (s *sweeper) indexEntries() {
	for _, store := range s.stores {
		for _, entry := range store.Members() {
			walk(entry.Value, func(n *tree.Node) { s.entryOf[n] = entry.Value })
			for _, part := range entry.Value.Get("allOf").Items() {
				base := s.doc.Follow(part.Value)
				if base.Get("discriminator") != nil {
					s.subtypes[base] = append(s.subtypes[base], entry.Value)
				}
			}
		}
	}
}

func (s *sweeper) reach(n *tree.Node) {
	if n != nil && !s.reached[n] {
		s.reached[n] = true
		s.queue = append(s.queue, n)
	}
}

// follow reaches all that one node refers to.
func (s *sweeper) follow(n *tree.Node) {
	for _, subtype := range s.subtypes[n] {
		s.reach(subtype)
	}
	for _, m := range n.Get("discriminator", "mapping").Members() {
		s.reach(s.doc.Root.Get("components", "schemas", m.Value.Str()))
		s.followReference(m.Value)
	}
	s.followReference(n.Get("$ref"))
}

func (s *sweeper) followReference(reference *tree.Node) {
	if reference.Kind() != tree.String {
		return
	}
	pointer := reference.Str()
	target, err := s.doc.Lookup(pointer)
	if err != nil {
		s.rescue(reference)
		return
	}
	// The way to the target may lead through a reference in another entry.
	for pointer != "" && s.entryOf[target] != nil {
		s.reach(s.entryOf[target])
		pointer = pointer[:max(0, strings.LastIndex(pointer, "/"))]
		target, _ = s.doc.Lookup(pointer)
	}
}

// rescue points a reference at a copy of its target. One that was always broken stays so.
func (s *sweeper) rescue(reference *tree.Node) {
	pointer := reference.Str()
	target, err := s.whole.Lookup(pointer)
	if err != nil {
		return
	}
	if s.rescued[pointer] == "" {
		store := s.doc.Root.Ensure(rescuedKey)
		number := len(store.Members())
		for store.Get(strconv.Itoa(number)) != nil {
			number++
		}
		entry := tree.NewObject().Set("schema", target.Clone())
		store.Set(strconv.Itoa(number), entry)
		s.reach(entry)
		s.rescued[pointer] = "#/" + rescuedKey + "/" + strconv.Itoa(number) + "/schema"
	}
	reference.Become(tree.Text(s.rescued[pointer]))
}

// walk visits every object and array, and the node itself whatever it is. Unlike
// spec.Walk it enters extensions, where compounds keep their schemas.
func walk(n *tree.Node, visit func(*tree.Node)) {
	visit(n)
	for _, m := range slices.Concat(n.Members(), n.Items()) {
		if m.Value.Kind() >= tree.Array {
			walk(m.Value, visit)
		}
	}
}
