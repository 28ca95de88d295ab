package shape

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// series joins n copies of format, with # replaced by each one's number.
func series(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

func quoted(s string, n int) string { return `"` + strings.Repeat(s, n) + `"` }

func size(r Result) int {
	return utf8.RuneCountInString(strings.Join(append([]string{r.Body}, r.Notes...), "\n"))
}

func Example() {
	body := `{"items":[` + series(100, `{"id":#,"text":"a line of text"}`) + `],"next":"abc"}`
	r := JSON(body, Options{Limit: 200})
	fmt.Println(r.Body, r.Notes)
	r = JSON(body, Options{Limit: 200, Fields: "items.id", Offset: 98})
	fmt.Println(r.Body, r.Notes)
	// Output:
	// {"items":[{"id":0,"text":"a line of text"},{"id":1,"text":"a line of text"}],"next":"abc"} [Cut items: 2 of 100 items shown; next: _offset=2; heavy: items.text 69%, items.id 20%]
	// {"items":[{"id":98},{"id":99}]} [End items: 2 of 100 items shown, from 98]
}

func TestCut(t *testing.T) {
	rows, big := series(500, `{"id":#,"body":"größe größe größe"}`), quoted("x", 9000)
	tests := []struct {
		name, body  string
		o           Options
		ends, notes string // in notes, N is any number
	}{
		{"array", `[` + rows + `]`, Options{}, `größe"}]`,
			"Cut: N of 500 items shown; next: _offset=N; heavy: body N%, id N%"},
		{"envelope keeps its cursor", `{"data":{"items":[` + rows + `],"total":500},"next":"c"}`, Options{}, `}],"total":500},"next":"c"}`,
			"Cut data.items: N of 500 items shown; next: _offset=N; heavy: data.items.body N%, data.items.id N%"},
		{"map", `{"users":{` + series(100, `"u#":{"bio":`+quoted("b", 90)+`}`) + `},"n":1}`, Options{}, `b"}},"n":1}`,
			"Cut users: N of 100 entries shown; next: _offset=N; heavy: users.*.bio N%"},
		{"record is not a list", `{"body":` + big + `,` + series(40, `"f#":#`) + `}`, Options{}, `"f39":39}`,
			"Cut body: N of 9000 characters shown; next: _offset=N; heavy: body N%"},
		{"array of one is looked through", `[{"content":` + big + `}]`, Options{Offset: 5}, `x"}]`,
			"Cut [0].content: N of 9000 characters shown, from 5; next: _offset=N; heavy: content 99%"},
		{"oversized item", `[1,{"c":` + big + `,"id":2},3]`, Options{Offset: 1}, `x","id":2}]`,
			"Cut: 1 of 3 items shown, from 1; next: _offset=2; heavy: c 99%\nCut [1].c: N of 9000 characters shown; rest: _fields=[1].c _offset=N"},
		{"index survives projection", `[1,2,{"a":` + big + `,"b b":` + big + `}]`, Options{Fields: "[2]"}, `x"}]`,
			`Cut [2].a: N of 9000 characters shown; next: _offset=N with the same _fields; heavy: ["b b"] N%, a N%` + "\n" +
				`Cut [2]["b b"]: N of 9000 characters shown; rest: _fields=[2]["b b"] _offset=N`},
		{"second array keeps the projection", `{"a":[` + rows + `],"b":[` + rows + `]}`, Options{Fields: "*.id"}, `}]}`,
			"Cut a: N of 500 items shown; next: _offset=N with the same _fields; heavy: a.id N%, b.id N%\nCut b: N of 500 items shown; rest: _fields=b.id _offset=N"},
		{"and its exclusions", `{"a":[` + rows + `],"b":[` + rows + `]}`, Options{Fields: "-**.b*y,-a[0]"}, `}]}`,
			"Cut b: N of 500 items shown; next: _offset=N with the same _fields; heavy: b.id N%, a.id N%\nCut a: N of 499 items shown; rest: _fields=a,-**.b*y,-a[0] _offset=N"},
		{"but is not offered if it has none of it", `{"a":[` + rows + `],"b":[` + series(500, `{"x":#}`) + `]}`, Options{Fields: "*.id"}, `}]}`,
			"Cut a: N of 500 items shown; next: _offset=N with the same _fields; heavy: a.id N%, b N%\nCut b: N of 500 items shown; it has none of the fields"},
		{"index survives an exclusion", `[1,{"c":` + big + `},3]`, Options{Fields: "-[0]"}, `x"}]`,
			"Cut: 1 of 2 items shown; next: _offset=1 with the same _fields; heavy: c 99%\nCut [1].c: N of 9000 characters shown; rest: _fields=[1].c _offset=N"},
		{"a default is not the caller's to repeat", `[` + rows + `]`, Options{Fields: "id,-nope", IsDefault: true}, `}]`,
			"Cut: N of 500 items shown; next: _offset=N; heavy: id N%"},
		{"and is handed on as far as it matches", `[` + rows + `]`, Options{Fields: "id,no.pe,-nope", IsDefault: true, Resume: readHeld}, `}]`,
			"Cut: N of 500 items shown; next: read(id, N); heavy: id N%"},
		{"many cuts share a note", `{"id":1,` + series(9, `"t#":`+big) + `}`, Options{}, `x"}`,
			"Cut t0: N of 9000 characters shown; next: _offset=N; heavy: t0 N%, t1 N%, t2 N%\nCut: t1, t2, t3, t4, t5, t6, t7, t8; rest: _fields=NAME"},
		{"and their prefix", `{"data":{"id":1,` + series(8, `"t#":`+big) + `}}`, Options{}, `x"}}`,
			"Cut data.t0: N of 9000 characters shown; next: _offset=N; heavy: data.t0 N%, data.t1 N%, data.t2 N%\nCut in data: t1, t2, t3, t4, t5, t6, t7; rest: _fields=data.NAME"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.o.Limit = 2000
			r := JSON(tt.body, tt.o)
			checkResult(t, r, tt.o)
			if !strings.HasSuffix(r.Body, tt.ends) || size(r) < 1900 {
				t.Errorf("%d characters: %s", size(r), r.Body)
			}
			checkNotes(t, r, tt.notes)
		})
	}
}

