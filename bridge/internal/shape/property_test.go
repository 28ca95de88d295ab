package shape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

var (
	plainKeys = []string{"a", "b", "c", "id"}
	oddKeys   = []string{"a", "items", "x.y", "p,q", "*", "", " s", "n[0]", `q\"`, "é", `\n`, ".env"}
	pieces    = []string{"a", "bc ", "é", "😀", `\n`, `\"`, `\\`, `\u00e9`, `\ud83d\ude00`, `\uD83D\uDE00`, `\ud83d-`, "]},"}
)

// A maker writes JSON of every form. Its numbers are all different.
type maker struct {
	*rand.Rand
	keys    []string
	repeats bool // of a key in one object
	text    func(size int) string
	serial  int
}

func newMaker(t *rapid.T, keys []string) *maker {
	m := &maker{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), keys: keys}
	m.text = func(size int) string {
		var b strings.Builder
		for b.Len() < size {
			b.WriteString(pieces[m.IntN(len(pieces))])
		}
		return b.String()
	}
	return m
}

// value returns a value of very roughly this size.
func (m *maker) value(size, depth int) string {
	kind := m.IntN(8)
	if size < 8 || depth == 0 {
		m.serial++
		return []string{"null", "true", "[]", "{}", `""`, fmt.Sprint(m.serial), fmt.Sprint(m.serial, ".50"), fmt.Sprint(-m.serial)}[kind]
	}
	if kind == 0 {
		return `"` + m.text(size) + `"`
	}
	members := make([]string, 1+m.IntN(min(size/4, []int{2, 4, 12, 300}[m.IntN(4)])))
	if kind > 4 {
		members = members[:min(len(members), len(m.keys))]
	}
	order := m.Perm(len(m.keys))
	for i := range members {
		members[i] = m.value(m.IntN(2*size/len(members))>>m.IntN(2), depth-1)
		switch {
		case kind == 4:
			members[i] = fmt.Sprintf(`"k%d":%s`, i, members[i])
		case kind > 4 && m.repeats:
			members[i] = `"` + m.keys[m.IntN(len(m.keys))] + `":` + members[i]
		case kind > 4:
			members[i] = `"` + m.keys[order[i]] + `":` + members[i]
		}
	}
	if kind < 4 {
		return "[" + strings.Join(members, ",") + "]"
	}
	return "{" + strings.Join(members, ",") + "}"
}

func TestAnyCutIsValidWithinLimitAndHonest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMaker(t, oddKeys)
		m.repeats = true
		body := m.value(m.IntN(20_000), 6)
		for _, most := range []int{20, 200, 2000, len(body) + 2} {
			o := Options{Limit: 1 + m.IntN(most)}
			if m.IntN(2) == 0 {
				o.Resume = readHeld
			}
			checkCut(t, body, JSON(body, o), o)
			checkCut(t, body, Parts(body, map[string]string{"a": "get_a"}, o), o)
			o.Offset, o.Fields = m.IntN(20), []string{"", "a,items.a", "*.*", "[1],[0].a", "-**.a", "**.i*,-[0]"}[m.IntN(6)]
			checkResult(t, JSON(body, o), o)
		}
	})
}

func TestPagingReturnsEveryItemOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMaker(t, oddKeys)
		var items []string
		open, end := "[", "]"
		if m.IntN(2) == 0 {
			open, end = "{", "}"
		}
		for i := range maxFields + 1 + m.IntN(50) {
			items = append(items, m.value(m.IntN(12), 2))
			if open == "{" {
				items[i] = fmt.Sprintf(`"k%d":%s`, i, items[i])
			}
		}
		body := `{"n":7,"data":{"items":` + open + strings.Join(items, ",") + end + `},"next":"c"}`
		var got []string
		for o := (Options{Limit: 400 + m.IntN(2000), Fields: "data.items,next"}); ; {
			r := JSON(body, o)
			page := parse(r.Body).members
			shown := page[0].members[0].members
			for _, item := range shown {
				got = append(got, item.rawKey+item.raw)
			}
			count := fmt.Sprintf(" %d of %d ", len(shown), len(items))
			if page[1].raw != `"c"` || len(shown) < len(items) && !strings.Contains(r.Notes[0], count) {
				t.Fatalf("got %q", r)
			}
			if o.Offset = nextOffset(r); o.Offset == 0 {
				break
			}
			if o.Offset != len(got) || size(r)*10 < o.Limit*8 {
				t.Fatalf("after %d items, limit %d: %q", len(got), o.Limit, r)
			}
		}
		if !slices.Equal(got, items) {
			t.Fatalf("got %q, want %q", got, items)
		}
	})
}

func TestPagingReturnsEveryCharacterOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMaker(t, nil)
		body := `{"content":"` + m.text(m.IntN(3000)) + `"}`
		content := func(body string) string { return parse(body).members[0].text() }
		want := content(body)
		for name, read := range map[string]func(Options) (Result, string){
			"JSON": func(o Options) (Result, string) { r := JSON(body, o); return r, content(r.Body) },
			"Text": func(o Options) (Result, string) { r := Text(want, o); return r, r.Body },
		} {
			got := ""
			for o := (Options{Limit: 120 + m.IntN(500)}); ; {
				r, text := read(o)
				got += text
				if o.Offset = nextOffset(r); size(r) > o.Limit || o.Offset == 0 {
					break
				}
			}
			if got != want {
				t.Fatalf("%s: got %q, want %q", name, got, want)
			}
		}
	})
}

// newUniqueMaker writes every number, and every character of every string, only once.
func newUniqueMaker(t *rapid.T, keys []string) *maker {
	m := newMaker(t, keys)
	next := rune(0x10000)
	m.text = func(size int) string {
		text := make([]rune, size)
		for i := range text {
			text[i], next = next, next+1
		}
		return string(text)
	}
	return m
}

// addContents adds the numbers and characters in body to a set.
func addContents(body string, into map[string]bool) {
	parse(body).leaves(func(n node) {
		if tree.IsNumber(n.raw) {
			into[n.raw] = true
		}
		for _, r := range n.text() {
			into[string(r)] = true
		}
	})
}

// followNotes makes a call and all that its notes lead to, and returns what they show.
func followNotes(t *rapid.T, body string, first Options, check func(Options, Result)) map[string]bool {
	got, asked := map[string]bool{}, map[string]bool{}
	for queue := []Options{first}; len(queue) > 0; queue = queue[1:] {
		o := queue[0]
		o.Limit = first.Limit
		key := fmt.Sprint(o.Offset, " ", o.Fields)
		if asked[key] {
			continue
		}
		asked[key] = true
		r := JSON(body, o)
		checkResult(t, r, o)
		if notes := strings.Join(r.Notes, "\n"); strings.Contains(notes, "past the end") {
			t.Fatalf("%+v was bad advice: %s", o, notes)
		}
		check(o, r)
		addContents(r.Body, got)
		queue = append(queue, advised(r)...)
		if o.Offset = nextOffset(r); o.Offset > 0 {
			queue = append(queue, o)
		}
	}
	return got
}

func TestNotesLeadToEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newUniqueMaker(t, oddKeys)
		body := m.value(m.IntN(30_000), 6)
		want := map[string]bool{}
		addContents(body, want)
		got := followNotes(t, body, Options{Limit: 3000 + m.IntN(3000)}, func(o Options, r Result) {
			if notes := strings.Join(r.Notes, "\n"); strings.Contains(notes, "nothing") {
				t.Fatalf("%+v was bad advice: %s", o, notes)
			}
			for _, call := range advised(r) {
				if o.Fields != "" && len(parseFields(call.Fields)[0].Path) <= len(parseFields(o.Fields)[0].Path) {
					t.Fatalf("%+v does not narrow %+v, so it may never end", call, o)
				}
			}
		})
		if len(got) != len(want) {
			t.Fatalf("reached %d of %d values", len(got), len(want))
		}
	})
}

