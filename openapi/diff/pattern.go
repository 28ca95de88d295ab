package diff

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
)

// maxStates bounds the search, which a pattern can make exponential.
const maxStates = 5000

// matchesAll reports whether a pattern surely matches every text that another
// does. It runs both side by side over all texts, looking for one that only
// the narrow pattern matches. Without it, widening a pattern would be reported
// as a breaking change.
func matchesAll(wide, narrow string) bool {
	if wide == narrow {
		return true
	}
	var programs [2]*syntax.Prog
	for i, pattern := range []string{narrow, wide} {
		// A pattern may match anywhere in the text.
		parsed, err := syntax.Parse(`(?s:.*)(?:`+pattern+`)(?s:.*)`, syntax.Perl)
		if err != nil {
			return false
		}
		if programs[i], err = syntax.Compile(parsed.Simplify()); err != nil {
			return false
		}
	}
	type state struct {
		threads [2][]uint32
		last    rune
	}
	letters, seen := alphabet(programs), map[string]bool{}
	for queue := []state{{[2][]uint32{{uint32(programs[0].Start)}, {uint32(programs[1].Start)}}, -1}}; len(queue) > 0; queue = queue[1:] {
		for _, letter := range letters {
			next, context := state{last: letter}, syntax.EmptyOpContext(queue[0].last, letter)
			var matched [2]bool
			for i, program := range programs {
				next.threads[i], matched[i] = step(program, queue[0].threads[i], context, letter)
			}
			if letter < 0 && matched[0] && !matched[1] || len(seen) > maxStates {
				return false
			}
			if key := fmt.Sprint(next.threads, syntax.EmptyOpContext(letter, ' ')); letter >= 0 && !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return true
}

// alphabet returns a character of each class that the programs tell apart, and
// -1 for the end of the text.
func alphabet(programs [2]*syntax.Prog) []rune {
	letters := []rune{-1, 0, '\n', ' ', '0', 'A', 'a'}
	for _, program := range programs {
		for _, instruction := range program.Inst {
			for _, r := range instruction.Rune {
				letters = append(letters, r, r+1, unicode.SimpleFold(r))
			}
		}
	}
	slices.Sort(letters)
	return slices.DeleteFunc(slices.Compact(letters), func(r rune) bool { return r > unicode.MaxRune })
}

// step feeds a character to every thread, and says if one had matched before it.
func step(program *syntax.Prog, threads []uint32, context syntax.EmptyOp, letter rune) (next []uint32, matched bool) {
	seen := map[uint32]bool{}
	for queue := slices.Clone(threads); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch instruction := &program.Inst[queue[0]]; instruction.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			queue = append(queue, instruction.Out, instruction.Arg)
		case syntax.InstCapture, syntax.InstNop:
			queue = append(queue, instruction.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(instruction.Arg)&^context == 0 {
				queue = append(queue, instruction.Out)
			}
		case syntax.InstMatch:
			matched = true
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if instruction.MatchRune(letter) {
				next = append(next, instruction.Out)
			}
		}
	}
	slices.Sort(next)
	return slices.Compact(next), matched
}
