package jsonschema

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Verdict is what a schema says about a path.
type Verdict byte

const (
	// Unknown means that the path enters a value whose keys are left open.
	Unknown Verdict = iota
	// Declared means that the schema describes a value at the path.
	Declared
	// Undeclared means that the path names a key that is not among those listed
	// there, or goes on below a plain value.
	Undeclared
)

// A Finding says how far a path leads in a schema.
type Finding struct {
	Verdict Verdict
	// Schema describes the last value that was reached.
	Schema *Schema
	// Rest is the end of the path that could not be followed, and Keys are the
	// keys that are declared where it begins.
	Rest tree.Path
	Keys []string
}

// Find follows a path through properties, maps, arrays, anyOf and references.
func (s *Schema) Find(path tree.Path) Finding {
	for len(path) > 0 {
		inner, rest := s.enter(path)
		if inner == nil {
			return s.deadEnd(path)
		}
		s, path = inner, rest
	}
	return Finding{Verdict: Declared, Schema: s}
}

// enter returns the schema of the member with which a path begins, or nil, and
// what remains of the path inside it.
func (s *Schema) enter(path tree.Path) (inner *Schema, rest tree.Path) {
	if path[0].Kind == tree.AnyDepth {
		return s.atAnyDepth(), path[1:]
	}
	if path[0].Kind == tree.ByIndex {
		for _, form := range s.Forms() {
			inner = union(inner, form.Item(path[0].Index))
		}
	}
	if inner != nil {
		return inner, path[1:]
	}
	var mapValues *Schema
	for _, field := range s.Fields() {
		after, leads := path.After(tree.Key(field.Name))
		switch {
		case field.Name == AnyField && path[0].IsWildcard():
			inner, rest = union(inner, field.Schema), path[1:]
		case field.Name == AnyField:
			mapValues = field.Schema
		case leads && (inner == nil || len(after) < len(rest)):
			// Of the keys "a" and "a.b", the longer is meant by a.b.
			inner, rest = field.Schema, after
		case leads && len(after) == len(rest):
			// A wildcard has taken this key as well.
			inner = union(inner, field.Schema)
		}
	}
	if inner == nil {
		return mapValues, path[1:]
	}
	return inner, rest
}

// atAnyDepth returns a schema that allows the value and whatever is in it.
func (s *Schema) atAnyDepth() *Schema {
	all := s.reach(func(form *Schema) []*Schema {
		inner := slices.Concat(form.AnyOf, []*Schema{form.Items, form.Others()}, form.Prefix)
		for _, name := range form.Names {
			inner = append(inner, form.Properties[name])
		}
		return inner
	})
	sources := tree.NewArray()
	for _, form := range all {
		sources.Append(form.Source)
	}
	return &Schema{Source: tree.NewObject().Set("anyOf", sources), AnyOf: all}
}

func (s *Schema) deadEnd(rest tree.Path) Finding {
	finding := Finding{Verdict: Undeclared, Schema: s, Rest: rest}
	for _, field := range s.Fields() {
		finding.Keys = append(finding.Keys, field.Name)
	}
	if slices.ContainsFunc(s.formsAndItems(), (*Schema).leavesKeysOpen) {
		finding.Verdict = Unknown
	}
	return finding
}

// leavesKeysOpen reports whether a form invites other keys, or may be a
// container and says nothing of what it holds.
func (s *Schema) leavesKeysOpen() bool {
	if s.Others() != nil {
		return true
	}
	if s.Never || s.Closed() || s.Enum != nil || s.Names != nil || s.Ref != nil || s.AnyOf != nil {
		return false
	}
	if s.Items != nil || s.Prefix != nil {
		return s.Takes("object")
	}
	return s.Allows("object") || s.Allows("array")
}
