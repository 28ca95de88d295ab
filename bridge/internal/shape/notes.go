package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// maxCuts is how many cuts beside the target's get a note each.
const maxCuts = 6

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
	var parents []*place
	branches := map[*place][]*place{}
	for i, k := range r.cuts {
		if b := k.at.branch; i == 0 || b != r.cuts[i-1].at.branch {
			if branches[b.parent] == nil {
				parents = append(parents, b.parent)
			}
			branches[b.parent] = append(branches[b.parent], b)
		}
	}
	room := r.limit() / 2
	for _, parent := range parents {
		note := r.siblingCuts(branches[parent], room)
		notes, room = append(notes, note), room-len(note)
	}
	return notes
}

// siblingCuts names members of one value that are cut, in about room bytes.
func (r *report) siblingCuts(siblings []*place, room int) string {
	var names []string
	for _, at := range siblings {
		name := tree.Path{at.Step}.String()
		if tool := r.tools[at.Key]; tool != "" && r.Resumable {
			name += " (call " + tool + ")"
		}
		names = append(names, name)
	}
	where, lead := "", ""
	if parent := siblings[0].parent; parent != nil {
		where, lead = " in "+parent.String(), parent.String()+"."
	}
	note := "Cut" + where + ": " + listed(names, room)
	if r.Resumable && (len(names) > 1 || !r.asked(siblings[0].String())) {
		note += "; rest: _fields=" + lead + "NAME"
	}
	return note
}

// advice names the call that makes k the target and resumes it.
func (r *report) advice(k cut) string {
	if !r.Resumable || k.at == nil {
		return ""
	}
	at := k.at.path()
	rests := []tree.Path{nil}
	if k.unit != chars.unit() {
		rests = below(r.paths, at)
	}
	var call []string
	if tool := r.tools[at[0].Key]; tool != "" {
		call, at = append(call, "call", tool), at[1:]
	}
	fields := spell(at, rests)
	if call == nil && r.asked(fields) && (k.next == 0 || r.page != nil) {
		return "" // this very call: there is no way to it
	}
	if fields != "" {
		call = append(call, "_fields="+fields)
	}
	if k.next > 0 {
		call = append(call, fmt.Sprintf("_offset=%d", k.next))
	}
	return "; rest: " + strings.Join(call, " ")
}

// asked reports whether this call's _fields is fields, however it was spelled.
func (r *report) asked(fields string) bool { return spell(nil, r.paths) == fields }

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
