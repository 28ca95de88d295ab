package mock

import (
	"math/big"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// The bounds on the search for an item that differs.
const (
	maxFieldDepth  = 3
	maxFieldsTried = 12
	maxShifts      = 25
)

// A varier makes items that differ from an example's in one field.
type varier struct {
	shape *jsonschema.Schema
	// key, if set, is the field that must differ.
	key tree.Path
	// used holds each field's path with the values that it has had.
	used map[string]bool
}

func (v varier) markUsed(item *tree.Node) {
	for _, path := range v.fields(item) {
		v.used[path.String()+item.At(path).String()] = true
	}
}

// another returns nil if no other item fits the schema.
func (v varier) another(item *tree.Node) *tree.Node {
	for _, path := range v.fields(item) {
		for by := 1; by <= maxShifts; by++ {
			value := shifted(item.At(path), by)
			if value == nil || v.used[path.String()+value.String()] {
				continue
			}
			changed := item.Clone().Put(path, value)
			if !fits(v.shape, changed) && fits(v.shape, item) {
				break
			}
			v.used[path.String()+value.String()] = true
			return changed
		}
	}
	return nil
}

// fields lists the paths of an item's numbers and texts, with ids and names first.
func (v varier) fields(item *tree.Node) []tree.Path {
	if v.key != nil && item.At(v.key) != nil {
		return []tree.Path{v.key}
	}
	paths := scalarPaths(item, nil)
	rank := func(path tree.Path) int {
		if path == nil {
			return 0
		}
		preference := slices.Index([]string{"name", "uid", "uuid", "id"}, strings.ToLower(path[len(path)-1].Key))
		return 10*len(path) - 6*(preference+1)
	}
	slices.SortStableFunc(paths, func(a, b tree.Path) int { return rank(a) - rank(b) })
	return paths[:min(len(paths), maxFieldsTried)]
}

func scalarPaths(value *tree.Node, at tree.Path) []tree.Path {
	if value.Kind() == tree.Number || value.Kind() == tree.String {
		return []tree.Path{at}
	}
	if len(at) == maxFieldDepth {
		return nil
	}
	var paths []tree.Path
	for _, member := range value.Members() {
		paths = append(paths, scalarPaths(member.Value, append(slices.Clip(at), tree.Key(member.Key)))...)
	}
	for i, item := range value.Items() {
		paths = append(paths, scalarPaths(item.Value, append(slices.Clip(at), tree.Index(i)))...)
	}
	return paths
}

// shifted returns a value of the same form: a greater whole number, or a text with one
// character moved on in its alphabet. It is nil for a date, which that could spoil.
func shifted(value *tree.Node, by int) *tree.Node {
	if by == 0 {
		return value
	}
	text := value.Str()
	whole, isWhole := new(big.Int).SetString(text, 10)
	if isWhole && value.Kind() == tree.Number {
		return tree.Raw(whole.Add(whole, big.NewInt(int64(by))).String())
	}
	isDate := len(text) >= 10 && text[4] == '-' && text[7] == '-'
	if value.Kind() != tree.String || isDate {
		return nil
	}
	for _, alphabet := range []string{"0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"} {
		i := strings.LastIndexAny(text, alphabet)
		if i >= 0 {
			moved := alphabet[(strings.IndexByte(alphabet, text[i])+by)%len(alphabet)]
			return tree.Text(text[:i] + string(moved) + text[i+1:])
		}
	}
	return nil
}
