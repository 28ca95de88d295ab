package paging

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

var errSamePlace = errors.New("the API names this page again as the next, so paging would never end")

// maxEmpty is how many empty pages in a row end a walk by numbered links, which some
// servers write without looking whether anything follows.
const maxEmpty = 3

// A reading is one page of a walk, with what has been found in it.
type reading struct {
	*Walk
	Page
	list  list
	signs signs
	// isEmpty is found out before the items are split, when it costs nothing.
	isEmpty bool
}

// A turn leads to the next page. It has no changes at the end.
type turn struct {
	changes  []change
	evidence evidence
	// isGuess says that the page number assumes a first page of 0.
	isGuess bool
}

// Evidence is the reason to think that more follows.
type evidence byte

const (
	noEvidence evidence = iota
	fullPage
	stated
)

type change struct {
	parameter *Parameter
	value     *tree.Node
}

func (r *reading) count() int { return len(r.list.items.Items()) }

// decide tries the conventions from the most explicit to the least. An error comes
// with the evidence that there is more.
func (r *reading) decide() (turn, error) {
	more, hasFlag := r.signs.flag()
	if r.plan.settings.Off || hasFlag && !more {
		return turn{}, nil
	}
	next := r.plan.findToken(r.signs, r.Arguments)
	hasToken := next.parameter != nil && !next.IsBlank()
	link := r.link()
	if link != "" {
		t, err := r.byLink(link)
		if err == nil || !hasToken {
			return t, err
		}
	}
	if hasToken {
		return r.byToken(next)
	}
	isOver := r.wasLed || next.parameter != nil || r.hasBlankLink() || hasPageLinks(r.Header)
	if isOver && !more && !r.totalContradictsEnd() {
		return turn{}, nil
	}
	counter := r.counter()
	if counter != nil {
		return r.byCounting(counter)
	}
	key := r.keyParameter()
	if key != nil {
		return r.byLastKey(key)
	}
	return r.withoutConvention()
}

func (r *reading) byLink(link string) (turn, error) {
	changes, err := r.translate(link)
	if errors.Is(err, errSamePlace) {
		return r.stuck()
	}
	if err != nil {
		return turn{evidence: stated}, err
	}
	isNumbered := !slices.ContainsFunc(changes, func(c change) bool { return c.parameter.Kind == Cursor })
	if isNumbered && r.emptyPages >= maxEmpty && !r.statesMore() && linkTarget(r.Header, "last") == "" {
		return turn{}, nil
	}
	r.wasLed = true
	return turn{changes: changes, evidence: stated}, nil
}

func (r *reading) byToken(next token) (turn, error) {
	if next.Value.Plain() == next.parameter.valueIn(r.Arguments).Plain() {
		return r.stuck()
	}
	r.wasLed = true
	return turn{changes: []change{{parameter: next.parameter, value: next.parameter.Typed(next.Value)}}, evidence: stated}, nil
}

// stuck judges a page that leads to itself. A feed ends so, with an empty page and the
// cursor at which it would go on later.
func (r *reading) stuck() (turn, error) {
	more, _ := r.signs.flag()
	if r.isEmpty && !more {
		return turn{}, nil
	}
	return turn{evidence: stated}, errSamePlace
}

func (r *reading) hasBlankLink() bool {
	return slices.ContainsFunc(r.plan.nextSigns(r.signs), func(s Sign) bool { return s.Meaning == Next && linkNames[s.name] && s.IsBlank() })
}

// totalContradictsEnd reports numbered pages whose links stop before their total does,
// as where a server computes its links from a size that it then caps.
func (r *reading) totalContradictsEnd() bool {
	return r.counter() != nil && !r.hasCursor() && !r.isEmpty && r.startedAtFirst && r.totalSaysMore()
}

func (r *reading) hasCursor() bool {
	return slices.ContainsFunc(r.plan.parameters, func(p *Parameter) bool {
		return (p.Kind == Cursor || p.Kind == LastKey) && p.valueIn(r.Arguments) != nil
	})
}

