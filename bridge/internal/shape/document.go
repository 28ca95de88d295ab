package shape

import (
	"iter"
	"math"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const (
	// maxDepth is how far down a value can still be cut; below, it goes whole.
	maxDepth = 100
	// A value is indexed if it has indexStep bytes for each level of its depth,
	// which keeps the index small however the body nests.
	indexStep = 1024
)

// A span is the bytes of one value.
type span struct{ start, end int }

func (s span) size() int            { return s.end - s.start }
func (s span) holds(part span) bool { return s.start <= part.start && part.end <= s.end }

// A member is an array's item, or an object's value and the key before it.
type member struct {
	span
	from  int // where the key starts; start for an item
	index int
}

func (m member) withKey() span { return span{m.from, m.end} }

// A document is valid, compact JSON and an index of its large values, so that
// stepping over one costs nothing.
type document struct {
	text   string
	ends   map[int]int // by start
	counts map[int]int // members or characters, by start
	reread int         // bytes stepped over without the index's help
}

func newDocument(text string) *document {
	d := &document{text: text, ends: map[int]int{}, counts: map[int]int{}}
	type container struct{ start, commas int }
	open := make([]container, 0, 16)
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			end := tree.StringEnd(text, i)
			if end-i >= indexStep {
				d.ends[i] = end
			}
			i = end - 1
		case '[', '{':
			open = append(open, container{start: i})
		case ',':
			open[len(open)-1].commas++
		case ']', '}':
			depth := len(open)
			if c := open[depth-1]; i-c.start >= depth*indexStep && depth <= maxDepth+2 {
				d.ends[c.start], d.counts[c.start] = i+1, c.commas+1
			}
			open = open[:depth-1]
		}
	}
	return d
}

func (d *document) root() span       { return span{0, len(d.text)} }
func (d *document) kind(v span) byte { return kindOf(d.text[v.start]) }

// kindOf maps a value's first byte to a bracket, a quote, or 0 for the rest.
func kindOf(first byte) byte {
	if first == '[' || first == '{' || first == '"' {
		return first
	}
	return 0
}

// value returns the value that starts at i.
func (d *document) value(i int) span {
	if kindOf(d.text[i]) != 0 {
		if end, ok := d.ends[i]; ok {
			return span{i, end}
		}
	}
	v := span{i, valueEnd(d.text, i)}
	d.reread += v.size()
	return v
}

// members yields the members of an array or object.
func (d *document) members(v span) iter.Seq[member] { return d.membersFrom(v, v.start+1, 0) }

// membersFrom starts at the member with this index, which begins at byte from.
func (d *document) membersFrom(v span, from, index int) iter.Seq[member] {
	return func(yield func(member) bool) {
		for m := (member{from: from, index: index}); m.from < v.end-1; m.from, m.index = m.end+1, m.index+1 {
			start := m.from
			if d.text[v.start] == '{' {
				start = tree.StringEnd(d.text, start) + 1
			}
			if m.span = d.value(start); !yield(m) {
				return
			}
		}
	}
}

// count returns how many members or characters v has.
func (d *document) count(v span) int {
	n, ok := d.counts[v.start]
	if ok {
		return n
	}
	if d.kind(v) == '"' {
		_, n = characters(d.text[v.start+1:v.end-1], math.MaxInt, math.MaxInt)
		d.counts[v.start] = n
		return n
	}
	for range d.members(v) {
		n++
	}
	return n
}

func (d *document) key(m member) string { return tree.Unquote(d.text[m.from : m.start-1]) }

// valueEnd returns the position after the value that starts at i.
func valueEnd(text string, i int) int {
	if kindOf(text[i]) == 0 {
		for i < len(text) && text[i] != ',' && text[i] != ']' && text[i] != '}' {
			i++
		}
		return i
	}
	for depth := 0; ; i++ {
		switch text[i] {
		case '"':
			i = tree.StringEnd(text, i) - 1
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		default:
			continue
		}
		if depth == 0 {
			return i + 1
		}
	}
}

// characters measures the longest start of a string's escaped content that
// means at most most characters and is written in at most width.
func characters(content string, most, width int) (size, count int) {
	for size < len(content) && count < most {
		bytes, written := 1, 1
		if c := content[size]; c == '\\' {
			bytes = escapeSize(content[size:])
			written = bytes
		} else if c >= utf8.RuneSelf {
			_, bytes = utf8.DecodeRuneInString(content[size:])
		}
		if width -= written; width < 0 {
			break
		}
		size += bytes
		count++
	}
	return size, count
}

// escapeSize takes a surrogate pair as one escape.
func escapeSize(s string) int {
	const lower = 0x20
	switch {
	case s[1] != 'u':
		return 2
	case len(s) >= 12 && s[2]|lower == 'd' && s[3] >= '8' && s[3]|lower <= 'b' &&
		s[6:8] == `\u` && s[8]|lower == 'd' && s[9]|lower >= 'c':
		return 12
	}
	return 6
}

// emptied returns the least value of the same kind as text.
func emptied(text string) string {
	if kindOf(text[0]) == 0 {
		return "null"
	}
	return text[:1] + text[len(text)-1:]
}
