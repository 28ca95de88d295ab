// Package paging works out how an operation pages, from its parameters and from the
// answer in hand:
//
//	walk := paging.NewWalk(tool)
//	for arguments != nil && err == nil {
//		items, arguments, err = walk.Step(fetch(tool, arguments))
//	}
//
// Each page is a call of the same tool with other arguments. A link is only read for
// those, and never requested. A walk either reaches the end or says why it cannot.
package paging

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Page is one call of a tool, with its answer.
type Page struct {
	// Arguments are the checked arguments by name, without _fields and _offset.
	Arguments *tree.Node
	// URL is the one that was requested, without credentials.
	URL    *url.URL
	Header http.Header
	// Body is nil for an answer that has none, which is an empty page.
	Body *tree.Node
}

// A Walk follows one list from page to page. It is not safe for concurrent use.
type Walk struct {
	// Credentials may name the query parameters that credentials fill, which a link
	// then cannot set. Without it they are recognised by their usual names.
	Credentials []string

	plan *Plan
	// itemsPath is set by the first page that has items under a key.
	itemsPath      tree.Path
	startedAtFirst bool
	// wasLed says that a link or a cursor has been followed, so that the lack of one is the end.
	wasLed bool
	// expectsEnd says that this page was asked for only to make sure of a total.
	expectsEnd bool
	// moved is the change that led to this page.
	moved change

	pagesBefore, itemsBefore, emptyPages int
	// These are numbers of items.
	previousPage, longestPage int
	// overlap is 1 if this page begins with the last item of the one before.
	overlap      int
	lastItem     digest
	pages, asked map[digest]bool
}

// NewWalk returns a walk over a tool's pages, which may begin at any of them.
func NewWalk(tool *catalog.Tool) *Walk {
	return &Walk{plan: NewPlan(tool), pages: map[digest]bool{}, asked: map[digest]bool{}}
}

// Step takes the next page. It returns the page's array, and the whole arguments for
// the call after it, which are nil at the end. An error ends the walk short of the
// end; it comes with the page's items if those are sound.
func (w *Walk) Step(page Page) (items *tree.Node, next json.RawMessage, err error) {
	r, err := w.read(page)
	if err != nil {
		return nil, nil, err
	}
	fingerprint := fingerprintOf(r.list.items)
	if w.pages[fingerprint] && !r.isEmpty {
		return w.repeated(r)
	}
	w.pages[fingerprint] = true
	w.expectsEnd = false
	items = w.withoutOverlap(r.list.items)
	t, err := r.decide()
	if err != nil || t.changes == nil {
		return items, nil, err
	}
	w.pagesBefore++
	w.previousPage = len(items.Items())
	w.longestPage = max(w.longestPage, w.previousPage)
	w.itemsBefore += w.previousPage
	next, err = w.advance(r, t.changes)
	return items, next, err
}

func (w *Walk) read(page Page) (*reading, error) {
	r := &reading{Walk: w, Page: page}
	if r.Arguments == nil {
		r.Arguments = tree.NewObject()
	}
	if page.Body == nil && isOtherFormat(page.Header) {
		return nil, errors.New("the answer is not JSON, so its items cannot be listed")
	}
	var err error
	if w.itemsPath != nil && page.Body != nil {
		r.list, err = w.plan.listAt(page.Body, w.itemsPath)
	} else {
		r.list, err = w.plan.findList(page.Body)
	}
	if err != nil {
		return nil, err
	}
	r.isEmpty = r.list.isEmpty()
	w.emptyPages++
	if !r.isEmpty {
		w.itemsPath, w.emptyPages = r.list.path, 0
	}
	r.signs = w.plan.readSigns(page.Header, page.Body, r.list.path)
	if w.pagesBefore == 0 {
		w.startedAtFirst = r.isFirst()
	}
	return r, nil
}

func isOtherFormat(header http.Header) bool {
	mediaType := header.Get("Content-Type")
	return mediaType != "" && catalog.FormatOf(mediaType) != catalog.JSON && header.Get("Content-Length") != "0"
}

func (r *reading) isFirst() bool {
	counter := r.counter()
	if counter == nil {
		return !r.hasCursor()
	}
	here := r.placeOf(counter)
	// Unless the document says otherwise, someone who asks for page 1 means the first.
	isPageOne := counter.Kind == PageNumber && here.at == 1 && !here.isKnown
	return !r.hasCursor() && (here.at == here.first || isPageOne)
}

// repeated judges a page whose items have been seen before.
func (w *Walk) repeated(r *reading) (items *tree.Node, next json.RawMessage, err error) {
	moved := w.moved.parameter
	switch {
	case w.expectsEnd:
		return tree.NewArray(), nil, nil
	case moved.Kind == PageNumber && w.moved.value.Str() == "1" && w.pagesBefore == 1:
		// Pages count from 1, so this was the first again.
		next, err = w.advance(r, []change{{parameter: moved, value: moved.Typed(numberNode(2))}})
		return tree.NewArray(), next, err
	case moved.Kind == LastKey && r.count() == 1 && !r.statesMore():
		// The key is inclusive, and nothing follows it.
		return tree.NewArray(), nil, nil
	}
	return nil, nil, fmt.Errorf("the API sent the same page again after %d items; it seems to ignore %s", w.itemsBefore, moved.Path)
}

// withoutOverlap drops a first item that ended the page before. That happens where a
// key is inclusive, or where offsets turn out to count from 1.
func (w *Walk) withoutOverlap(items *tree.Node) *tree.Node {
	all := items.Items()
	w.overlap = 0
	if len(all) == 0 {
		return items
	}
	previous := w.lastItem
	w.lastItem = sha256.Sum256([]byte(all[len(all)-1].Value.String()))
	moved := w.moved.parameter
	mayOverlap := moved != nil && (moved.Kind == LastKey || moved.Kind == Offset && idOf(all[0].Value) != "")
	if !mayOverlap || previous != sha256.Sum256([]byte(all[0].Value.String())) {
		return items
	}
	w.overlap = 1
	rest := tree.NewArray()
	for _, item := range all[1:] {
		rest.Append(item.Value)
	}
	return rest
}

// advance returns the arguments for the next page, unless they were sent before.
func (w *Walk) advance(r *reading, changes []change) (json.RawMessage, error) {
	next := apply(r.Arguments, changes)
	w.asked[w.plan.positionOf(r.Arguments)] = true
	if w.asked[w.plan.positionOf(next)] {
		return nil, errors.New("the API leads back to a page that was read before, so paging would never end")
	}
	w.moved = changes[slices.IndexFunc(changes, func(c change) bool { return c.parameter.Kind != size })]
	return next.JSON(), nil
}

func apply(arguments *tree.Node, changes []change) *tree.Node {
	next := arguments.Clone()
	for _, c := range changes {
		path := c.parameter.Path
		if c.value.Kind() == tree.Null {
			next.At(path[:len(path)-1]).Remove(path[len(path)-1].Key)
		} else {
			next = next.Put(path, c.value)
		}
	}
	return next
}
