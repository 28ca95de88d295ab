package paging

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Convention is how an operation pages, as far as its document tells.
type Convention struct {
	// Moves is the parameter that names a page, and First its first value if it counts.
	Moves *Parameter
	First int
	// Size is the parameter that limits a page, or nil.
	Size *Parameter
	// Items is the path of the array, and Key that of a LastKey within an item.
	Items, Key tree.Path
	// Next is where the answer gives the next value of Moves, or, if ByLink is set, a
	// URL that holds it. It has no Meaning if the answer gives neither.
	Next   Sign
	ByLink bool
	// Signs lists all that the answer says about its pages.
	Signs []Sign
}

// Describe returns the convention that an example of the answer shows. Without a
// body, it goes by the declared schema and headers. The Signs and Items are set even
// where no parameter is found.
func (p *Plan) Describe(header http.Header, body *tree.Node) (Convention, error) {
	if body == nil {
		body, header = p.outline(), http.Header{}
		for _, name := range p.tool.Detail().Headers {
			header.Set(name, "1")
		}
	}
	found, err := p.findList(body)
	if err != nil {
		return Convention{}, err
	}
	all := p.readSigns(header, body, found.path)
	c := Convention{Items: found.path, Size: p.find(size)}
	next := p.findToken(all, nil)
	link := p.declaredLink(all, header)
	c.Moves = cmp.Or(next.parameter, p.find(PageNumber), p.find(Offset), p.find(LastKey), p.find(Cursor))
	switch {
	case next.parameter != nil:
		c.Next = next.Sign
		c.Next.Meaning = Next
	case link.Meaning == Next && c.Moves != nil && c.Moves.In == catalog.Query:
		c.Next, c.ByLink = link, true
	}
	c.Signs = slices.DeleteFunc(all, func(s Sign) bool { return s.Meaning == unknown })
	if c.Moves == nil {
		return c, errors.New("no argument names a page")
	}
	first, isKnown := p.first(c.Moves)
	c.First = first
	if !isKnown && c.Moves.Kind == PageNumber {
		c.First = 1 // Most APIs count pages so.
	}
	if c.Next.Meaning == Next || c.Moves.Counts() {
		return c, nil
	}
	item := found.items.At(tree.Path{tree.Index(0)})
	key := p.keyPath(item, c.Moves)
	if c.Moves.Kind != LastKey && (!c.Moves.mayTakeKey() || item.At(key) == nil) {
		return c, errors.New("the answer gives no cursor")
	}
	c.Key = key
	return c, nil
}

// declaredLink goes by names alone, since an example's link is seldom a real one.
func (p *Plan) declaredLink(all signs, header http.Header) Sign {
	for _, s := range p.nextSigns(all) {
		if s.Meaning == Next && linkNames[s.name] && s.Value.Kind() != tree.Number {
			return s
		}
	}
	if header["Link"] != nil {
		return Sign{Meaning: Next, Header: "Link"}
	}
	return Sign{}
}
