package paging

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// keyParameter returns the parameter that takes an item's key, or nil.
func (r *reading) keyParameter() *Parameter {
	for _, parameter := range r.plan.parameters {
		isBackward := parameter.name == "endingbefore" && parameter.valueIn(r.Arguments) != nil
		// A timeline runs from new to old, so its since_id is only a filter.
		if isBackward || parameter.Kind == LastKey && parameter.name == "maxid" {
			return parameter
		}
	}
	key := r.plan.find(LastKey)
	cursor := r.plan.find(Cursor)
	if key != nil || cursor == nil || !cursor.mayTakeKey() || r.wasLed {
		return key
	}
	// A cursor that no answer gives can only be an item's key.
	isUnexplained := r.pagesBefore > 0 || r.statesMore() || r.isFull() && !r.plan.omitsLastCursor(cursor)
	if isUnexplained {
		return cursor
	}
	return nil
}

func (p *Parameter) mayTakeKey() bool {
	return p.name == "after" || p.name == "pageafter" || p.name == "marker"
}

func (r *reading) byLastKey(parameter *Parameter) (turn, error) {
	more, _ := r.signs.flag()
	total, isSure := r.total()
	isComplete := r.startedAtFirst && isSure && total == r.itemsBefore+r.count()-r.overlap
	if !more && (r.count() == r.overlap || isComplete) {
		return turn{}, nil
	}
	items := r.list.items.Items()
	if len(items) == 0 {
		return turn{evidence: stated}, emptyPageError(parameter)
	}
	first, last := r.plan.keyOf(items[0].Value, parameter), r.plan.keyOf(items[len(items)-1].Value, parameter)
	if parameter.name == "endingbefore" {
		last = first
	}
	if last.Plain() == "" {
		return turn{evidence: r.evidence()}, fmt.Errorf("the last item has no id to give as %s; name its key in x-mcp.paging.last", parameter.Path)
	}
	if strings.HasPrefix(parameter.name, "since") && r.plan.settings.Last == "" && descends(first, last) {
		return turn{evidence: r.evidence()}, fmt.Errorf("the ids descend, so %s cannot reach the next page; ask for ascending order", parameter.Path)
	}
	return turn{changes: []change{{parameter: parameter, value: parameter.Typed(last)}}, evidence: r.evidence()}, nil
}

// keyOf returns the value by which a parameter names an item, or nil.
func (p *Plan) keyOf(item *tree.Node, parameter *Parameter) *tree.Node {
	if item.Kind() != tree.Object {
		return item
	}
	return item.Clone().At(p.keyPath(item, parameter))
}

func (p *Plan) keyPath(item *tree.Node, parameter *Parameter) tree.Path {
	if p.settings.Last != "" {
		return pathOf(p.settings.Last)
	}
	members := item.Clone().Members()
	names := []string{"id", "uuid", "key"}
	if parameter.Kind == Cursor {
		names = []string{"cursor", "id"}
	}
	for _, name := range names {
		for _, member := range members {
			if fold(member.Key) == name {
				return tree.Path{tree.Key(member.Key)}
			}
		}
	}
	// Some lists wrap each item in an object of its own.
	for _, member := range members {
		if len(members) <= 2 && member.Value.Get("id") != nil {
			return tree.Path{tree.Key(member.Key), tree.Key("id")}
		}
	}
	return tree.Path{tree.Key("id")}
}

// descends compares whole numbers of any length.
func descends(first, last *tree.Node) bool {
	a, b := first.Str(), last.Str()
	return tree.IsNumber(a) && tree.IsNumber(b) && cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) > 0
}
