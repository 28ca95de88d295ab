package paging

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
	"github.com/logosmcp/logos-mcp/openapi/words"
)

// maxDepth is how many keys deep the items and the signs are looked for.
const maxDepth = 3

var errNoList = errors.New("the answer holds no list; if it has one, name it in x-mcp.paging.items")

// A list is an array within an answer.
type list struct {
	path  tree.Path
	items *tree.Node
}

func (l list) name() string { return fold(l.path[len(l.path)-1].Key) }

// opening returns the first byte after the bracket. It spares a long array from
// being split.
func (l list) opening() byte { return strings.TrimLeft(l.items.String()[1:], " \t\r\n")[0] }

func (l list) isEmpty() bool { return l.opening() == ']' }

// ItemsPath returns where an answer's items are.
func (p *Plan) ItemsPath(body *tree.Node) (tree.Path, error) {
	found, err := p.findList(body)
	return found.path, err
}

// findList returns an empty list for a page that leaves its empty array out.
func (p *Plan) findList(body *tree.Node) (list, error) {
	switch {
	case body.Kind() == tree.Array:
		return list{items: body}, nil
	case body.Kind() <= tree.Null:
		return list{items: tree.NewArray()}, nil
	case p.settings.Items != "":
		return p.listAt(body, pathOf(p.settings.Items))
	}
	found, err := p.chooseList(body)
	if !errors.Is(err, errNoList) {
		return found, err
	}
	declared, err := p.chooseList(p.outline())
	if err == nil && declared.path != nil {
		return p.listAt(body, declared.path)
	}
	if p.MayPage() && isBareEnvelope(body) {
		return list{items: tree.NewArray()}, nil
	}
	return list{}, errNoList
}

// listAt returns the list at a path that is known to be the right one.
func (p *Plan) listAt(body *tree.Node, path tree.Path) (list, error) {
	value := body.At(path)
	if value.Kind() == tree.Array {
		return list{path: path, items: value}, nil
	}
	other, err := p.chooseList(body)
	hasOthers := err == nil && !other.isEmpty()
	if value.Kind() > tree.Null || body.Kind() != tree.Object || value == nil && hasOthers {
		return list{}, fmt.Errorf("the answer has no list at %s", path)
	}
	if reportsFailure(body) {
		return list{}, fmt.Errorf("the answer has an error in place of the list at %s", path)
	}
	return list{path: path, items: tree.NewArray()}, nil
}

// reportsFailure recognises the APIs that send an error with the status 200.
func reportsFailure(body *tree.Node) bool {
	isSet := func(key string) bool {
		return !slices.Contains([]string{"", "false", "0", "[]", "{}"}, body.Get(key).Plain())
	}
	return isSet("error") || isSet("errors") || body.Get("ok").Str() == "false" || body.Get("success").Str() == "false"
}

// isBareEnvelope reports an object that has nothing in it, or only speaks of paging.
func isBareEnvelope(body *tree.Node) bool {
	if body.Kind() != tree.Object || reportsFailure(body) {
		return false
	}
	speaksOfPaging := len(body.Members()) == 0
	for _, member := range body.Members() {
		name := fold(member.Key)
		if member.Value.Kind() == tree.Object && !envelopeNames[name] {
			return false
		}
		isNullList := listNames[name] && member.Value.Kind() == tree.Null
		isZeroTotal := totalNames[name] && member.Value.Str() == "0"
		speaksOfPaging = speaksOfPaging || isNullList || isZeroTotal || envelopeNames[name] || strings.HasPrefix(name, "next")
	}
	return speaksOfPaging
}

// chooseList returns the evident list among those nearest to the root.
func (p *Plan) chooseList(body *tree.Node) (list, error) {
	if body.Kind() == tree.Array {
		return list{items: body}, nil
	}
	lists := p.nearestLists(body)
	if lists == nil {
		return list{}, errNoList
	}
	preferences := []func(list) bool{
		func(l list) bool { return listNames[l.name()] || p.isNamedByRoute(l) },
		func(l list) bool { return !l.isEmpty() },
		p.isNamedByRoute,
		func(l list) bool { return l.opening() == '{' },
		func(l list) bool {
			return strings.HasSuffix(l.name(), "items") || strings.HasSuffix(l.name(), "results")
		},
		p.isNamedByTool,
	}
	for _, isPreferred := range preferences {
		preferred := slices.DeleteFunc(slices.Clone(lists), func(l list) bool { return !isPreferred(l) })
		if len(preferred) > 0 {
			lists = preferred
		}
	}
	if len(lists) > 1 && !lists[0].isEmpty() {
		return list{}, fmt.Errorf("it is unclear whether the items are %.80s or %.80s; name them in x-mcp.paging.items", lists[0].path, lists[1].path)
	}
	return lists[0], nil
}

// isNamedByRoute reports a list that is called as the end of the tool's path is.
func (p *Plan) isNamedByRoute(l list) bool {
	for _, segment := range slices.Backward(segments(p.tool.Path)) {
		if !strings.Contains(segment, "{") {
			return fold(segment) == l.name()
		}
	}
	return false
}

// isNamedByTool reports a list whose name, in either number, is a run of words in the tool's.
func (p *Plan) isNamedByTool(l list) bool {
	all := words.Split(p.tool.Name)
	for start := range all {
		for end := start + 1; end <= len(all); end++ {
			run := fold(strings.Join(all[start:end], ""))
			if strings.TrimSuffix(run, "s") == strings.TrimSuffix(l.name(), "s") {
				return true
			}
		}
	}
	return false
}

// nearestLists goes down one level at a time, until a level has arrays.
func (p *Plan) nearestLists(body *tree.Node) []list {
	var asides []list
	level := []list{{items: body}}
	for range maxDepth {
		var lists, below []list
		for _, holder := range level {
			for _, member := range holder.items.Members() {
				l := list{path: appendKey(holder.path, member.Key), items: member.Value}
				switch {
				case member.Value.Kind() == tree.Object && (!envelopeNames[l.name()] || l.name() == "page" || l.name() == "resultset"):
					below = append(below, l)
				case member.Value.Kind() != tree.Array:
				case asideNames[l.name()] && !p.isNamedByRoute(l):
					asides = append(asides, l)
				default:
					lists = append(lists, l)
				}
			}
		}
		if lists != nil {
			return lists
		}
		level = below
	}
	// A list of columns or filters is the items where the tool is named for it.
	asides = slices.DeleteFunc(asides, func(l list) bool { return !p.isNamedByTool(l) })
	if len(asides) == 0 {
		return nil
	}
	return asides
}