// statesMore reports a flag or a number that says that more follows.
func (r *reading) statesMore() bool {
	more, _ := r.signs.flag()
	remaining, _ := r.signs.number(Remaining)
	return more || remaining > 0 || r.startedAtFirst && r.totalSaysMore()
}

// totalSaysMore holds only for a walk that began with the first page.
func (r *reading) totalSaysMore() bool {
	pages, _ := r.signs.number(TotalPages)
	total, _ := r.total()
	return pages > r.pagesBefore+1 || total > 0 && total > r.itemsBefore+r.count()
}

// total returns the most items that the answer speaks of, and whether that is surely
// the number on all pages.
func (r *reading) total() (n int, isSure bool) {
	isList := r.plan.MayPage() || r.list.path == nil || listNames[r.list.name()] || r.plan.isNamedByRoute(r.list)
	s := r.signs.find(Total)
	// An invoice has lines and a total too.
	if s.Value != nil && (isList || s.name != "total") {
		return wholeNumber(s.Value)
	}
	if isList {
		n, _ = r.signs.number(Count)
	}
	return n, false
}

// pageSize returns the size that the answer states, that was asked for, or that is the
// default. It is 0 if none is known.
func (r *reading) pageSize() int {
	n, _ := r.signs.number(PageSize)
	if n > 0 {
		return n
	}
	for _, read := range []func(*Parameter) *tree.Node{
		func(p *Parameter) *tree.Node { return p.valueIn(r.Arguments) },
		func(p *Parameter) *tree.Node { return p.keyword("default") },
	} {
		for _, parameter := range r.plan.parameters {
			if parameter.Kind != size {
				continue
			}
			n, _ = wholeNumber(read(parameter))
			maximum, _ := wholeNumber(parameter.keyword("maximum"))
			if maximum > 0 {
				n = min(n, maximum)
			}
			if n > 0 {
				return n
			}
		}
	}
	return 0
}

// isFull is false for a page beyond its size, whose server evidently does not page.
func (r *reading) isFull() bool {
	n := r.pageSize()
	return n > 0 && r.count() == n
}

func (r *reading) evidence() evidence {
	switch {
	case r.statesMore():
		return stated
	case r.isFull():
		return fullPage
	}
	return noEvidence
}

// withoutConvention ends a walk that has no way on, unless that might cut it short.
func (r *reading) withoutConvention() (turn, error) {
	const advice = "; x-mcp.paging can say how it pages"
	for _, s := range r.plan.nextSigns(r.signs) {
		if s.Meaning == Next && !s.IsBlank() && !r.wasSent(s.Value) {
			return turn{evidence: stated}, fmt.Errorf("the answer has %.80s, but no argument of %s is known to take it"+advice, s.place(), r.plan.tool.Name)
		}
	}
	cursor := r.plan.find(Cursor)
	if r.statesMore() {
		return turn{evidence: stated}, fmt.Errorf("the answer says that there is more, but it is unclear how %s asks for it"+advice, r.plan.tool.Name)
	}
	total, isSure := r.total()
	if !r.isFull() || isSure && total == r.count() || cursor != nil && r.plan.omitsLastCursor(cursor) {
		return turn{}, nil
	}
	return turn{evidence: fullPage}, fmt.Errorf("the page is full at %d items, and it is unclear how %s asks for more; ask for a larger page"+advice, r.count(), r.plan.tool.Name)
}

func (r *reading) wasSent(value *tree.Node) bool {
	return slices.ContainsFunc(r.plan.parameters, func(p *Parameter) bool { return p.valueIn(r.Arguments).Plain() == value.Plain() })
}

// omitsLastCursor reports whether an answer without a cursor is surely the last, because
// it is known where one would be.
func (p *Plan) omitsLastCursor(cursor *Parameter) bool {
	if cursor.name == "continue" || strings.HasSuffix(cursor.name, "token") {
		return true
	}
	declared, _ := p.Describe(nil, nil)
	return declared.Next.Meaning == Next
}
