// Package sample makes JSON values that fit a document's schemas. The same
// schema always gives the same value.
package sample

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Bounds on one value, whatever its schema asks for.
const (
	maxDepth  = 32
	maxCount  = 1 << 12 // of items, keys or characters
	maxEffort = 20_000  // schemas visited
	maxSize   = 1 << 20
	// Optional members are left out, the deepest first, to stay below this.
	wantedSize = 32 << 10
)

// Make returns the first example that fits the schema. Failing that it keeps
// what fits of the first example, and makes up the rest. Where no value is
// found to fit, it returns its nearest try. The result must not be changed.
func Make(doc *spec.Document, schema *tree.Node, examples ...*tree.Node) *tree.Node {
	m := &maker{doc: doc, plain: map[*tree.Node]*validate.Schema{}, verdicts: map[[2]*tree.Node]bool{}}
	for _, example := range examples {
		if m.fits(example, schema) {
			return example
		}
	}
	var v *tree.Node
	for _, levels := range []int{8, 4, 2, 1, 0} {
		m.effort, m.size = 0, 0
		clear(m.verdicts)
		v = m.value([]*tree.Node{schema}, place{hint: cmp.Or(examples...), levels: levels})
		if !m.spent() && len(v.JSON()) <= wantedSize {
			break
		}
	}
	return v
}

type maker struct {
	doc          *spec.Document
	plain        map[*tree.Node]*validate.Schema
	verdicts     map[[2]*tree.Node]bool
	effort, size int
}

// A place is where a value is wanted.
type place struct {
	name string
	// hint is what an example has here.
	hint *tree.Node
	// variant tells apart the items of an array.
	variant int
	// levels is how much deeper optional members are filled in.
	levels, depth int
	// outer holds the schemas of the containers, and settled the unions that
	// have a branch chosen.
	outer, settled []*tree.Node
}

func (p place) inside(parts []*tree.Node, name string, hint *tree.Node) place {
	return place{name: name, hint: hint, variant: p.variant, levels: p.levels - 1, depth: p.depth + 1, outer: slices.Concat(p.outer, parts[:min(len(parts), 2)])}
}

// recurs reports whether one of the schemas is that of a container.
func (m *maker) recurs(schemas []*tree.Node, at place) bool {
	return slices.ContainsFunc(schemas, func(s *tree.Node) bool { return slices.Contains(at.outer, m.doc.Follow(s)) })
}

func (m *maker) spent() bool { return m.effort > maxEffort || m.size > maxSize }

// included returns the schemas that s takes in through $ref and allOf.
func (m *maker) included(s *tree.Node) []*tree.Node {
	var schemas []*tree.Node
	if ref := s.Get("$ref"); ref.Kind() == tree.String {
		target, _ := m.doc.Lookup(ref.Str()) // a broken one allows anything
		schemas = append(schemas, target)
	}
	return append(schemas, values(s.Get("allOf").Items())...)
}

// flatten lists the schemas with all that they include, nearest first.
func (m *maker) flatten(schemas []*tree.Node) []*tree.Node {
	var parts []*tree.Node
	for queue := slices.Clone(schemas); len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; s.Kind() == tree.Object && !slices.Contains(parts, s) {
			parts, queue = append(parts, s), append(queue, m.included(s)...)
		}
	}
	return parts
}

func values(members []tree.Member) []*tree.Node {
	nodes := make([]*tree.Node, len(members))
	for i, member := range members {
		nodes[i] = member.Value
	}
	return nodes
}

func first(parts []*tree.Node, key string) *tree.Node {
	if i := slices.IndexFunc(parts, func(s *tree.Node) bool { return s.Get(key) != nil }); i >= 0 {
		return parts[i].Get(key)
	}
	return nil
}

// count returns the tightest value of a keyword such as minItems or maxLength.
func count(parts []*tree.Node, key string, otherwise int) int {
	var limits []int
	for _, s := range parts {
		if n, err := strconv.ParseFloat(s.Get(key).Str(), 64); err == nil && n >= 0 {
			limits = append(limits, int(min(n, maxCount)))
		}
	}
	switch {
	case limits == nil:
		return otherwise
	case strings.HasPrefix(key, "min"):
		return slices.Max(limits)
	}
	return slices.Min(limits)
}

