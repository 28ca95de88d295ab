package tree

import "strings"

// After returns what remains of the path inside a member, which is named by Key
// or Index, and whether the path leads there at all. A leading ** is taken to end
// here. Such a path also goes on unchanged inside every member, as Advance has it.
func (p Path) After(member Step) (Path, bool) {
	switch {
	case p[0].Kind == AnyDepth:
		return p[1:].afterAnyDepth(member)
	case member.Kind == ByIndex && p[0].Kind == ByIndex:
		return p[1:], p[0].Index == member.Index
	case member.Kind == ByIndex:
		return p, true
	}
	// A key with dots in it takes several steps, of which a wildcard is the last.
	for key := member.Key; len(p) > 0 && p[0].Kind != AnyDepth; p = p[1:] {
		if p[0].IsWildcard() {
			return p[1:], p[0].Kind == AnyKey || fitsPattern(key, p[0].Key)
		}
		rest, ok := strings.CutPrefix(key, p[0].Key)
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

// afterAnyDepth is After for the steps that follow a **.
func (p Path) afterAnyDepth(member Step) (Path, bool) {
	if len(p) == 0 {
		return nil, true
	}
	// A key need not look through an array, since the ** does.
	if member.Kind == ByIndex && p[0].Kind != ByIndex {
		return nil, false
	}
	return p.After(member)
}

// Advance returns every way in which the paths go on inside a member, each once,
// and whether one of them ends at the member.
func Advance(paths []Path, member Step) (rests []Path, ends bool) {
	seen := map[*Step]bool{}
	add := func(rest Path) {
		if !seen[&rest[0]] {
			seen[&rest[0]] = true
			rests = append(rests, rest)
		}
	}
	for _, path := range paths {
		if path[0].Kind == AnyDepth {
			add(path)
		}
		rest, leads := path.After(member)
		switch {
		case leads && len(rest) == 0:
			ends = true
		case leads:
			add(rest)
		}
	}
	return rests, ends
}

// fitsPattern reports whether the key is the pattern with some text for each *.
func fitsPattern(key, pattern string) bool {
	start, pattern, _ := strings.Cut(pattern, "*")
	key, fits := strings.CutPrefix(key, start)
	for fits {
		piece, rest, hasMore := strings.Cut(pattern, "*")
		if !hasMore {
			return strings.HasSuffix(key, piece)
		}
		// The earliest place leaves the most for the other pieces, so none is tried twice.
		_, key, fits = strings.Cut(key, piece)
		pattern = rest
	}
	return false
}
