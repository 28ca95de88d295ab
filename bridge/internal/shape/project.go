package shape

import (
	"math"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// maxPaths bounds the work that _fields can ask for on each key.
const maxPaths = 256

// A search is how far one path of _fields got.
type search struct {
	path  tree.Path
	found bool
	// The fewest steps that were left at a value with nothing in it, at one with
	// something in it, and at an object. The path is a miss only if it failed at
	// a value that could have held it.
	atEmpty, atFilled, atObject int
	objects                     []int // where the first few such objects start
}

// A cursor is a search and the steps that it has left.
type cursor struct {
	*search
	rest tree.Path
}

// A projector copies what _fields selects, in one pass.
type projector struct {
	text    string
	out     []byte
	cursors []cursor // a stack, with one run for each open value
	// origins holds, by position in out, the index that an item had before a
	// path such as items[3] moved it.
	origins map[int]int
}

// project applies r's paths to body, and tells r which of them match nothing.
func project(body string, r *report) (projected string, origins map[int]int) {
	if len(r.paths) > maxPaths {
		r.paths = r.paths[:maxPaths]
		r.remark("_fields takes %d paths; the rest were ignored", maxPaths)
	}
	p := projector{text: body, out: make([]byte, 0, len(body)), origins: map[int]int{}}
	for _, steps := range r.paths {
		s := &search{path: steps, atEmpty: math.MaxInt, atFilled: math.MaxInt, atObject: math.MaxInt}
		p.cursors = append(p.cursors, cursor{s, steps})
	}
	p.value(0, 0)

	var missed []*search
	var names []string
	for _, c := range p.cursors {
		if !c.found && c.atFilled <= c.atEmpty {
			missed, names = append(missed, c.search), append(names, clip.Text(c.path.String(), 80))
		}
	}
	if len(missed) > 0 {
		r.remark("_fields matched nothing: %s", listed(names, min(r.limit()/8, 200)))
		r.existing = newDocument(body).outline(missed)
	}
	if len(missed) == len(r.paths) {
		return emptied(body), nil
	}
	return string(p.out), p.origins
}

// value copies what the cursors from base up select of the value that starts at
// i, and returns its end. Arrays keep items that have no fields, and objects
// keep null, so that positions and absences still show.
func (p *projector) value(i, base int) int {
	indexed := false
	for j := base; j < len(p.cursors); j++ {
		c := &p.cursors[j]
		indexed = indexed || c.rest[0].Kind == tree.ByIndex
		if !c.found {
			c.meet(p.text, i)
		}
	}
	switch first := p.text[i]; {
	case first == '{', first == '[' && indexed:
		return p.choose(i, base)
	case first != '[':
		return p.copy(i)
	}
	// Every cursor looks through this array, into each item.
	for p.text[i] != ']' {
		p.out = append(p.out, p.text[i])
		if i++; p.text[i] != ']' {
			i = p.value(i, base)
		}
	}
	p.out = append(p.out, ']')
	return i + 1
}

// choose is value for a container of which only some members may be wanted.
func (p *projector) choose(i, base int) int {
	text, first, top := p.text, p.text[i], len(p.cursors)
	p.out = append(p.out, first)
	kept := 0
	i++
	for index := 0; text[i] != ']' && text[i] != '}'; index++ {
		if index > 0 {
			i++
		}
		from, s := i, tree.Index(index)
		if first == '{' {
			i = tree.StringEnd(text, i) + 1
			s = tree.Key(tree.Unquote(text[from : i-1]))
		}
		whole := p.advance(base, top, s)
		leads := len(p.cursors) > top
		if leads && !whole && first == '{' && text[i] != '{' && text[i] != '[' && text[i] != 'n' {
			p.probe(i, top)
			leads = false
		}
		if !whole && !leads {
			i, p.cursors = valueEnd(text, i), p.cursors[:top]
			continue
		}
		if kept > 0 {
			p.out = append(p.out, ',')
		}
		if first == '[' && kept != index && p.origins != nil {
			p.origins[len(p.out)] = index
		}
		p.out = append(p.out, text[from:i]...)
		if whole {
			p.probe(i, top)
			i = p.copy(i)
		} else {
			i = p.value(i, top)
		}
		kept, p.cursors = kept+1, p.cursors[:top]
	}
	p.out = append(p.out, text[i])
	return i + 1
}

// advance pushes the cursors that lead into a member, and reports whether any
// path ends at it.
func (p *projector) advance(base, top int, s tree.Step) (whole bool) {
	for _, c := range p.cursors[base:top] {
		if rest, ok := c.rest.After(s); ok && len(rest) == 0 {
			c.found, whole = true, true
		} else if ok {
			p.cursors = append(p.cursors, cursor{c.search, rest})
		}
	}
	return whole
}

// probe follows the cursors into a value only to learn whether they match.
func (p *projector) probe(i, base int) {
	if slices.ContainsFunc(p.cursors[base:], func(c cursor) bool { return !c.found }) {
		size, origins := len(p.out), p.origins
		p.origins = nil
		p.value(i, base)
		p.out, p.origins = p.out[:size], origins
	}
}

func (p *projector) copy(i int) int {
	end := valueEnd(p.text, i)
	p.out = append(p.out, p.text[i:end]...)
	return end
}

// meet records that c has come to the value that starts at i.
func (c *cursor) meet(text string, i int) {
	left := len(c.rest)
	switch first := text[i]; {
	case first == 'n', first == '[' && text[i+1] == ']', first == '{' && text[i+1] == '}' && c.rest[0].Kind == tree.AnyKey:
		c.atEmpty = min(c.atEmpty, left)
	case first == '[' && c.rest[0].Kind != tree.ByIndex:
		// Looked through: its items decide.
	default:
		c.atFilled = min(c.atFilled, left)
		if first == '{' && left < c.atObject {
			c.atObject, c.objects = left, c.objects[:0]
		}
		if first == '{' && left == c.atObject && len(c.objects) < sample {
			c.objects = append(c.objects, i)
		}
	}
}
