package sample

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
)

var (
	codePoint  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\u([0-9a-fA-F]{4})`) })
	longRepeat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,\d{4,}\}`) })
	lookaround = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(\?<?[=!](\\.|[^()\\]|\((\\.|[^()\\])*\))*\)`) })
)

// goPattern returns the nearest pattern that Go can compile.
func goPattern(pattern string) string {
	if _, err := syntax.Parse(pattern, syntax.Perl); err == nil {
		return pattern
	}
	pattern = codePoint().ReplaceAllString(pattern, `\x{$1}`)
	return lookaround().ReplaceAllString(longRepeat().ReplaceAllString(pattern, ",}"), "")
}

func matches(pattern, text string) bool {
	ok, _ := regexp.MatchString(goPattern(pattern), text)
	return ok
}

// spellings returns strings that follow a pattern, and aim at a length.
func spellings(pattern string, variant, least, most int) []string {
	re, err := syntax.Parse(goPattern(pattern), syntax.Perl)
	if pattern == "" || err != nil {
		return nil
	}
	var all []string
	for _, length := range []int{max(least, min(most, 6)), least} {
		for choice := range 4 {
			shortest := speller{choice: choice, variant: variant}
			shortest.spell(re)
			s := speller{choice: choice, variant: variant, spare: length - len(shortest.out)}
			s.spell(re)
			all = append(all, string(s.out))
		}
	}
	return slices.Compact(all)
}

type speller struct {
	// choice picks among alternatives, and variant, digit by digit, among letters.
	choice, variant int
	// spare is how many characters the optional parts are to add.
	spare int
	out   []rune
}

func (s *speller) spell(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		s.out = append(s.out, re.Rune...)
	case syntax.OpCharClass:
		s.letter(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.letter([]rune{'a', 'z'})
	case syntax.OpAlternate:
		s.spell(re.Sub[(s.choice+s.variant)%len(re.Sub)])
	case syntax.OpStar:
		s.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		s.repeat(re.Sub[0], 1, -1)
	case syntax.OpQuest:
		s.repeat(re.Sub[0], 0, 1)
	case syntax.OpRepeat:
		s.repeat(re.Sub[0], re.Min, re.Max)
	default:
		for _, sub := range re.Sub {
			s.spell(sub)
		}
	}
}

func (s *speller) repeat(re *syntax.Regexp, least, most int) {
	for i := 0; len(s.out) < maxCount && (i < least || s.spare > 0 && i != most); i++ {
		before, spare := len(s.out), s.spare
		s.spell(re)
		if i >= least {
			s.spare = spare - max(1, len(s.out)-before)
		}
	}
}

// letter writes a character of the ranges, a plain one if there is any.
func (s *speller) letter(ranges []rune) {
	var allowed []rune
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890" {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= c && c <= pair[1] {
				allowed = append(allowed, c)
			}
		}
	}
	if allowed == nil {
		allowed = ranges
		if i := strings.IndexFunc(string(ranges), unicode.IsPrint); i >= 0 {
			allowed = []rune(string(ranges)[i:])
		}
	}
	if len(allowed) > 0 {
		s.out = append(s.out, allowed[s.variant%len(allowed)])
		s.variant /= len(allowed)
	}
}