func TestEdges(t *testing.T) {
	digits := strings.Repeat("1", 500)
	tests := []struct {
		body        string
		o           Options
		want, notes string
	}{
		{`[1,2,3]`, Options{Offset: 1}, `[2,3]`, "End: 2 of 3 items shown, from 1"},
		{`[1,2,3]`, Options{Offset: -1}, `[1,2,3]`, ""},
		{`{"a":[1,2],"n":2}`, Options{Offset: 2}, `{"a":[],"n":2}`, "_offset=2 is past the end: a has 2 items"},
		{`[]`, Options{Offset: 1}, `[]`, "_offset=1 is past the end: the answer has 0 items"},
		{`{"a":1,"b":"x"}`, Options{Offset: 1}, `{"a":1,"b":"x"}`, "_offset ignored: nothing to page"},
		{`"a\ud83d\ude00\u00e9\n"`, Options{Offset: 2}, `"\u00e9\n"`, "End: 2 of 4 characters shown, from 2"},
		{`"\ud83d\ude00\ud83d\ude00"`, Options{Limit: 17}, `""`, "cut"},
		{digits, Options{Limit: 100}, `null`, "Cut: left out"},
		{`[` + digits + `,2]`, Options{Limit: 300}, `[]`, "Cut: 0 of 2 items shown; next: _offset=1\nCut [0]: left out; rest: _fields=[0]"},
		{`[` + digits + `,2]`, Options{Limit: 300, Fields: "[0]"}, `[]`, "Cut [0]: left out"},
		{`[` + series(50, "#") + `]`, Options{Limit: 24}, `[0,1,2]`, "cut; _offset=3"},
		{`[` + series(50, "#") + `]`, Options{Limit: 1}, `[0]`, "cut"},
		{`{"a":1}`, Options{Limit: 20, Fields: "b"}, `{}`, "_fields n/a"},
	}
	for _, tt := range tests {
		r := JSON(tt.body, tt.o)
		if r.Body != tt.want {
			t.Errorf("%.40s, %+v: got %s, want %s", tt.body, tt.o, r.Body, tt.want)
		}
		checkNotes(t, r, tt.notes)
	}
}

