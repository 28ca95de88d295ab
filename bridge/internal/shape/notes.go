package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxCuts is how many cuts beside the target's get a note each.
const maxCuts = 6

// A place is where a value stands in the API's answer; nil is the root.
type place struct {
	step
	parent       *place
	start, depth int
	onSpine      bool
	branch       *place // the outermost place above that is off the spine, or this one
}

func (p *place) level() int {
	if p == nil {
		return 0
	}
	return p.depth
}

func (p *place) path() path {
	steps := make(path, p.level())
	for ; p != nil; p = p.parent {
		steps[p.depth-1] = p.step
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
	paths    []path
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

// open makes the value at this place the target.
func (r *report) open(at *place, unit string, total int) {
	r.page = &cut{at: at, unit: unit, from: min(max(r.Offset, 0), total), total: total}
	if r.Offset > 0 && r.Offset >= total {
		r.remark("_offset=%d is past the end: %s has %d %s", r.Offset, at, total, unit)
	}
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
		size := 0
		for _, note := range result.Notes {
			size += 1 + utf8.RuneCountInString(note)
		}
		switch {
		case fits(result.Body, limit-size):
			return result
		case size > most[level]:
			level, budget, slack = level+1, limit, 0
		default:
			// The slack bounds the tries when notes keep growing by a little.
			budget, slack = max(limit-size-slack, 2), 2*slack+1
		}
	}
}

func (r *report) notes(level detail) []string {
	p := r.page
	more := p != nil && p.next < p.total
	resumes := more && r.Resumable && p.next > p.from
	if level >= bare {
		return r.bareNotes(level, more, resumes)
	}
	var notes []string
	if more || p != nil && 0 < p.from && p.from < p.total {
		notes = append(notes, p.String())
	}
	if resumes {
		notes[0] += fmt.Sprintf("; next: _offset=%d", p.next)
		if r.Fields != "" {
			notes[0] += " with the same _fields"
		}
	}
	notes = append(notes, r.otherCuts(level)...)
	room := r.limit() / 3
	if more || len(r.cuts) > 0 {
		room /= 3
		if level == full && r.Resumable && r.weigh != nil {
			notes[0] += r.weigh()
		}
	}
	notes = append(notes, r.remarks...)
	if level == full && len(r.existing) > 0 {
		notes = append(notes, "Paths include: "+listed(r.existing, min(room, 600)))
	}
	return notes
}

func (r *report) bareNotes(level detail, more, resumes bool) []string {
	switch {
	case level == bare && resumes:
		return []string{fmt.Sprintf("cut; _offset=%d", r.page.next)}
	case more || len(r.cuts) > 0:
		return []string{"cut"}
	case len(r.remarks) > 0 && level == bare:
		argument, _, _ := strings.Cut(r.remarks[0], " ")
		return []string{argument + " n/a"}
	case len(r.remarks) > 0:
		return []string{"n/a"}
	case r.Offset > 0:
		return []string{"end"}
	}
	return nil
}

// otherCuts describes the cuts that _offset alone does not reach.
func (r *report) otherCuts(level detail) []string {
	if len(r.cuts) == 0 {
		return nil
	}
	// The root has no place, but when it is among the cuts it is the only one.
	slices.SortFunc(r.cuts, func(a, b cut) int { return cmp.Compare(a.at.start, b.at.start) })
	var notes []string
	if level == full && len(r.cuts) <= maxCuts+len(r.tools) || r.cuts[0].at == nil {
		for _, k := range r.cuts {
			notes = append(notes, k.String()+r.advice(k))
		}
		return notes
	}
	var names []string
	for i, k := range r.cuts {
		if branch := k.at.branch; i == 0 || branch != r.cuts[i-1].at.branch {
			name := branch.String()
			if tool := r.tools[branch.key]; tool != "" && r.Resumable {
				name += " (" + tool + ")"
			}
			names = append(names, name)
		}
	}
	lead := "Cut: "
	if r.Resumable && len(names) == 1 && names[0] != r.Fields {
		lead = "Cut; get it with _fields: "
	} else if r.Resumable && len(names) > 1 {
		lead = "Cut; get each with _fields: "
	}
	return []string{lead + listed(names, r.limit()/4)}
}

// advice names the call that makes k the target and resumes it.
func (r *report) advice(k cut) string {
	if !r.Resumable || k.at == nil {
		return ""
	}
	at := k.at.path()
	rests := []path{nil}
	if k.unit != chars.unit() {
		rests = below(r.paths, at)
	}
	var call, fields []string
	if tool := r.tools[at[0].key]; tool != "" {
		call, at = append(call, "call", tool), at[1:]
	}
	for _, rest := range rests {
		fields = append(fields, slices.Concat(at, rest).String())
	}
	joined := strings.Join(fields, ",")
	if call == nil && joined == r.Fields && (k.next == 0 || r.page != nil) {
		return "" // this very call: there is no way to it
	}
	if joined != "" {
		call = append(call, "_fields="+joined)
	}
	if k.next > 0 {
		call = append(call, fmt.Sprintf("_offset=%d", k.next))
	}
	return "; rest: " + strings.Join(call, " ")
}

// listed joins the first name and as many more as fit in size bytes.
func listed(names []string, size int) string {
	n := 1
	for size -= len(names[0]); n < len(names) && size >= len(names[n])+2; n++ {
		size -= len(names[n]) + 2
	}
	text := strings.Join(names[:n], ", ")
	if n < len(names) {
		text += fmt.Sprintf(" (+%d more)", len(names)-n)
	}
	return text
}
