package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const (
	sample      = 128 // values looked at for each path
	surveyDepth = 8
	maxOutline  = 40
	heavyShare  = 0.1
	maxHeavy    = 3
)

// A field is a _fields path, a sample of its values and its share of the body.
type field struct {
	path   tree.Path
	values []span
	share  float64
}

// subfields returns the fields one key below f, in the order met.
func (d *document) subfields(f field) []field {
	if len(f.path) >= surveyDepth {
		return nil
	}
	var fields []field
	positions := map[tree.Step]int{}
	total := 0
	for _, v := range d.flatten(nil, f.values, surveyDepth) {
		if d.kind(v) != '{' {
			total += v.size()
			continue
		}
		total++
		isMap := d.form(v) == mapping
		for m := range d.members(v) {
			s := tree.Step{Kind: tree.AnyKey}
			if !isMap {
				s = tree.Key(d.key(m))
			}
			i, ok := positions[s]
			if !ok {
				i, positions[s] = len(fields), len(fields)
				fields = append(fields, field{path: append(slices.Clip(f.path), s)})
			}
			if isMap && len(fields[i].values) >= sample {
				break
			}
			fields[i].values = append(fields[i].values, m.span)
			fields[i].share += float64(m.withKey().size())
			total += m.withKey().size() + 1
		}
	}
	for i := range fields {
		fields[i].share *= f.share / float64(total)
	}
	return fields
}

// flatten appends values to found, arrays as their items, until it has a sample.
func (d *document) flatten(found, values []span, depth int) []span {
	for _, v := range values {
		if len(found) >= sample {
			break
		}
		if d.kind(v) != '[' || depth == 0 || v.size() == len("[]") {
			found = append(found, v)
			continue
		}
		for m := range d.members(v) {
			if found = d.flatten(found, []span{m.span}, depth-1); len(found) >= sample {
				break
			}
		}
	}
	return found
}

// heavyFields names the fields that take most of the body, as the end of a note.
func (d *document) heavyFields() string {
	fields := d.heavy(field{values: []span{d.root()}, share: 1})
	if len(fields) == 0 {
		return ""
	}
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(b.share, a.share) })
	var names []string
	for _, f := range fields[:min(len(fields), maxHeavy)] {
		names = append(names, fmt.Sprintf("%s %d%%", f.path, int(f.share*100)))
	}
	return "; heavy: " + strings.Join(names, ", ")
}

// heavy returns the heavy fields below f, each as deep as explains its weight.
func (d *document) heavy(f field) []field {
	var found []field
	for _, sub := range d.subfields(f) {
		if sub.share < heavyShare {
			continue
		}
		deeper, explained := d.heavy(sub), 0.0
		for _, g := range deeper {
			explained += g.share
		}
		if explained > sub.share/2 {
			found = append(found, deeper...)
		} else if sub.path[len(sub.path)-1].Kind != tree.AnyKey {
			found = append(found, sub)
		}
	}
	return found
}

// outline lists paths that exist, nearest first, from where each search failed.
func (d *document) outline(missed []*search) []string {
	var queue []field
	for _, s := range missed[:min(len(missed), maxHeavy)] {
		if len(s.objects) > 0 {
			f := field{path: s.Path[:len(s.Path)-s.atObject]}
			for _, start := range s.objects {
				f.values = append(f.values, d.value(start))
			}
			queue = append(queue, d.subfields(f)...)
		}
	}
	var names []string
	seen := map[string]bool{}
	for i := 0; i < len(queue); i++ {
		f := queue[i]
		if len(queue) < maxOutline {
			if below := d.subfields(f); len(below) > 0 {
				queue = append(queue, below...)
				continue
			}
		}
		if name := clip.Text(f.path.String(), 80); !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}
