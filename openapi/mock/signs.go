package mock

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// fill returns the example with this page's items, and with all that it says of its
// pages made true.
func (l *leaf) fill(example answer) answer {
	a := example
	a.header = example.header.Clone()
	body := tree.Read(example.chunks[0])
	if l.Moves != nil {
		items := tree.NewArray(l.all[min(l.start, l.end()):l.end()]...)
		// Past the end, a list that may not be empty has its last page again.
		if !fits(l.lengthRule(), items) {
			items = tree.NewArray(l.pages[min(l.start/l.size, len(l.pages)-1)]...)
		}
		body = body.Put(l.Items, items)
	}
	set := func(s paging.Sign, value *tree.Node) {
		switch {
		case s.Header != "" && value == nil && s.Value.Str() == "":
			a.header.Del(s.Header)
		case s.Header != "":
			a.header.Set(s.Header, value.Plain())
		case value == nil:
			l.blank(body, s.Path)
		default:
			l.put(body, s, value)
		}
	}
	for _, s := range l.Signs {
		value := l.valueOf(s)
		isChosen := s.Header == l.Next.Header && slices.Equal(s.Path, l.Next.Path)
		if value != nil || s.Meaning == paging.Next && !isChosen {
			set(s, value)
		}
	}
	if l.Next.Meaning == paging.Next {
		set(l.Next, l.next())
	}
	a.chunks = []string{string(body.JSON())}
	return a
}

// lengthRule returns what the document says of the number of items alone.
func (l *leaf) lengthRule() *jsonschema.Schema {
	rule := &jsonschema.Schema{}
	for _, form := range l.schemaAt(l.Items).Forms() {
		rule.Limits = append(rule.Limits, form.Limits...)
	}
	return rule
}

// valueOf returns nil for a link or a cursor, and for a sign that stays as it is.
func (l *leaf) valueOf(s paging.Sign) *tree.Node {
	isCountOfPage := s.Meaning == paging.Count && s.Value.Str() == strconv.Itoa(len(l.pages[0]))
	switch {
	case s.Meaning == paging.More || s.Meaning == paging.Last:
		return flagLike(s.Value, l.hasMore() == (s.Meaning == paging.More))
	case s.Header == "Content-Range":
		return nil
	case isCountOfPage:
		return numberNode(max(l.end()-l.start, 0))
	case s.Meaning == paging.Total || s.Meaning == paging.Count:
		return numberNode(len(l.all))
	case s.Meaning == paging.TotalPages:
		return numberNode(len(l.pages))
	case s.Meaning == paging.Remaining:
		return numberNode(len(l.all) - l.end())
	case s.Meaning == paging.Position && l.Moves != nil && l.Moves.Counts():
		return l.positionOf(l.start)
	}
	return nil
}

func flagLike(model *tree.Node, isSet bool) *tree.Node {
	switch {
	case !tree.IsNumber(model.Str()):
		return tree.Raw(strconv.FormatBool(isSet))
	case isSet:
		return numberNode(1)
	}
	return numberNode(0)
}

// next returns the cursor or the link that leads to the next page, or nil on the last.
func (l *leaf) next() *tree.Node {
	if !l.hasMore() {
		return nil
	}
	position := l.positionOf(l.end())
	if !l.ByLink {
		return position
	}
	query := url.Values{}
	for _, arg := range l.tool.Detail().Args {
		if arg.In == catalog.Query && l.request.URL.Query().Has(arg.Wire) {
			query[arg.Wire] = l.request.URL.Query()[arg.Wire]
		}
	}
	query.Set(l.Moves.Wire, position.Plain())
	link := url.URL{Scheme: "http", Host: l.request.Host, Path: l.request.URL.Path, RawPath: l.request.URL.RawPath, RawQuery: query.Encode()}
	if l.Next.Header == "Link" {
		return tree.Text("<" + link.String() + `>; rel="next"`)
	}
	return tree.Text(link.String())
}

// put writes a field in the type that the example gives it, if the schema allows that.
func (l *leaf) put(body *tree.Node, s paging.Sign, value *tree.Node) {
	choices := []*tree.Node{value, tree.Text(value.Plain())}
	if s.Value.Kind() == tree.String {
		slices.Reverse(choices)
	}
	for _, choice := range choices {
		if fits(l.schemaAt(s.Path), choice) {
			body.Put(s.Path, choice)
			return
		}
	}
}

// blank says that there is no next page, in the first way that the schema allows.
func (l *leaf) blank(body *tree.Node, path tree.Path) {
	holder, key := path[:len(path)-1], path[len(path)-1].Key
	if body.At(path).Plain() == "" {
		return
	}
	isRequired := slices.ContainsFunc(l.schemaAt(holder).Forms(), func(form *jsonschema.Schema) bool { return slices.Contains(form.Required, key) })
	switch {
	case takes(l.schemaAt(path), "null"):
		body.Put(path, tree.Raw("null"))
	case !isRequired:
		body.At(holder).Remove(key)
	case len(holder) > 0 && strings.HasPrefix(strings.ToLower(holder[len(holder)-1].Key), "next"):
		l.blank(body, holder)
	case fits(l.schemaAt(path), tree.Text("")):
		body.Put(path, tree.Text(""))
	case fits(l.schemaAt(path), numberNode(0)):
		body.Put(path, numberNode(0))
	}
}
