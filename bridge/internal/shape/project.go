package shape

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A projection is what selectors leave of a body, and how each of them fared.
type projection struct {
	text     string
	moves    moves
	searches []*search
	// matches holds the positions in text at which a kept path ended.
	matches set
}

// A mode says what becomes of a value.
type mode int

const (
	skipping mode = iota // It is read only to learn whether paths match.
	picking              // Only what kept paths lead to is copied.
	copying              // All is copied that is not excluded.
	modes
)

// A projector copies what _fields selects. It reads each byte once.
type projector struct {
	matcher
	text    string
	out     []byte
	moves   moves
	matches set
}

func project(body string, selectors tree.Selectors) projection {
	if len(selectors) == 0 {
		return projection{text: body}
	}
	p := projector{matcher: newMatcher(selectors), text: body, out: make([]byte, 0, len(body))}
	how := copying
	if p.level(0).overlaps(p.keeping) {
		how = picking
		p.matches = make(set, len(body)/64+1)
	}
	p.value(0, 0, how)
	slices.SortFunc(p.moves, compareMoves)
	return projection{text: string(p.out), moves: p.moves, searches: p.searches, matches: p.matches}
}

// value copies what the cursors at this depth select of the value that starts at
// i. It returns the value's end, and whether a kept path named anything in it.
func (p *projector) value(i, depth int, how mode) (end int, named bool) {
	here := p.levels[depth]
	p.meet(here, i, depth)
	first := p.text[i]
	hasMembers := first == '{' || first == '[' && p.text[i+1] != ']'
	if !hasMembers || !here.overlaps(p.wanted[how]) {
		return p.pass(i, how), false
	}
	if first == '[' && !here.overlaps(p.indexed) {
		return p.lookThrough(i, depth, how)
	}
	return p.choose(i, depth, how)
}

// meet shows the value that starts at i to the cursors that have found nothing yet.
func (p *projector) meet(here set, i, depth int) {
	for n := range here.among(p.wanted[skipping]) {
		p.cursors[n].meet(p.text, i, depth)
	}
}

// pass copies or skips a value as a whole, and returns its end.
func (p *projector) pass(i int, how mode) int {
	end := valueEnd(p.text, i)
	p.write(i, end, how)
	return end
}

func (p *projector) write(start, end int, how mode) {
	if how != skipping {
		p.out = append(p.out, p.text[start:end]...)
	}
}

func (p *projector) writeBracket(i int, how mode) {
	if how != skipping {
		p.out = append(p.out, p.text[i])
	}
}

// lookThrough is value for an array, with the arrays in it, whose items all get the
// same cursors. It keeps those that have no fields, so that positions still show.
func (p *projector) lookThrough(i, depth int, how mode) (end int, named bool) {
	text, unwritten := p.text, i
	hasMetPlainValue := false
	for open := 0; ; {
		switch first := text[i]; {
		case first == ',':
			i++
		case first == '[' && text[i+1] != ']':
			open++
			i++
		case first == ']':
			open--
			i++
		case hasMetPlainValue && !mayHaveFields(first):
			// One plain value tells the cursors as much as all of them.
			i = valueEnd(text, i)
		default:
			p.write(unwritten, i, how)
			var namedInItem bool
			i, namedInItem = p.value(i, depth, how)
			unwritten = i
			named = named || namedInItem
			hasMetPlainValue = hasMetPlainValue || !mayHaveFields(first)
		}
		if open == 0 {
			p.write(unwritten, i, how)
			return i, named
		}
	}
}

// choose is value for a container of which only some members may be wanted.
func (p *projector) choose(i, depth int, how mode) (end int, named bool) {
	text, isArray := p.text, p.text[i] == '['
	here, inside := p.levels[depth], p.level(depth+1)
	keepsPositions := isArray && !here.overlaps(p.keepingIndexed)
	container, kept, shift := len(p.out), 0, 0
	p.writeBracket(i, how)
	i++
	for index := 0; text[i] != ']' && text[i] != '}'; index++ {
		if index > 0 {
			i++
		}
		from, member := i, tree.Index(index)
		if !isArray {
			i = tree.StringEnd(text, i) + 1
			member = tree.Key(tree.Unquote(text[from : i-1]))
		}
		v := p.advance(here, inside, member, how)
		if v == 0 && how != copying {
			i = valueEnd(text, i)
			continue
		}
		inner := p.modeInside(how, v, inside, isArray || mayHaveFields(text[i]))
		if inner == skipping {
			i = p.skip(i, depth+1)
			continue
		}
		outBefore, movesBefore := len(p.out), len(p.moves)
		if kept > 0 {
			p.out = append(p.out, ',')
		}
		if v.has(keptWhole) {
			p.matches.add(len(p.out))
		}
		namedInside := false
		if v.has(entered) {
			p.out = append(p.out, text[from:i]...)
			i, namedInside = p.value(i, depth+1, inner)
		} else {
			i = valueEnd(text, i)
			p.out = append(p.out, text[from:i]...)
		}
		if inner == copying || v.has(passedThrough) || namedInside {
			named = true
		} else if !keepsPositions {
			// A ** has searched the member in vain.
			p.out, p.moves = p.out[:outBefore], p.moves[:movesBefore]
			continue
		}
		if isArray && index-kept != shift {
			shift = index - kept
			p.moves = append(p.moves, move{array: container, index: kept, by: shift})
		}
		kept++
	}
	p.writeBracket(i, how)
	return i + 1, named
}

// mayHaveFields counts null in, so that an absent object still shows.
func mayHaveFields(first byte) bool { return first == '{' || first == '[' || first == 'n' }

// modeInside decides what becomes of a member, given the cursors inside it.
func (p *projector) modeInside(outer mode, v verdict, inside set, canBePicked bool) mode {
	switch {
	case outer == skipping || v.has(excluded):
		return skipping
	case outer == copying || v.has(keptWhole):
		return copying
	case canBePicked && inside.overlaps(p.keeping):
		return picking
	}
	return skipping
}

// skip returns the end of a value that is not copied.
func (p *projector) skip(i, depth int) int {
	if !p.levels[depth].overlaps(p.wanted[skipping]) {
		return valueEnd(p.text, i)
	}
	end, _ := p.value(i, depth, skipping)
	return end
}

// A move says that an array's items, from this index on, stood further back in
// the API's answer. The array is known by its position in the projection.
type move struct{ array, index, by int }

// moves are sorted once the projection is done.
type moves []move

func compareMoves(a, b move) int {
	return cmp.Or(cmp.Compare(a.array, b.array), cmp.Compare(a.index, b.index))
}

// origin returns the index that an item had in the API's answer.
func (all moves) origin(array, index int) int {
	next, _ := slices.BinarySearchFunc(all, move{array: array, index: index + 1}, compareMoves)
	if next == 0 || all[next-1].array != array {
		return index
	}
	return index + all[next-1].by
}