func TestNotesLeadToAllThatFieldsSelect(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newUniqueMaker(t, plainKeys)
		body, fields := m.value(m.IntN(30_000), 6), drawFields(t)
		want := map[string]bool{}
		addContents(JSON(body, Options{Fields: fields}).Body, want)
		// A note that names several cuts at once gives each of them whole.
		mayGiveMore := false
		// Where no field matches, only the items that mark positions are cut.
		mayGiveLess := false
		got := followNotes(t, body, Options{Limit: 3000 + m.IntN(3000), Fields: fields}, func(_ Options, r Result) {
			mayGiveMore = mayGiveMore || slices.ContainsFunc(r.Notes, eachNote.MatchString)
			mayGiveLess = mayGiveLess || strings.Contains(strings.Join(r.Notes, ""), "none of the fields")
		})
		for value := range want {
			if !got[value] && !mayGiveLess {
				t.Fatalf("%s: %s is out of reach", fields, value)
			}
		}
		if len(got) > len(want) && !mayGiveMore {
			t.Fatalf("%s: reached %d values, and only %d are selected", fields, len(got), len(want))
		}
	})
}

func checkFields(t failer, body string, kept, excluded [][]string) {
	t.Helper()
	var names []string
	for _, steps := range kept {
		names = append(names, spellSteps(steps))
	}
	for _, steps := range excluded {
		names = append(names, "-"+spellSteps(steps))
	}
	o := oracle{kept: kept, excluded: excluded, found: map[string]bool{}}
	want, _ := o.pick(parse(body), nil, len(kept) == 0)
	r := JSON(body, Options{Fields: strings.Join(names, ", ")})
	var missed []string
	if len(r.Notes) > 0 {
		missed = strings.Split(strings.TrimPrefix(r.Notes[0], "_fields matched nothing: "), ", ")
	}
	isUnsaid := func(name string) bool { return !slices.Contains(missed, name) }
	if len(kept) > 0 && !slices.ContainsFunc(names[:len(kept)], isUnsaid) {
		want = emptied(body)
	}
	if r.Body != want {
		t.Fatalf("%q of %s: got %s, want %s", names, body, r.Body, want)
	}
	excusable := strings.Contains(body, "[]") || strings.Contains(body, "{}") || strings.Contains(body, "null")
	for _, name := range names {
		if said := !isUnsaid(name); o.found[name] == said && (said || !excusable) {
			t.Fatalf("%s of %s: found is %t, notes are %q", name, body, o.found[name], r.Notes)
		}
	}
}

// anyPath makes paths as they are after parsing, and none that takes everything.
var anyPath = rapid.SliceOfN(rapid.SampledFrom(append([]string{"*", "**", "**", "k0", "k*", "*d", "k*1*", "[0]", "[1]"}, plainKeys...)), 1, 4).
	Filter(func(steps []string) bool {
		text := strings.Join(steps, ".")
		return text != "*" && !strings.HasSuffix(text, "**") && !strings.Contains(text, "**.**")
	})

func TestFieldsAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMaker(t, plainKeys)
		m.repeats = true
		for range 10 {
			kept := rapid.SliceOfN(anyPath, 0, 4).Draw(t, "kept")
			excluded := rapid.SliceOfN(anyPath, 0, 2).Draw(t, "excluded")
			checkFields(t, m.value(m.IntN(600), 5), kept, excluded)
		}
	})
}

func drawFields(t *rapid.T) string {
	var names []string
	for _, steps := range rapid.SliceOfN(anyPath, 1, 3).Draw(t, "paths") {
		names = append(names, rapid.SampledFrom([]string{"", "-"}).Draw(t, "sign")+spellSteps(steps))
	}
	return strings.Join(names, ",")
}

