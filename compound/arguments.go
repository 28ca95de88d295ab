package compound

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// CallFor returns a part's call, with the references in its arguments filled in
// from the compound's arguments and the earlier parts.
func (r Runner) CallFor(c *call.Call, part catalog.Part, earlier []call.Part) (*call.Call, error) {
	declared := r.Tool(part.Tool).Detail().Args
	given := tree.Raw(string(c.Arguments))
	filled := tree.NewObject()
	for _, argument := range tree.Raw(string(part.Arguments)).Members() {
		f := filler{given: given, earlier: earlier, isWrite: part.Write, place: placeOf(argument.Key, declared)}
		value, err := f.fill(argument.Value)
		if err != nil {
			return nil, err
		}
		filled.Set(argument.Key, value)
	}
	return c.Child(call.AsPart, part.Tool, json.RawMessage(filled.String())), nil
}

func placeOf(name string, declared []catalog.Arg) catalog.Place {
	for _, arg := range declared {
		if arg.Name == name {
			return arg.In
		}
	}
	return catalog.BodyField
}

// A filler fills in the references of one argument.
type filler struct {
	given   *tree.Node
	earlier []call.Part
	isWrite bool
	place   catalog.Place
}

// fill returns nil for a reference to an argument that was not given, which is
// then left out.
func (f filler) fill(template *tree.Node) (*tree.Node, error) {
	if template.Kind() >= tree.Array {
		return f.fillMembers(template)
	}
	text := template.Str()
	if strings.HasPrefix(text, "$$") {
		return tree.Text(text[1:]), nil
	}
	if !strings.HasPrefix(text, "$") {
		return template, nil
	}
	path, err := tree.ParsePath(text)
	if err != nil {
		return nil, err
	}
	if path[0].Key == "$args" {
		return f.fromArguments(text, path[1:])
	}
	return f.fromParts(text, path[1:])
}

func (f filler) fillMembers(template *tree.Node) (*tree.Node, error) {
	object, array := tree.NewObject(), tree.NewArray()
	for _, member := range slices.Concat(template.Members(), template.Items()) {
		value, err := f.fill(member.Value)
		if err != nil {
			return nil, err
		}
		if value != nil {
			object.Set(member.Key, value)
			array.Append(value)
		}
	}
	if template.Kind() == tree.Object {
		return object, nil
	}
	return array, nil
}

func (f filler) fromArguments(reference string, path tree.Path) (*tree.Node, error) {
	value := f.given.At(path)
	if value != nil {
		return value, nil
	}
	// A list in which one item lacks the field is not an absent argument.
	for end := 1; end < len(path); end++ {
		if f.given.At(path[:end]).Kind() == tree.Array && path[end].Kind != tree.ByIndex {
			return nil, fmt.Errorf("not every item has %s", reference)
		}
	}
	return nil, nil
}

func (f filler) fromParts(reference string, path tree.Path) (*tree.Node, error) {
	for _, part := range f.earlier {
		rest, leads := path.After(tree.Key(part.Key))
		if !leads || part.Err != nil {
			continue
		}
		if part.Answer.Partial {
			return nil, fmt.Errorf("the answer of %s is incomplete", part.Key)
		}
		value := valueAt(part.Answer, rest)
		if value == nil {
			continue
		}
		if f.isWrite && isFromUnfinishedList(part, rest) {
			return nil, fmt.Errorf("the answer of %s %s, so %s may lack items that the write needs", part.Key, part.Answer.Doubt, reference)
		}
		if f.wouldWiden(value) {
			return nil, fmt.Errorf("%s is or holds an empty value, and without it the request would be wider than was asked", reference)
		}
		return value, nil
	}
	return nil, fmt.Errorf("nothing is at %s", reference)
}

// isFromUnfinishedList reports a value that would differ if the page had one more item,
// as items and items.id would, but not items.0.id or total.
func isFromUnfinishedList(part call.Part, path tree.Path) bool {
	if part.Answer.Doubt == "" {
		return false
	}
	body := tree.Read(part.Answer.Body)
	if body.Kind() < tree.Array {
		return true
	}
	value := body.At(path)
	itemsPath, err := paging.NewPlan(part.Call.Tool).ItemsPath(body)
	items := body.At(itemsPath)
	if err != nil || items.Kind() != tree.Array {
		return value.Kind() >= tree.Array
	}
	before := string(value.JSON())
	items.Append(tree.NewObject())
	return string(body.At(path).JSON()) != before
}

// valueAt returns nil where an answer has no value that is faithful to what the
// API sent, as for bytes that are not text.
func valueAt(answer *call.Answer, path tree.Path) *tree.Node {
	switch {
	case answer.Form == call.Empty || answer.Data != nil:
		return nil
	case answer.Form == call.JSON:
		return tree.Raw(answer.Body).At(path)
	case len(path) == 0:
		return tree.Text(answer.Body)
	}
	return tree.Read(answer.Body).At(path)
}

// wouldWiden reports a value that a request would leave out, or that servers
// take for no filter. In a body's field, null and [] are sent as they are.
func (f filler) wouldWiden(value *tree.Node) bool {
	if !f.place.IsParameter() {
		return f.place == catalog.WholeBody && value.Kind() == tree.Null
	}
	members := slices.Concat(value.Members(), value.Items())
	switch value.Kind() {
	case tree.Null:
		return true
	case tree.String:
		return f.isWrite && value.Str() == ""
	case tree.Array, tree.Object:
		return len(members) == 0 || slices.ContainsFunc(members, func(m tree.Member) bool { return f.wouldWiden(m.Value) })
	default:
		return false
	}
}