func TestFields(t *testing.T) {
	const page = `{"items":[{"id":1.50,"user":{"name":"\u00e9","age":3},"tags":[]},{"id":2,"user":null,"tags":[{"k":1}]}],"@odata.nextLink":"n"}`
	tests := []struct{ body, fields, want, notes string }{
		{page, "*", page, ""},
		{page, " , ", page, ""},
		{page, "items.id,*", page, ""},
		{page, " @odata.nextLink , items[] . id", `{"items":[{"id":1.50},{"id":2}],"@odata.nextLink":"n"}`, ""},
		{page, "items[*].user.name", `{"items":[{"user":{"name":"\u00e9"}},{"user":null}]}`, ""},
		{page, "items[1].id", `{"items":[{"id":2}]}`, ""},
		{page, "items[2]", `{}`, "_fields matched nothing: items[2]\nPaths include: @odata.nextLink, items.id, items.user.name, items.user.age, items.tags.k"},
		{page, "items.id,items.user.nmae", `{"items":[{"id":1.50,"user":{}},{"id":2,"user":null}]}`,
			"_fields matched nothing: items.user.nmae\nPaths include: items.user.name, items.user.age"},
		{page, "items.tags.x", `{}`, "_fields matched nothing: items.tags.x\nPaths include: items.tags.k"},
		{`{"items":[],"n":0}`, "items.id", `{"items":[]}`, ""},
		{`[]`, "id", `[]`, ""},
		{`[[{"id":1,"x":2}],3]`, "[].id", `[[{"id":1}],3]`, ""},
		{`{"a":{"b":1}}`, "a,a.b,a.c", `{"a":{"b":1}}`, "_fields matched nothing: a.c\nPaths include: a.b"},
		{`{"x":{"v":1,"w":2},"y":{"v":3},"n":4}`, "*.v", `{"x":{"v":1},"y":{"v":3}}`, ""},
		{`{"a":1,"b":2,"\u0061":3}`, "a", `{"a":1,"\u0061":3}`, ""},
		{`{"a,b":1,"*":2,"p[s]":3,".env":4,"Mr. X":5,"env":6}`, `["a,b"],["*"],p[s],.env,Mr. X`, `{"a,b":1,"*":2,"p[s]":3,".env":4,"Mr. X":5}`, ""},
		{page, "-items", `{"@odata.nextLink":"n"}`, ""},
		{page, "*,-items.user,-items.tags,-@odata.*", `{"items":[{"id":1.50},{"id":2}]}`, ""},
		{page, "items.user,-items.user.a*", `{"items":[{"user":{"name":"\u00e9"}},{"user":null}]}`, ""},
		{page, "items.id,-items[0]", `{"items":[{"id":2}]}`, ""},
		{page, "items.id,-**.age", `{"items":[{"id":1.50},{"id":2}]}`, ""},
		{page, "**.k", `{"items":[{},{"tags":[{"k":1}]}]}`, ""},
		{page, "**.user.age", `{"items":[{"user":{"age":3}},{"user":null}]}`, ""},
		{page, "**", page, ""},
		{page, "-*", `{}`, ""},
		{page, "-id,-**.*_url", page, "_fields matched nothing: -id, -**.*_url"},
		{`{"a":{"b":1},"c":2}`, "**.x", `{}`, "_fields matched nothing: **.x\nPaths include: c, a.b"},
		{`{"a":{"t":[1,2]},"b":[3,4]}`, "**.t[1]", `{"a":{"t":[2]}}`, ""},
		{`[]`, "-**.id", `[]`, ""},
		{`{"-x":1,"x":2,"a*b":3,"ab":4}`, `["-x"],["a*b"]`, `{"-x":1,"a*b":3}`, ""},
		{`{"-x":1,"x":2,"a*b":3,"ab":4}`, `-["-x"],-["a*b"]`, `{"x":2,"ab":4}`, ""},
		{`{"a":1}`, "a," + strings.Repeat("a.", maxSteps), `{"a":1}`, "_fields takes 4096 keys in all; the paths past that were ignored"},
		{`"text"`, "a", `""`, "_fields matched nothing: a"},
		{`{"a":1}`, series(maxPaths+1, "a"), `{"a":1}`, "_fields takes 256 paths; the rest were ignored"},
	}
	for _, tt := range tests {
		r := JSON(tt.body, Options{Limit: 1000, Fields: tt.fields})
		if r.Body != tt.want {
			t.Errorf("%s: got %s, want %s", tt.fields, r.Body, tt.want)
		}
		checkNotes(t, r, tt.notes)
	}
}

