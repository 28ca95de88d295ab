package shape

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A node is JSON as a plain tree, read by a parser other than the package's.
type node struct {
	key, rawKey, raw string
	members          []node
}

func parse(raw string) node {
	n := node{raw: raw}
	if n.isContainer() {
		gjson.Parse(raw).ForEach(func(key, value gjson.Result) bool {
			m := parse(value.Raw)
			if raw[0] == '{' {
				m.key, m.rawKey = key.Str, key.Raw+":"
			}
			n.members = append(n.members, m)
			return true
		})
	}
	return n
}

func (n node) isContainer() bool { return n.raw[0] == '[' || n.raw[0] == '{' }

func (n node) text() string {
	var s string
	_ = json.Unmarshal([]byte(n.raw), &s) // other kinds have no text
	return s
}

// leaves yields the strings, numbers, booleans and nulls in n.
func (n node) leaves(yield func(node)) {
	if !n.isContainer() {
		yield(n)
	}
	for _, m := range n.members {
		m.leaves(yield)
	}
}

// startOf reports whether n is whole cut short: arrays and strings keep a
// prefix, and objects some of their members in order.
func (n node) startOf(whole node) bool {
	switch {
	case n.rawKey != whole.rawKey || n.raw[0] != whole.raw[0]:
		return false
	case n.raw[0] == '"':
		return strings.HasPrefix(whole.raw, n.raw[:len(n.raw)-1]) && strings.HasPrefix(whole.text(), n.text())
	case n.raw[0] == '[':
		same := func(a, b node) bool { return a.raw == b.raw || len(n.members) == 1 && a.startOf(b) }
		return len(n.members) <= len(whole.members) && slices.EqualFunc(n.members, whole.members[:len(n.members)], same)
	case n.raw[0] == '{':
		rest := whole.members
		for _, m := range n.members {
			i := slices.IndexFunc(rest, m.startOf)
			if i < 0 {
				return false
			}
			rest = rest[i+1:]
		}
		return true
	}
	return n.raw == whole.raw
}

// pick is _fields for keys without dots, done the slow way. It adds the paths
// that match to found.
func (n node) pick(paths [][]string, depth int, found map[string]bool) string {
	if !n.isContainer() {
		return n.raw
	}
	var kept []string
	for _, m := range n.members {
		if n.raw[0] == '[' {
			kept = append(kept, m.pick(paths, depth, found))
			continue
		}
		var deeper [][]string
		whole := false
		for _, p := range paths {
			if matches := p[depth] == "*" || p[depth] == m.key; matches && len(p) == depth+1 {
				whole, found[strings.Join(p, ".")] = true, true
			} else if matches {
				deeper = append(deeper, p)
			}
		}
		if part := m.pick(deeper, depth+1, found); whole {
			kept = append(kept, m.rawKey+m.raw)
		} else if deeper != nil && (m.isContainer() || m.raw == "null") {
			kept = append(kept, m.rawKey+part)
		}
	}
	return n.raw[:1] + strings.Join(kept, ",") + n.raw[len(n.raw)-1:]
}

// checkResult holds r to what every JSON result promises.
func checkResult(t failer, r Result, o Options) {
	t.Helper()
	if !json.Valid([]byte(r.Body)) || !utf8.ValidString(r.Body) {
		t.Fatalf("%+v: invalid: %s", o, r.Body)
	}
	if size(r) > max(o.Limit, floor) {
		t.Fatalf("%+v: %d characters: %q", o, size(r), r)
	}
	if o.Resume != nil && (nextOffset(r) > 0 || len(advised(r)) > 0) {
		t.Fatalf("advice to repeat the call that gave a held answer: %q", r.Notes)
	}
}

// checkCut holds a cut of body, with no _fields or _offset, to being honest.
func checkCut(t failer, body string, r Result, o Options) {
	t.Helper()
	checkResult(t, r, o)
	whole := utf8.RuneCountInString(body) <= max(o.Limit, floor)
	if whole != (r.Body == body) || whole != (len(r.Notes) == 0) {
		t.Fatalf("%+v: fits is %t, got %q", o, whole, r)
	}
	if !whole && !strings.HasPrefix(strings.ToLower(r.Notes[0]), "cut") {
		t.Fatalf("%+v: the cut is not said: %q", o, r)
	}
	if r.Body != "null" && !parse(r.Body).startOf(parse(body)) {
		t.Fatalf("%+v: not a start of the body: %s", o, r.Body)
	}
}

// checkNotes compares r's notes with want, in which a lone N is any number.
func checkNotes(t failer, r Result, want string) {
	t.Helper()
	pattern := regexp.MustCompile(`\bN\b`).ReplaceAllString(regexp.QuoteMeta(want), `\d+`)
	if got := strings.Join(r.Notes, "\n"); !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
		t.Fatalf("notes:\n%s\nwant:\n%s", got, want)
	}
}

var (
	nextNote = regexp.MustCompile(`(?:next:|^cut;) _offset=(\d+)`)
	restNote = regexp.MustCompile(`; rest: _fields=(.+?)(?: _offset=(\d+))?(?:; heavy: .*)?$`)
	eachNote = regexp.MustCompile(`^Cut.*?: (.+); rest: _fields=(.*)NAME`)
)

func nextOffset(r Result) int {
	m := nextNote.FindStringSubmatch(strings.Join(r.Notes, "\n"))
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(m[1])
	return n
}

// advised returns the calls with other _fields that r's notes advise.
func advised(r Result) []Options {
	var calls []Options
	for _, note := range r.Notes {
		if m := eachNote.FindStringSubmatch(note); m != nil {
			for name := range strings.SplitSeq(m[1], ", ") {
				calls = append(calls, Options{Fields: m[2] + name})
			}
		} else if m := restNote.FindStringSubmatch(note); m != nil {
			offset, _ := strconv.Atoi(m[2])
			calls = append(calls, Options{Fields: m[1], Offset: offset})
		}
	}
	return calls
}
