package paging

import (
	"encoding/json"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An Outlook is what one page, seen alone, tells of the next. It is the zero value
// unless there is evidence of more.
type Outlook struct {
	// Next is the whole arguments for the next page, and Changes those that differ.
	Next, Changes json.RawMessage
	// Likely says that the only evidence is a full page.
	Likely bool
	// AssumesOne says that the first page is taken to be 1, which nothing confirms.
	AssumesOne bool
	// Obstacle is set, in place of the rest, if more follows that cannot be asked for.
	Obstacle error
}

// Peek looks past one page. It splits the page's array only if the items must be
// counted. The credentials are as in Walk.
func (p *Plan) Peek(page Page, credentials []string) Outlook {
	w := &Walk{plan: p, Credentials: credentials}
	r, err := w.read(page)
	if err != nil {
		// A link or a cursor leads on even where it is unclear what the items are.
		r = &reading{Walk: w, Page: page, list: list{items: tree.NewArray()}, isEmpty: true, signs: p.readSigns(page.Header, page.Body, nil)}
	}
	t, obstacle := r.decide()
	switch {
	case err != nil && !w.wasLed:
		return Outlook{}
	case obstacle != nil && t.evidence == stated:
		return Outlook{Obstacle: obstacle}
	case t.changes == nil || t.evidence == noEvidence:
		return Outlook{}
	}
	if t.isGuess {
		t.changes[0].value = t.changes[0].parameter.Typed(numberNode(2))
	}
	next := apply(r.Arguments, t.changes)
	changes := tree.NewObject()
	for _, c := range t.changes {
		name := c.parameter.Path[0].Key
		changes.Set(name, tree.Raw("null"))
		changes.Set(name, next.Get(name))
	}
	return Outlook{Next: next.JSON(), Changes: changes.JSON(), Likely: t.evidence == fullPage, AssumesOne: t.isGuess}
}