func TestALargeAnswerSuggestsFields(t *testing.T) {
	plain := `[` + series(2000, `{"id":#,"a":"b"}`) + `]`
	linked := `[` + series(500, `{"id":#,"html_url":"https://example.com/#"}`) + `]`
	for _, c := range []struct {
		body  string
		limit int
		notes string
	}{
		{body: plain, notes: suggestPaths},
		{body: linked, limit: 50_000, notes: suggestNoLinks},
		{body: plain, limit: 20_000, notes: "Cut: N of 2000 items shown; next: _offset=N; heavy: id N%, a N%\n" + suggestPaths},
		{body: plain, limit: len(plain)},
		{body: `[1,2]`},
		{body: quoted("x", 20_000)},
	} {
		checkNotes(t, JSON(c.body, Options{Limit: c.limit, Suggest: true}), c.notes)
	}
}

func TestMissListsFewPaths(t *testing.T) {
	r := JSON(`{`+series(200, `"a_long_field_name_#":1`)+`}`, Options{Limit: 50_000, Fields: "nope"})
	if size(r) > 700 || !strings.HasSuffix(r.Notes[1], " more)") {
		t.Errorf("got %q", r)
	}
}

func TestParts(t *testing.T) {
	body := `{"log":[` + series(900, `{"n":#,"x":1}`) + `],"mode":"on","doc":{"text":` + quoted("é", 90_000) + `},"more":[` + series(900, "#") + `]}`
	tools := map[string]string{"log": "get_log", "doc": "get_doc"}
	o := Options{Limit: 3000}
	r := Parts(body, tools, o)
	checkResult(t, r, o)
	checkNotes(t, r, "Cut log: N of 900 items shown; rest: call get_log _offset=N; heavy: doc.text N%\n"+
		"Cut doc.text: N of 90000 characters shown; rest: call get_doc _fields=text _offset=N\n"+
		"Cut more: N of 900 items shown; rest: _fields=more _offset=N")
	for _, m := range parse(r.Body).members {
		if n := utf8.RuneCountInString(m.raw); m.key != "mode" && (n < 850 || n > 950) || m.key == "mode" && m.raw != `"on"` {
			t.Errorf("%s has %d characters", m.key, n)
		}
	}

	o.Fields = "-doc,-more,-**.x"
	checkNotes(t, Parts(body, tools, o), "Cut log: N of 900 items shown; rest: call get_log _fields=-**.x _offset=N; heavy: log.n N%")
	o.Fields = "log.n,mode"
	checkNotes(t, Parts(body, tools, o), "Cut log: N of 900 items shown; rest: call get_log _fields=n _offset=N; heavy: log.n N%")
	o.Offset = 7
	if got, want := Parts(body, tools, o), JSON(body, o); got.Body != want.Body || !slices.Equal(got.Notes, want.Notes) {
		t.Errorf("with an offset: got %q, want %q", got, want)
	}
}

func TestText(t *testing.T) {
	tests := []struct {
		o           Options
		want, notes string
	}{
		{Options{Limit: 100}, strings.Repeat("é", 100), ""},
		{Options{Limit: 99}, strings.Repeat("é", 49), "Cut: 49 of 100 characters shown; next: _offset=49"},
		{Options{Limit: 99, Resume: readHeld}, strings.Repeat("é", 49), "Cut: 49 of 100 characters shown; next: read(, 49)"},
		{Options{TextBytes: 5}, "éé", "Cut: 2 of 100 characters shown; next: _offset=2"},
		{Options{Offset: 98, Fields: "a"}, "éé", "End: 2 of 100 characters shown, from 98\n_fields applies to JSON only"},
		{Options{Offset: 100}, "", "_offset=100 is past the end: the answer has 100 characters"},
		{Options{Limit: 1}, "éééé", "cut"},
	}
	for _, tt := range tests {
		r := Text(strings.Repeat("é", 100), tt.o)
		if r.Body != tt.want {
			t.Errorf("%+v: got %q", tt.o, r)
		}
		checkNotes(t, r, tt.notes)
	}
}

func TestClip(t *testing.T) {
	for limit, want := range map[int]string{-1: "", 0: "", 1: "…", 4: "grö…", 5: "größe", 6: "größe"} {
		if got := clip.Text("größe", limit); got != want {
			t.Errorf("limit %d: got %q, want %q", limit, got, want)
		}
	}
}