func (m *maker) value(schemas []*tree.Node, at place) *tree.Node {
	null := tree.Raw("null")
	if m.effort++; m.spent() || at.depth > maxDepth {
		return null
	}
	parts := m.flatten(schemas)
	for _, v := range given(parts, at) {
		if v != nil && m.fits(v, schemas...) {
			m.size += len(v.JSON())
			return v
		}
	}
	if m.recurs(schemas, at) {
		if at.levels = 0; m.fits(null, schemas...) {
			return null
		}
	}
	at.hint = cmp.Or(at.hint, first(parts, "example"))
	var nearest *tree.Node
	for v := range m.tries(schemas, parts, at) {
		if m.fits(v, schemas...) {
			return v
		}
		if nearest = cmp.Or(nearest, v); m.spent() {
			break
		}
	}
	// Null is the last resort, so it waits for a union's other branches.
	if nearest == nil || at.settled == nil && m.fits(null, schemas...) {
		return null
	}
	return nearest
}

// given lists the values that the document itself offers, the best first.
func given(parts []*tree.Node, at place) []*tree.Node {
	var offered []*tree.Node
	if at.variant == 0 {
		for _, s := range parts {
			offered = append(append(offered, s.Get("example")), values(s.Get("examples").Items())...)
		}
		if fallback := first(parts, "default"); fallback.Kind() != tree.Null {
			offered = append(offered, fallback)
		}
	}
	enum := slices.DeleteFunc(values(first(parts, "enum").Items()), func(v *tree.Node) bool { return v.Kind() == tree.Null })
	turn := at.variant % max(len(enum), 1)
	return slices.Concat([]*tree.Node{at.hint, first(parts, "const")}, offered, enum[turn:], enum[:turn])
}

// tries yields made-up values, the fullest first.
func (m *maker) tries(schemas, parts []*tree.Node, at place) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		fullThenBare := slices.Compact([]int{max(at.levels, 0), 0})
		if union, branches := unsettled(parts, at); union != nil {
			at.settled = append(slices.Clip(at.settled), union)
			for _, levels := range fullThenBare {
				for _, branch := range m.ordered(branches, at) {
					try := at
					try.levels, try.hint = levels, tagged(at.hint, first(parts, "discriminator"), branch)
					if !yield(m.value(append(slices.Clip(schemas), branch), try)) {
						return
					}
				}
			}
			return
		}
		for _, kind := range kinds(parts) {
			for _, at.levels = range fullThenBare {
				for _, v := range m.ofKind(kind, parts, at) {
					if !yield(v) {
						return
					}
				}
			}
		}
	}
}

// kinds returns the types to try: those declared, or else one that is implied.
func kinds(parts []*tree.Node) []string {
	if declared := first(parts, "type").Strings(); declared != nil {
		return declared
	}
	for _, implied := range [][]string{
		{"object", "properties", "required", "additionalProperties"}, {"array", "items", "prefixItems"},
		{"number", "minimum", "maximum", "multipleOf"}, {"string", "pattern", "format", "minLength", "maxLength"},
	} {
		if slices.ContainsFunc(implied[1:], func(key string) bool { return first(parts, key) != nil }) {
			return implied[:1]
		}
	}
	return []string{"object", "string", "number"}
}

func (m *maker) ofKind(kind string, parts []*tree.Node, at place) []*tree.Node {
	switch strings.ToLower(kind) {
	case "null", "":
		return nil // the last resort anyway
	case "object":
		return []*tree.Node{m.object(parts, at)}
	case "array":
		return []*tree.Node{m.array(parts, at)}
	case "boolean":
		return []*tree.Node{tree.Raw(strconv.FormatBool(at.variant%2 == 0)), tree.Raw("false")}
	case "integer", "number":
		return numbers(parts, at.variant)
	}
	tries := texts(parts, at)
	m.size += len(tries[len(tries)-1].Str())
	return tries
}
