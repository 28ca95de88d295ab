package shape

import "slices"

const (
	maxFields = 200 // an object with more members is a map, whatever they are
	manyLike  = 8   // this many like arrays or objects make a map
	manyFlat  = 32  // and this many like strings or numbers
	long      = 256 // bytes from which a string is worth paging
)

// A form says how a value gives way.
type form int

const (
	atom     form = iota // whole or not at all
	chars                // a string, from its end
	list                 // an array, from its end
	mapping              // like containers, or very many values, by key: from its end
	flat                 // an object of many plain values, from its end
	envelope             // a record, or an array of one: its members give way instead
)

// unit names what _offset counts in a value of this form, if anything.
func (f form) unit() string {
	return [...]string{chars: "characters", list: "items", mapping: "entries", flat: "entries", envelope: ""}[f]
}

func (d *document) form(v span) form {
	switch d.kind(v) {
	case '"':
		return chars
	case '[':
		if d.count(v) == 1 {
			return envelope
		}
		return list
	case '{':
		return d.objectForm(v)
	}
	return atom
}

func (d *document) objectForm(v span) form {
	n := d.count(v)
	if n > maxFields {
		return mapping
	}
	var largest span
	var kinds ['{' + 1]int
	for m := range d.members(v) {
		kinds[d.kind(m.span)]++
		if m.size() > largest.size() {
			largest = m.span
		}
	}
	kind := d.kind(largest)
	alike := kinds[kind]*10 >= n*9 && largest.size()*2 < v.size()
	switch {
	case alike && n >= manyLike && (kind == '[' || kind == '{'):
		return mapping
	case alike && n >= manyFlat, largest.size() < long && v.size() > 4*long:
		return flat
	}
	return envelope
}

// spine returns the members that lead through envelopes to the target: at each
// level, the largest that could be paged or could hold something to page.
func (d *document) spine() []member {
	var spine []member
	for v := d.root(); len(spine) < maxDepth && d.form(v) == envelope; {
		members := slices.Collect(d.members(v))
		var best member
		for _, m := range members {
			kind := d.kind(m.span)
			trifle := kind == 0 || kind == '"' && m.size() < long && len(members) > 1
			if !trifle && m.size() > best.size() {
				best = m
			}
		}
		if best.size() == 0 {
			break
		}
		spine, v = append(spine, best), best.span
	}
	return spine
}
