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
	more := r.hasMore()
	resumes := more && p.next > p.from
	if level >= bare {
		return r.bareNotes(level, resumes)
	}
	var notes []string
	if more || p != nil && 0 < p.from && p.from < p.total {
		notes = append(notes, p.String())
	}
	if resumes {
		notes[0] += "; next: " + r.next()
		if r.Fields != "" && !r.IsDefault && r.Resume == nil {
			notes[0] += " with the same _fields"
		}
	}
	notes = append(notes, r.otherCuts(level)...)
	room := r.limit() / 3
	if r.isCut() {
		room /= 3
		if level == full && r.weigh != nil {
			notes[0] += r.weigh()
		}
	}
	notes = append(notes, r.remarks...)
	if level == full && len(r.existing) > 0 {
		notes = append(notes, "Paths include: "+listed(r.existing, min(room, 600)))
	}
	if r.leftOut != "" {
		notes = append(notes, r.leftOut)
	}
	if level == full && r.isCut() && r.suggestion != "" {
		notes = append(notes, r.suggestion)
	}
	return notes
}

func (r *report) bareNotes(level detail, resumes bool) []string {
	switch {
	case level == bare && resumes:
		return []string{"cut; " + r.next()}
	case level == bare && r.Resume != nil && r.isCut():
		return []string{"cut; " + r.Resume(r.Fields, 0)}
	case r.isCut(), level == word && r.leftOut != "":
		return []string{"cut"}
	case r.leftOut != "":
		return []string{r.leftOut}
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
		note := r.siblingCuts(branches[parent], room, level)
		notes, room = append(notes, note), room-len(note)
	}
	return notes
}

// siblingCuts names members of one value that are cut, in about room bytes.
func (r *report) siblingCuts(siblings []*place, room int, level detail) string {
	var names []string
	for _, at := range siblings {
		name := tree.Path{at.Step}.String()
		if tool := r.tools[at.Key]; tool != "" {
			name += " (call " + tool + ")"
		}
		names = append(names, name)
	}
	where, lead := "", ""
	if parent := siblings[0].parent; parent != nil {
		where, lead = " in "+parent.String(), parent.String()+"."
	}
	note := "Cut" + where + ": " + listed(names, room)
	if len(names) == 1 && r.asked(tree.Selectors{{Path: siblings[0].path()}}) {
		return note
	}
	fields := lead + "NAME"
	_, exclusions := split(r.selectors)
	if level == full && exclusions != nil {
		fields += "," + exclusions.String()
	}
	return note + "; rest: " + r.resume(fields, 0)
}

// advice names the call that makes k the target and resumes it.
func (r *report) advice(k cut) string {
	if k.at == nil {
		return ""
	}
	at := k.at.path()
	selectors := tree.Selectors{{Path: at}}
	if k.unit != chars.unit() {
		selectors = narrowed(r.selectors, at)
	}
	// Asking for paths inside a value that has none of them would show nothing.
	if len(selectors[0].Path) > len(at) && !r.matches.hasWithin(k.at.span) {
		return "; it has none of the fields"
	}
	tool := r.tools[at[0].Key]
	if tool != "" {
		fields := inMember(selectors, at[0]).String()
		return strings.TrimSpace("; rest: call " + tool + " " + r.resume(fields, k.next))
	}
	if r.asked(selectors) && (k.next == 0 || r.page != nil) {
		return "" // That is this very call, so there is no way to it.
	}
	return "; rest: " + r.resume(selectors.String(), k.next)
}

// next spells how to get the target's next page.
func (r *report) next() string {
	if r.Resume != nil {
		return r.Resume(r.Fields, r.page.next)
	}
	return r.resume("", r.page.next)
}

// resume spells how to get these fields from this offset on.
func (r *report) resume(fields string, offset int) string {
	if r.Resume != nil {
		return r.Resume(fields, offset)
	}
	var arguments []string
	if fields != "" {
		arguments = append(arguments, "_fields="+fields)
	}
	if offset > 0 {
		arguments = append(arguments, fmt.Sprintf("_offset=%d", offset))
	}
	return strings.Join(arguments, " ")
}

// asked reports whether this call keeps the same paths, however they were spelled.
func (r *report) asked(selectors tree.Selectors) bool {
	ours, _ := split(r.selectors)
	theirs, _ := split(selectors)
	return ours.String() == theirs.String()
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
