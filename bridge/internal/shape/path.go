package shape

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

type stepKind int

const (
	byKey stepKind = iota
	byIndex
	anyKey
)

type step struct {
	kind  stepKind
	key   string
	index int
}

// A path is one entry of _fields, or what remains of one.
type path []step

// parseFields returns nil if fields asks for everything. No spelling is an
// error: what is not syntax is part of a key, and a miss is reported.
func parseFields(fields string) []path {
	var paths []path
	for fields != "" {
		var p path
		if p, fields = parsePath(fields); len(p) == 1 && p[0].kind == anyKey {
			return nil
		} else if len(p) > 0 {
			paths = append(paths, p)
		}
	}
	return paths
}

// parsePath reads up to the comma that ends the first path.
func parsePath(s string) (p path, rest string) {
	start, dotted := 0, false
	endKey := func(end int, keepEmpty bool) {
		if key := strings.TrimSpace(s[start:end]); key == "*" {
			p = append(p, step{kind: anyKey})
		} else if key != "" || keepEmpty {
			p = append(p, step{key: key})
		}
	}
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case ',':
			endKey(i, dotted)
			return p, s[i+1:]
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
	return p, ""
}

// parseBracket reads [], [*], [3] or ["key"]. Its size is 0 for anything else.
func parseBracket(s string) (p path, size int) {
	end := len(s) - len(strings.TrimLeft(s[1:], "0123456789*"))
	if strings.HasPrefix(s, `["`) {
		end = stringEnd(s, 1)
	}
	if !strings.HasPrefix(s[end:], "]") {
		return nil, 0
	}
	inside := s[1:end]
	if inside == "" || inside == "*" {
		return nil, end + 1
	}
	if inside[0] == '"' {
		return path{{key: unquote(inside)}}, end + 1
	}
	if index, err := strconv.Atoi(inside); err == nil {
		return path{{kind: byIndex, index: index}}, end + 1
	}
	return nil, 0
}

// String spells p so that parseFields selects the same values.
func (p path) String() string {
	var b []byte
	for _, s := range p {
		switch {
		case s.kind == byIndex:
			b = append(strconv.AppendInt(append(b, '['), int64(s.index), 10), ']')
		case s.kind == byKey && awkward(s.key):
			b, _ = jsontext.AppendQuote(append(b, '['), s.key) // bad UTF-8 still yields U+FFFD
			b = append(b, ']')
		default:
			if len(b) > 0 {
				b = append(b, '.')
			}
			if b = append(b, s.key...); s.kind == anyKey {
				b = append(b, '*')
			}
		}
	}
	return string(b)
}

// spell writes the _fields that selects each of paths inside the value at base.
func spell(base path, paths []path) string {
	names := make([]string, len(paths))
	for i, p := range paths {
		names[i] = slices.Concat(base, p).String()
	}
	return strings.Join(names, ",")
}

// awkward reports whether key, unquoted, would be misread in a path or a note.
func awkward(key string) bool {
	return strings.Contains("."+key+".", "..") || strings.ContainsFunc(key, func(r rune) bool {
		return strings.ContainsRune(`,;[]"* `, r) || !unicode.IsPrint(r)
	})
}

// after returns what remains of p inside the member that s names, if p leads there.
func (p path) after(s step) (path, bool) {
	switch {
	case s.kind == byIndex && p[0].kind == byIndex:
		return p[1:], p[0].index == s.index
	case s.kind == byIndex:
		return p, true
	case p[0].kind == anyKey:
		return p[1:], true
	}
	// A key with dots in it takes several steps.
	for key := s.key; len(p) > 0 && p[0].kind == byKey; p = p[1:] {
		rest, ok := strings.CutPrefix(key, p[0].key)
		if !ok || rest == "" {
			return p[1:], ok
		}
		if rest[0] != '.' {
			break
		}
		key = strings.TrimLeft(rest[1:], " ")
	}
	return nil, false
}

// below returns what paths select inside the value at this place. One empty
// path stands for all of it.
func below(paths []path, at path) []path {
	for _, s := range at {
		var inside []path
		for _, p := range paths {
			if rest, ok := p.after(s); ok {
				inside = append(inside, rest)
			}
		}
		if paths = inside; len(paths) == 0 || slices.ContainsFunc(paths, func(p path) bool { return len(p) == 0 }) {
			return []path{nil}
		}
	}
	return paths
}
