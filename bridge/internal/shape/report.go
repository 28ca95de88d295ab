package shape

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A place is where a value stands in the API's answer; nil is the root.
type place struct {
	tree.Step
	span    // in the body after _fields
	parent  *place
	depth   int
	onSpine bool
	branch  *place // the outermost place above that is off the spine, or this one
}

func (p *place) level() int {
	if p == nil {
		return 0
	}
	return p.depth
}

func (p *place) position() int {
	if p == nil {
		return 0
	}
	return p.start
}

func (p *place) path() tree.Path {
	steps := make(tree.Path, p.level())
	for ; p != nil; p = p.parent {
		steps[p.depth-1] = p.Step
	}
	return steps
}

func (p *place) String() string { return cmp.Or(p.path().String(), "the answer") }

// A cut is a value that is shown in part or, if it has no unit, left out.
type cut struct {
	at                       *place
	unit                     string
	from, shown, next, total int
}

func (k *cut) show(n int) { k.shown, k.next = n, k.from+n }

func (k *cut) String() string {
	where := ""
	if k.at != nil {
		where = " " + k.at.String()
	}
	if k.unit == "" {
		return "Cut" + where + ": left out"
	}
	text := fmt.Sprintf("%s: %d of %d %s shown", where, k.shown, k.total, k.unit)
	if k.from > 0 {
		text += fmt.Sprintf(", from %d", k.from)
	}
	if k.next == k.total {
		return "End" + text
	}
	return "Cut" + text
}

// A detail is how much the notes say. Less is said when the limit is tight.
type detail int

const (
	full  detail = iota
	brief        // no heavy fields or existing paths, and other cuts only by name
	bare         // a word or two, and the next offset
	word
)

// A report gathers what the notes must say.
type report struct {
	Options
	// selectors are those of Fields, less the exclusions that match nothing.
	selectors tree.Selectors
	matches   set // see projection
	// leftOut and suggestion are notes, or empty.
	leftOut, suggestion string

	tools    map[string]string
	page     *cut // the target, if there is one
	cuts     []cut
	remarks  []string // about the arguments
	existing []string // paths to offer after a miss
	weigh    func() string
}

func (r *report) remark(format string, args ...any) {
	r.remarks = append(r.remarks, fmt.Sprintf(format, args...))
}

func (r *report) hasMore() bool { return r.page != nil && r.page.next < r.page.total }
func (r *report) isCut() bool   { return r.hasMore() || len(r.cuts) > 0 }

// open makes the value at this place the target.
func (r *report) open(at *place, unit string, total int) {
	r.page = &cut{at: at, unit: unit, from: min(max(r.Offset, 0), total), total: total}
	if r.Offset > 0 && r.Offset >= total {
		r.remark("_offset=%d is past the end: %s has %d %s", r.Offset, at, total, unit)
	}
}

// notesSize counts the characters that the notes add to the body.
func (r Result) notesSize() int {
	size := 0
	for _, note := range r.Notes {
		size += 1 + utf8.RuneCountInString(note)
	}
	return size
}

// settle finds a body and notes that fit together. Each depends on the other's
// length, so it tries again with the room that the last notes left.
func (r *report) settle(fit func(budget int) string) Result {
	limit := r.limit()
	most := [...]int{full: limit / 3 * 2, brief: limit / 4 * 3, bare: limit - floor, word: limit}
	for level, budget, slack := full, limit, 0; ; {
		r.cuts = r.cuts[:0]
		if r.page != nil {
			r.page.show(r.page.total - r.page.from)
		}
		result := Result{Body: fit(budget)}
		result.Notes = r.notes(level)
		size := result.notesSize()
		fits := clip.Fits(result.Body, limit-size)
		switch {
		case fits && r.isCut():
			return result
		case fits:
			return r.withSuggestion(result)
		case size > most[level]:
			level, budget, slack = level+1, limit, 0
		default:
			// The slack bounds the tries when notes keep growing by a little.
			budget, slack = max(limit-size-slack, 2), 2*slack+1
		}
	}
}
