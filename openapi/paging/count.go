package paging

import (
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// counter returns the page number or offset to count with: the one in use, if any.
func (r *reading) counter() *Parameter {
	if r.hasCursor() && r.wasLed {
		return nil
	}
	var unused *Parameter
	for _, kind := range []Kind{PageNumber, Offset} {
		for _, parameter := range r.plan.parameters {
			value := parameter.valueIn(r.Arguments)
			_, isNumber := wholeNumber(value)
			switch {
			case parameter.Kind != kind:
			case isNumber && (parameter.In != catalog.Path || unused == nil):
				return parameter
			case value == nil && unused == nil:
				unused = parameter
			}
		}
	}
	return unused
}

// A place is where a page is, by number or by offset.
type place struct {
	at, first int
	// isKnown is false where the document does not say what first is.
	isKnown bool
}

func (r *reading) placeOf(counter *Parameter) place {
	first, isKnown := r.plan.first(counter)
	at, isGiven := wholeNumber(counter.valueIn(r.Arguments))
	if isGiven {
		return place{at: at, first: min(first, at), isKnown: isKnown || at == 0}
	}
	for _, s := range r.signs {
		echo, _ := wholeNumber(s.Value)
		isOwn := s.name == counter.name || (pageNames[s.name] || s.name == "number") == (counter.Kind == PageNumber)
		if s.Meaning == Position && isOwn && echo <= 1 && r.plan.settings.First == "" {
			return place{at: echo, first: echo, isKnown: true}
		}
	}
	return place{at: first, first: first, isKnown: isKnown}
}

// byCounting goes on until a page is empty or a total is reached. A short page is no
// end, since servers cap the size.
func (r *reading) byCounting(counter *Parameter) (turn, error) {
	here := r.placeOf(counter)
	more, _ := r.signs.flag()
	isOver, reason := r.judgeTotals(counter, here)
	if more {
		isOver, reason = false, stated
	}
	if isOver {
		return turn{}, nil
	}
	if r.isEmpty && more && counter.Kind == Offset {
		return turn{evidence: stated}, emptyPageError(counter)
	}
	if r.isEmpty && !more && !r.mayPassEmpty(counter, here) {
		return turn{}, r.shortfall()
	}
	next := here.at + 1
	if counter.Kind == Offset {
		next = here.at + r.count()
	}
	changes := []change{{parameter: counter, value: counter.Typed(numberNode(next))}}
	return turn{changes: changes, evidence: reason, isGuess: counter.Kind == PageNumber && here.at == 0 && !here.isKnown}, nil
}

func emptyPageError(parameter *Parameter) error {
	return fmt.Errorf("the page is empty though the answer says that there is more, so %s cannot move", parameter.Path)
}

// mayPassEmpty reports an empty page that is known not to be the last, and a page 0,
// on which some servers that count from 1 have nothing.
func (r *reading) mayPassEmpty(counter *Parameter, here place) bool {
	pages, _ := r.signs.number(TotalPages)
	askedForZero := here.at == 0 && counter.valueIn(r.Arguments) != nil
	return counter.Kind == PageNumber && (askedForZero || pages > max(here.at, 1))
}

// shortfall returns an error if the pages have run out well before their total. A small
// difference after a short page is none, since totals count items that the caller may not see.
func (r *reading) shortfall() error {
	total, _ := r.total()
	missing := total - r.itemsBefore
	if !r.startedAtFirst || r.pagesBefore == 0 || missing <= 0 {
		return nil
	}
	if missing < r.longestPage && r.previousPage != r.pageSize() {
		return nil
	}
	return fmt.Errorf("the pages ran out after %d items, though the API counts %d", r.itemsBefore, total)
}

// judgeTotals compares the place with the numbers of pages and of items.
func (r *reading) judgeTotals(counter *Parameter, here place) (isOver bool, reason evidence) {
	pagesBefore := here.at - here.first
	switch {
	case r.startedAtFirst:
		pagesBefore = r.pagesBefore
	case !here.isKnown:
		pagesBefore = max(here.at-1, 0)
	}
	pages, hasPages := r.signs.number(TotalPages)
	// The number of the last page is one less than their count where they count from 0.
	if strings.HasPrefix(r.signs.find(TotalPages).name, "last") && here.isKnown && here.first == 0 {
		pages++
	}
	if hasPages && counter.Kind == PageNumber && (pages > 0 || r.isEmpty) {
		return pagesBefore+1 >= pages, stated
	}
	total, isSure := r.total()
	if total == 0 {
		return false, r.evidence()
	}
	read, isExact := r.itemsSoFar(counter, here, pagesBefore)
	switch {
	case read < total && isExact:
		return false, stated
	case read < total:
		return false, r.evidence()
	case read == total && isSure && r.count() == total && r.isFull():
		// Some servers give the length of the page as the total.
		r.expectsEnd = true
		return false, noEvidence
	case read == total && isSure:
		return true, noEvidence
	case total == r.count() && !isSure:
		return false, r.evidence()
	}
	return false, noEvidence
}

// itemsSoFar returns how many items there are up to the end of this page. Where earlier
// pages were not seen and their size is not sure, it is the least that there can be.
func (r *reading) itemsSoFar(counter *Parameter, here place, pagesBefore int) (n int, isExact bool) {
	if r.startedAtFirst {
		return r.itemsBefore + r.count() - r.overlap, true
	}
	if counter.Kind == Offset {
		return here.at - here.first + r.count(), true
	}
	total, _ := r.total()
	asAsked := pagesBefore*r.pageSize() + r.count()
	if r.pageSize() >= r.count() && asAsked <= total {
		return asAsked, true
	}
	// If this were the last page, the rest would fill the earlier ones evenly.
	return (pagesBefore + 1) * r.count(), pagesBefore == 0 || (total-r.count())%pagesBefore != 0
}
