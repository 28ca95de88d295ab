package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Path leads into JSON, and is spelt the same wherever a user writes one.
// items.0.id and items[0].id are equal, * is any key, ["a,b"] is an awkward key,
// and a key with dots, such as @odata.nextLink, reads as it looks. A key looks
// through an array into each item, so items.id and items[*].id are equal too.
// Inside a key, as in *_url, a * is any text, and ** is any number of keys.
type Path []Step

// A Step names members of a value.
type Step struct {
	Kind StepKind
	// Key is set on a parsed index too, since a number can be an object's key.
	// A pattern has its text here.
	Key   string
	Index int
}

// A StepKind says how a step names members.
type StepKind byte

// The kinds of step.
const (
	ByKey StepKind = iota
	ByIndex
	AnyKey
	// ByPattern names the keys that fit a text with * in it.
	ByPattern
	// AnyDepth passes any number of members, or none. In a parsed path a step of
	// another kind follows it.
	AnyDepth
)

// IsWildcard reports whether the step can name several members of an object.
func (s Step) IsWildcard() bool { return s.Kind >= AnyKey }

// Key returns the step to an object's member.
func Key(key string) Step { return Step{Kind: ByKey, Key: key} }

// Index returns the step to an array's item.
func Index(index int) Step { return Step{Kind: ByIndex, Index: index} }

// formatOne respells "items.#.id" and "a\.b", which overlays of x-mcp format 1 may hold.
var formatOne = strings.NewReplacer(".#.", ".", `\.`, ".")

// ParsePath reads one path from an overlay, where a slip is an error. An empty
// text is the nil path, which leads to the value itself.
func ParsePath(text string) (Path, error) {
	path, rest := parsePath(formatOne.Replace(text))
	flaw := path.flaw(text)
	if rest != "" || strings.HasSuffix(text, ",") {
		flaw = "it takes one path, not a list"
	}
	if flaw != "" {
		return nil, notAPath(text, flaw)
	}
	return path, nil
}

func notAPath(text, flaw string) error {
	return fmt.Errorf(`%q is not a path: %s; write one as items.0.id, items[0].id or ["odd.key"]`, text, flaw)
}

// flaw says what is wrong with a path that was parsed from the text.
func (p Path) flaw(text string) string {
	if text == "$" || strings.HasPrefix(text, "$.") || strings.HasPrefix(text, "$[") {
		return "it begins with $, as JSONPath does"
	}
	if p == nil && text != "" {
		return "it names nothing"
	}
	for i, step := range p {
		switch {
		case step.Kind == AnyKey || strings.Contains(text, "["+Quote(step.Key)+"]"):
		case step.Key == "" && (i > 0 || len(p) == 1):
			return "a key is missing beside a dot"
		case strings.Count(step.Key, "[") != strings.Count(step.Key, "]"):
			return "a bracket has no partner"
		}
	}
	return ""
}

// parsePath reads up to the comma that ends the first path.
func parsePath(s string) (p Path, rest string) {
	start, dotted := 0, false
	endKey := func(end int, keepEmpty bool) {
		key := strings.TrimSpace(s[start:end])
		if key != "" || keepEmpty {
			p = append(p, bareStep(key))
		}
	}
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case ',':
			endKey(i, dotted)
			return p.simplified(), s[i+1:]
		case '.':
			// An empty segment belongs to a key such as ".env".
			endKey(i, dotted || start == 0)
			start, dotted = i+1, true
		case '[':
			if steps, size := parseBracket(s[i:]); size > 0 {
				endKey(i, false)
				p = append(p, steps...)
				start, dotted = i+size, false
				i = start - 1
			}
		}
	}
	endKey(len(s), dotted)
	return p.simplified(), ""
}

// simplified makes one ** of several in a row, and * of a last one, since the
// members of a value hold all that is in it.
func (p Path) simplified() Path {
	p = slices.CompactFunc(p, func(a, b Step) bool { return a.Kind == AnyDepth && b.Kind == AnyDepth })
	if len(p) > 0 && p[len(p)-1].Kind == AnyDepth {
		p[len(p)-1] = Step{Kind: AnyKey}
	}
	return p
}

func bareStep(text string) Step {
	switch {
	case text == "*":
		return Step{Kind: AnyKey}
	case text == "**":
		return Step{Kind: AnyDepth, Key: text}
	case strings.Contains(text, "*"):
		return Step{Kind: ByPattern, Key: text}
	}
	index, err := strconv.Atoi(text)
	if err != nil || index < 0 || strconv.Itoa(index) != text {
		return Key(text)
	}
	return Step{Kind: ByIndex, Key: text, Index: index}
}

// parseBracket reads [], [*], [3] or ["key"]. Its size is 0 for anything else.
func parseBracket(s string) (p Path, size int) {
	end := len(s) - len(strings.TrimLeft(s[1:], "0123456789*"))
	if strings.HasPrefix(s, `["`) {
		end = StringEnd(s, 1)
	}
	if !strings.HasPrefix(s[end:], "]") {
		return nil, 0
	}
	inside := s[1:end]
	if inside == "" || inside == "*" {
		return nil, end + 1
	}
	if inside[0] == '"' {
		return Path{Key(Unquote(inside))}, end + 1
	}
	if step := bareStep(inside); step.Kind == ByIndex {
		return Path{step}, end + 1
	}
	return nil, 0
}

// String spells the path so that parsing it selects the same values.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		// At the start of a path in _fields, a minus would exclude it.
		looksExcluded := i == 0 && strings.HasPrefix(step.Key, "-")
		switch {
		case step.Kind == ByIndex:
			b.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Kind == ByKey && (looksExcluded || isAwkward(step.Key)):
			b.WriteString("[" + Quote(step.Key) + "]")
		case looksExcluded:
			// Quotes would make a pattern literal, and [] changes nothing.
			b.WriteString("[]." + step.Key)
		default:
			// A pattern's last backslash would escape the dot.
			if strings.HasSuffix(b.String(), `\`) {
				b.WriteString("[]")
			}
			if b.Len() > 0 {
				b.WriteByte('.')
			}
			if step.Kind == AnyKey {
				b.WriteByte('*')
			}
			b.WriteString(step.Key)
		}
	}
	return b.String()
}

// isAwkward reports whether a key, unquoted, would be misread in a path or a note.
func isAwkward(key string) bool {
	segments := strings.Split(key, ".")
	if slices.Contains(segments, "") || segments[0] == "$" || key == "#" || bareStep(segments[0]).Kind == ByIndex {
		return true
	}
	return strings.ContainsFunc(key, func(r rune) bool {
		return strings.ContainsRune(`,;[]"*\ `, r) || !unicode.IsPrint(r)
	})
}