// What a note hands on of a default is taken for the caller's own.
func TestADefaultIsSilentAndCanBeHandedOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMaker(t, plainKeys)
		body := m.value(m.IntN(2000), 5)
		o := Options{Fields: drawFields(t), IsDefault: true, LeftOut: func() string { return "left out" }}
		c := newCutter(body, o)
		r := c.paged()
		if isWhole := r.Body == body; isWhole != (r.Notes == nil) || len(r.Notes) > 1 {
			t.Fatalf("%s of %s: got %q", o.Fields, body, r)
		}
		if again := JSON(body, Options{Fields: c.Fields}); again.Body != r.Body || again.Notes != nil {
			t.Fatalf("%s of %s gave %s, and %s gave %q", o.Fields, body, r.Body, c.Fields, again)
		}
	})
}

func compact(t *testing.T, body string) string {
	var b bytes.Buffer
	if !utf8.ValidString(body) || json.Compact(&b, []byte(body)) != nil {
		t.Skip()
	}
	return b.String()
}

func FuzzCut(f *testing.F) {
	f.Add(`{"data":{"items":[`+series(30, `{"id":#,"s":"é\ud83d\ude00\\"}`)+`]},"next":"c"}`, uint16(300), uint8(3))
	f.Add(`[{"a":`+quoted(`\"x`, 400)+`,"a":[1e9,null]},{`+series(9, `"#":[#]`)+`}]`, uint16(90), uint8(1))
	f.Add(strings.Repeat("[", 120)+strings.Repeat("]", 120), uint16(230), uint8(0))
	f.Fuzz(func(t *testing.T, body string, limit uint16, offset uint8) {
		body = compact(t, body)
		o := Options{Limit: 1 + int(limit)}
		checkCut(t, body, JSON(body, o), o)
		checkCut(t, body, Parts(body, map[string]string{"a": "get_a"}, o), o)
		o.Offset = int(offset)
		r := JSON(body, o)
		checkResult(t, r, o)
		if next := nextOffset(r); next != 0 && next <= o.Offset {
			t.Fatalf("no progress from %d: %q", o.Offset, r.Notes)
		}
	})
}

func readHeld(fields string, offset int) string { return fmt.Sprintf("read(%s, %d)", fields, offset) }

func FuzzFields(f *testing.F) {
	f.Add(`{"a":[{"b":1,"c":{"d":[]}},2],"x.y":null}`, `a[].b, a[0].*.d,x.y`, uint16(200))
	f.Add(`[{"p,q":`+quoted("é", 300)+`},{"":[1,2]}]`, `[0]["p,q"],[""][1],z`, uint16(150))
	f.Add(`{"a_url":1,"-x":[{"a*b":"-y","b_url":[[2,3]]}]}`, `-**.*_url,["-x"].**[1],-**[0].**.a*`, uint16(120))
	f.Fuzz(func(t *testing.T, body, fields string, limit uint16) {
		body = compact(t, body)
		o := Options{Limit: 1 + int(limit), Fields: fields}
		checkResult(t, JSON(body, o), o)
		checkResult(t, Parts(body, map[string]string{"a": "get_a"}, o), o)
		o.IsDefault, o.LeftOut = true, func() string { return "left out" }
		checkResult(t, JSON(body, o), o)
		parse(body).leaves(func(n node) {
			want := tree.Path{tree.Key(n.text()), tree.Index(1), tree.Key(n.text())}
			got := parseFields(want.String())
			if len(got) != 1 || got[0].Excludes || below(pathsOf(got), want[:2]) == nil || got[0].String() != want.String() {
				t.Fatalf("%s reads back as %v", want, got)
			}
		})
		if r := JSON(body, Options{Fields: fields}); len(r.Body) > max(len(body), len("null")) {
			t.Fatalf("the body grew: %s", r.Body)
		}
	})
}
