package shape

import (
	"encoding/json"
	"path"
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

// A trail is the keys and indexes that lead to a value. An index is written as [3].
type trail []string

// ways reports whether a path, whose keys have no dots, ends at the end of the
// trail, and whether it names the trail's last key or index and then goes on. It
// tries every way, however long that takes.
func (t trail) ways(steps []string) (ends, passes bool) {
	if len(t) == 0 || len(steps) == 0 {
		return false, false
	}
	step, isIndex := steps[0], t[0][0] == '['
	if step == "**" {
		endsHere, passesHere := false, false
		if !isIndex || steps[1][0] == '[' {
			endsHere, passesHere = t.ways(steps[1:])
		}
		ends, passes = t[1:].ways(steps)
		return ends || endsHere, passes || passesHere
	}
	rest := steps[1:]
	switch fits, _ := path.Match(step, t[0]); {
	case isIndex && step[0] != '[':
		rest = steps
	case step[0] == '[' && step != t[0], step[0] != '[' && !fits:
		return false, false
	}
	if len(t) == 1 {
		return len(rest) == 0, len(rest) > 0
	}
	return t[1:].ways(rest)
}

// An oracle is _fields done the slow way.
type oracle struct {
	kept, excluded [][]string
	found          map[string]bool
}

func (o oracle) follow(paths [][]string, sign string, at trail) (ends, passes bool) {
	for _, steps := range paths {
		endsHere, passesHere := at.ways(steps)
		ends, passes = ends || endsHere, passes || passesHere
		if endsHere {
			o.found[sign+spellSteps(steps)] = true
		}
	}
	return ends, passes
}

func spellSteps(steps []string) string {
	return strings.ReplaceAll(strings.Join(steps, "."), ".[", "[")
}

// searches reports whether a kept path could still reach a key at any depth below.
func (o oracle) searches(at trail) bool {
	for _, steps := range o.kept {
		first := slices.Index(steps, "**")
		for end := 0; first >= 0 && end <= len(at); end++ {
			if ends, _ := at[:end].ways(steps[:first]); ends || first == 0 {
				return true
			}
		}
	}
	return false
}

// picksItems reports whether a kept path is about to take an index of this array.
func (o oracle) picksItems(at trail) bool {
	for _, steps := range o.kept {
		for i, step := range steps {
			if step[0] != '[' {
				continue
			}
			if ends, _ := append(slices.Clip(at), step).ways(steps[:i+1]); ends {
				return true
			}
		}
	}
	return false
}

// pick returns what is shown of n, and whether a kept path names anything in it.
func (o oracle) pick(n node, at trail, isWhole bool) (shown string, named bool) {
	if !n.isContainer() {
		return n.raw, false
	}
	isArray := n.raw[0] == '['
	keepsPositions := isArray && !o.picksItems(at)
	var members []string
	for i, m := range n.members {
		inner := append(slices.Clip(at), m.key)
		if isArray {
			inner[len(at)] = "[" + strconv.Itoa(i) + "]"
		}
		isKept, isPassed := o.follow(o.kept, "", inner)
		isExcluded, _ := o.follow(o.excluded, "-", inner)
		part, namedInside := o.pick(m, inner, isWhole || isKept)
		isNamed := isWhole || isKept || namedInside || isPassed && (isArray || m.isContainer() || m.raw == "null")
		if !isExcluded && (isNamed || keepsPositions && o.searches(at)) {
			members = append(members, m.rawKey+part)
			named = named || isNamed
		}
	}
	return n.raw[:1] + strings.Join(members, ",") + n.raw[len(n.raw)-1:], named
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
	eachNote = regexp.MustCompile(`^Cut.*?: (.+); rest: _fields=(.*)NAME([^;]*)`)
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
				calls = append(calls, Options{Fields: m[2] + name + m[3]})
			}
		} else if m := restNote.FindStringSubmatch(note); m != nil {
			offset, _ := strconv.Atoi(m[2])
			calls = append(calls, Options{Fields: m[1], Offset: offset})
		}
	}
	return calls
}
