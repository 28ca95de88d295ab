package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const tracker = `openapi: 3.1.0
x-mcp:
  compounds:
    titles:
      input: {properties: {state: {type: string}}}
      tools: [list]
      script: |
        return (await call("list", {state: args.state})).map(issue => issue.title)
    close_all: {tools: [list, edit], script: 'for await (const {id} of items("list")) await call("edit", {id, state: "closed"})'}
    sly: {tools: [list], script: 'await call("get", {id: 1})'}
    both: {parts: {one: {tool: get, arguments: {id: 1}}}}
paths:
  /issues:
    get:
      operationId: list
      parameters: [{name: page, in: query, schema: {type: integer}}, {name: state, in: query}]
    delete:
      operationId: purge
      parameters: [{name: owner, in: query}]
  /issues/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {operationId: get}
    patch:
      operationId: edit
      x-mcp: {destructive: false}
      requestBody: {content: {application/json: {schema: {type: object, properties: {state: {}}}}}}
`

// A scripted is a bridge for the tracker, with scripts on.
type scripted struct {
	client
	*api
}

func startTracker(t *testing.T, options bridge.Options, all ...http.HandlerFunc) scripted {
	t.Helper()
	a := newAPI(t, all...)
	options.BaseURL = a.URL
	options.Scripts = cmp.Or(options.Scripts, bridge.ScriptsOn)
	return scripted{client: connect(t, load(t, tracker), options), api: a}
}

func (s scripted) read(script string) result {
	return s.callTool("call_read", `{"script":`+tree.Quote(script)+`}`)
}

func (s scripted) write(script string, tools ...string) result {
	return s.callTool("call_write", `{"script":`+tree.Quote(script)+`,"tools":`+string(must(json.Marshal(tools)))+`}`)
}

// sent lists the requests, each with its body.
func (s scripted) sent() string {
	var lines list
	for _, r := range s.requests() {
		lines = append(lines, strings.TrimSpace(r.Method+" "+r.RequestURI+" "+r.body))
	}
	return strings.Join(lines, "\n")
}

func says(t *testing.T, r result, isError bool, parts ...string) {
	t.Helper()
	equal(t, "isError of "+r.all, r.IsError, isError)
	for _, part := range parts {
		if !strings.Contains(r.all, part) {
			t.Errorf("no %q in %.900s", part, r.all)
		}
	}
}

func TestWhatAScriptReturns(t *testing.T) {
	s := startTracker(t, bridge.Options{})
	for script, want := range map[string]string{
		`return {b: [1.5, null], a: "é\0😀"}`:   `{"b":[1.5,null],"a":"é\u0000😀"}`,
		`return "text"`:                        "text",
		`return null // A comment can end it.`: "null",
		`1`:                                    "The script returned nothing.",
		`return [new Map([["a", new Set([1])]]), [2].values()]`:              `[{"a":[1]},[2]]`,
		`console.log("a", {b: 1}); return 1`:                                 "1\nLog:\na {\"b\":1}",
		`return [toBase64("é\0😀"), fromBase64("w6kA\n8J-YgA")]`:              `["w6kA8J+YgA==","é\u0000😀"]`,
		`const items = await call("get", {id: 1}); return items`:             `{"ok":true}`,
		`return [typeof fetch, typeof require, typeof process, typeof std]`:  `["undefined","undefined","undefined","undefined"]`,
		`return await import("os").then(() => "loaded", () => "no modules")`: "no modules",
	} {
		equal(t, script, s.read(script).all, want)
	}
	equal(t, "args", s.callTool("call_read", `{"script":"return args","arguments":{"n":9007199254740993}}`).all, `{"n":9007199254740993}`)
}

func TestWhatACallGivesAScript(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		`["object",60000]`:              reply(200, jsonType, `{"length":60000,"pad":"`+strings.Repeat("x", 60_000)+`"}`),
		`["string",3]`:                  reply(200, "text/plain", "a\nb"),
		`["object",null]`:               reply(204, "", ""),
		`["object","application/pdf"]`:  reply(200, "application/pdf", pdf),
		`["object",8]`:                  reply(200, jsonType, `{"key":"`+secret+`"}`),
		`[404,"HTTP 404: no [masked]"]`: reply(404, "text/plain", "no "+secret),
	} {
		r := startTracker(t, withKey, answer).read(`try {
			const got = await call("get", {id: 1});
			return [typeof got, got?.length ?? got?.content_type ?? got?.key?.length];
		} catch (e) { return [e.status, e.message] }`)
		equal(t, "result", r.first, want)
	}
}

func TestALongIntegerKeepsEveryDigit(t *testing.T) {
	s := startTracker(t, bridge.Options{}, reply(200, jsonType, `{"id":-18446744073709551617,"small":9007199254740991,"float":1e30}`))
	r := s.write(`const got = await call("get", {id: 9007199254740993}); // 9007199254740993
		await call("edit", {id: got.id, state: ["9007199254740993", JSON.stringify(got.id)]});
		return [got, got.id === -18446744073709551617, typeof got.small]`, "edit")
	equal(t, "result", r.first, `[{"id":-18446744073709551617,"small":9007199254740991,"float":1e+30},true,"number"]`)
	equal(t, "sent", s.sent(), "GET /issues/9007199254740993\n"+`PATCH /issues/-18446744073709551617 {"state":["9007199254740993","-18446744073709551617"]}`)
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	s := startTracker(t, bridge.Options{}, reply(200, jsonType, `{"total":1,"data":[{"id":1,"user":{"login":"a"},"milestone":null}]}`))
	const shape = "The last answer, of list, is {total,data[{id,user{login},milestone:null}]}."
	for script, want := range map[string]list{
		"const r = await call('list');\n\nreturn r.items.length": {"at line 3: TypeError", shape},
		"const r = await call('list');\nfor (const x of r) {}":   {"at line 2: TypeError", shape},
		"1;\nconst n: number = 1":                                {"at line 2: SyntaxError", "no types"},
		"1;\nawait fetch('/')":                                   {"at line 2: ReferenceError", "only call, items"},
		"1;\nawait call('lsit')":                                 {"at line 2", `did you mean "list"`},
		"1;\nawait call('get', {id: 'x'})":                       {"at line 2: get: ", "id: must be an integer"},
		"1;\nawait call('get', {id: 0/0})":                       {"at line 2", "id is NaN"},
		"const items = await items('list')":                      {"at line 1", "rename it"},
		"return {all: call('list')}":                             {"all is a promise"},
		"throw {why: 1}":                                         {`{"why":1}`},
		"await new Promise(() => {})":                            {"nothing can settle"},
		"return fromBase64('/w==')":                              {"not UTF-8"},
	} {
		says(t, s.read(script), true, want...)
	}
}

func TestCallsOverlapAFewAtATime(t *testing.T) {
	var mu sync.Mutex
	var now, most int
	step := func(by int) {
		mu.Lock()
		defer mu.Unlock()
		now += by
		most = max(most, now)
	}
	s := startTracker(t, bridge.Options{}, func(w http.ResponseWriter, r *http.Request) {
		step(1)
		time.Sleep(50 * time.Millisecond)
		step(-1)
		reply(200, jsonType, path.Base(r.URL.Path))(w, r)
	})
	r := s.read(`return (await Promise.all(Array.from({length: 20}, (_, id) => call("get", {id})))).join("")`)
	equal(t, "result", r.first, "012345678910111213141516171819")
	equal(t, "at once", most, 6)
}

func TestAScriptsResultIsCutAndHeld(t *testing.T) {
	s := startTracker(t, small)
	equal(t, "text", strings.Join(s.pages(s.read(`await call("list"); return "abc".repeat(900)`)), ""), strings.Repeat("abc", 900))
	equal(t, "sent", s.sent(), "GET /issues")
}

func TestAScriptMakesOnlyTheWritesThatItNames(t *testing.T) {
	s := startTracker(t, bridge.Options{Confirm: bridge.ConfirmDestructive, Filter: catalog.Filter{Exclude: list{"get"}}})
	const edit = `await call("edit", {id: 1})`
	says(t, s.read(edit), true, "use call_write")
	says(t, s.read(`await call("close_all")`), true, "a script itself")
	says(t, s.read(`await items("edit", {id: 1})`), true, "items takes a read")
	says(t, s.read(`await call("get", {id: 1})`), true, `no tool "get"`)
	says(t, s.callTool("call_read", `{"script":"1","tools":["edit"]}`), true, "takes no tools")
	says(t, s.callTool("call_write", `{"script":`+tree.Quote(edit)+`}`), true, `"edit" in tools`)
	says(t, s.write(`await call("purge")`, "edit"), true, `add "purge" to tools`, "No write was made")
	says(t, s.write(edit, "edti"), true, "did you mean", "was not run")
	says(t, s.write(edit, "edit", "purge"), true, "must approve each call of purge", "call it directly")
	equal(t, "sent", s.sent(), "")
}

func TestAServerErrorIsNeitherTheScriptsLimitNorProofOfNoWrite(t *testing.T) {
	s := startTracker(t, bridge.Options{}, reply(500, "text/plain", "CUDA out of memory"))
	says(t, s.write(`await call("edit", {id: 1})`, "edit"), true, "the script failed at line 1", "check before repeating it")
}

func TestAScriptNeverDropsAWritesFilter(t *testing.T) {
	s := startTracker(t, bridge.Options{})
	for _, value := range (list{"undefined", "null", "NaN", "[]", "[undefined]", "{login: null}", "{login: undefined}", "new Set()", "() => 1"}) {
		says(t, s.write(`await call("purge", {owner: `+value+`})`, "purge"), true, "No write was made")
	}
	says(t, s.write(`await call("purge", undefined)`, "purge"), true, "No write was made")
	says(t, s.write(`await call("purge", null)`, "purge"), true, "No write was made")
	equal(t, "sent", s.sent(), "")
	says(t, s.write(`await call("list", {state: undefined}); await call("edit", {id: 1, state: null})`, "edit"), false)
	equal(t, "sent", s.sent(), "GET /issues\n"+`PATCH /issues/1 {"state":null}`)
}

func TestAScriptThatWritesGetsNoPartialAnswer(t *testing.T) {
	s := startTracker(t, bridge.Options{Limits: bridge.Limits{Timeout: brief}}, drip(jsonType, stall, rows(2))...)
	says(t, s.read(`return (await call("list")).length`), false, "2\nlist: Incomplete")
	says(t, s.write(`await call("edit", {id: 1, state: await call("list")})`, "edit"), true, "incomplete", "No write was made")
}

func TestTheResultSaysWhatBecameOfEachWrite(t *testing.T) {
	const each = `for (const id of [1, 2, 3]) await call("edit", {id, state: "closed"})`
	equal(t, "all well", startTracker(t, bridge.Options{}).write(each+`; return "ok"`, "edit").all, "ok\nWrites made: 3 of edit.")

	s := startTracker(t, bridge.Options{}, done, reply(409, "text/plain", "locked"), drop)
	says(t, s.write(each+".catch(() => {})", "edit"), false,
		`Writes made: 1 of edit {"id":1}`, `Writes that failed: 1 of edit {"id":2} (HTTP 409: locked)`, `unknown; check before repeating them: 1 of edit {"id":3} (Connection failed`)
	equal(t, "requests", len(s.requests()), 3)

	s = startTracker(t, bridge.Options{})
	says(t, s.write(each+"; null.x", "edit"), true, "not undone", `Writes made: 3 of edit {"id":1} {"id":2} {"id":3}`)
	says(t, s.write(`[1, 2].forEach(async id => { await call("list"); call("edit", {id}) })`, "edit"), false, "Writes made: 2 of edit.")

	s = startTracker(t, bridge.Options{Limits: bridge.Limits{StreamTimeout: 3 * brief}}, done, stall)
	says(t, s.write(each, "edit"), true, "Timeout: the script did not finish", `Writes made: 1 of edit {"id":1}`, `check before repeating them: 1 of edit {"id":2}`)
}

func TestAScriptsLimitsCostOnlyThatCall(t *testing.T) {
	s := startTracker(t, bridge.Options{})
	for script, want := range map[string]string{
		`for (;;) await call("list").catch(() => {})`:            "limit of 1000 calls",
		`for (let id = 0; ; id++) await call("edit", {id})`:      "limit of 100 writes",
		`const a = []; for (;;) a.push(new Uint8Array(1 << 24))`: "256 MB",
		`const f = () => f() + 1; f()`:                           "stack overflow",
		`return "x".repeat(40 << 20)`:                            "32 MiB",
	} {
		says(t, s.write(script, "edit"), true, want)
	}
	equal(t, "requests", len(s.requests()), 1100)
	says(t, s.read(`for (let i = 0; i < 1e5; i++) console.log("0123456789"); return 1`), false, "Rest: read_answer")

	s = startTracker(t, bridge.Options{Limits: bridge.Limits{StreamTimeout: 3 * brief, Timeout: brief}})
	var waited atomic.Int32
	var all sync.WaitGroup
	for range 5 {
		all.Go(func() {
			r := s.read(`for (;;) {}`)
			says(t, r, true, "Timeout: ")
			if strings.Contains(r.all, "4 scripts may run at once") {
				waited.Add(1)
			}
		})
	}
	all.Wait()
	equal(t, "refused", waited.Load(), 1)
	equal(t, "afterwards", s.read("return 1").all, "1")
}

func TestASavedScriptIsATool(t *testing.T) {
	s := startTracker(t, bridge.Options{Scripts: bridge.ScriptsAuto}, reply(200, jsonType, `[{"title":"a"},{"title":"b"}]`))
	equal(t, "titles", s.callTool("titles", `{"state":"open","_offset":1}`).first, `["b"]`)
	equal(t, "sent", s.sent(), "GET /issues?state=open")
	says(t, s.callTool("sly", ""), true, "not among this script's tools")

	listed := func(options bridge.Options) string {
		var names list
		for _, tool := range must(startTracker(t, options).ListTools(t.Context(), nil)).Tools {
			if strings.Contains(string(must(json.Marshal(tool.InputSchema))), `"script"`) {
				tool.Name += "+script"
			}
			names = append(names, tool.Name+map[bool]string{false: "!"}[tool.Annotations.ReadOnlyHint])
		}
		return strings.Join(names, " ")
	}
	equal(t, "auto", listed(bridge.Options{Scripts: bridge.ScriptsAuto}), "list purge! get edit! titles close_all! sly both read_answer")
	equal(t, "read-only", listed(bridge.Options{Filter: catalog.Filter{ReadOnly: true}}), "call_read+script list get titles sly both")
	equal(t, "search", listed(bridge.Options{Scripts: bridge.ScriptsAuto, Mode: bridge.Search, Filter: catalog.Filter{Exclude: list{"list"}}}),
		"search_tools describe_tool call_read+script call_write+script! both read_answer")
	equal(t, "off", listed(bridge.Options{Scripts: bridge.ScriptsOff, Mode: bridge.Search}), "search_tools describe_tool call_read call_write! both read_answer")
}

func TestAScriptsCallsAreAudited(t *testing.T) {
	log := filepath.Join(t.TempDir(), "audit.jsonl")
	startTracker(t, bridge.Options{Audit: log}).write(`await call("edit", {id: 7})`, "edit")
	equal(t, "lines", strings.Count(string(must(os.ReadFile(log))), `"tool":"edit","compound":"call_write","method":"PATCH","path":"/issues/7"`), 2)
}

// openIssues pages through the issues that are still open, two at a time.
func openIssues(count int) http.HandlerFunc {
	var mu sync.Mutex
	var open list
	for id := range count {
		open = append(open, fmt.Sprintf(`{"id":%d,"key":%q}`, id, secret))
	}
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.Method == http.MethodPatch {
			open = slices.DeleteFunc(open, func(issue string) bool { return gjson.Get(issue, "id").Raw == path.Base(r.URL.Path) })
			return
		}
		page := must(strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1")))
		if page*2 < len(open) {
			w.Header().Set("Link", fmt.Sprintf(`</issues?page=%d>; rel="next"`, page+1))
		}
		reply(200, jsonType, "["+strings.Join(open[min(len(open), page*2-2):min(len(open), page*2)], ",")+"]")(w, r)
	}
}

func TestItemsYieldsEveryItemOfEveryPage(t *testing.T) {
	s := startTracker(t, withKey, openIssues(5))
	equal(t, "first", s.read(`for await (const issue of items("list")) return issue`).first, `{"id":0,"key":"[masked]"}`)
	equal(t, "sent", s.sent(), "GET /issues")
	equal(t, "all", s.read(`return items("list", {_fields: "id"})`).first, `[{"id":0},{"id":1},{"id":2},{"id":3},{"id":4}]`)
	says(t, s.read(`return (await call("list")).length`), false, "list has more pages than call gave")
}

func TestAScriptThatWritesReadsAllPagesFirst(t *testing.T) {
	s := startTracker(t, bridge.Options{}, openIssues(7))
	says(t, s.callTool("close_all", ""), false, "Writes made: 7 of edit.")
	equal(t, "left", s.read(`return items("list")`).all, "[]")
}

func TestItemsNeverEndsShortInSilence(t *testing.T) {
	const next = `Link: </issues?page=2>; rel="next"`
	for want, api := range map[string]answers{
		"HTTP 500":   {reply(200, jsonType, "[1]", next), reply(500, "", "")},
		"list: ":     {reply(200, jsonType, "[1]", next)},
		"incomplete": drip(jsonType, stall, rows(1)),
	} {
		s := startTracker(t, bridge.Options{Limits: bridge.Limits{Timeout: brief}}, api...)
		says(t, s.write(`for await (const id of items("list")) await call("edit", {id})`, "edit"), true, want, "No write was made")
	}
}

func TestAScriptMayWaiveTheChecks(t *testing.T) {
	s := startTracker(t, bridge.Options{})
	says(t, s.write(`await call("edit", {id: 1, colour: "red"})`, "edit"), true, "colour: unknown argument", wayOn)
	says(t, s.write(`await call("purge", {team: undefined, _unchecked: true})`, "purge"), true, "team is undefined")
	says(t, s.write(`await call("purge", {team: null, _unchecked: true})`, "purge"), true, "null would not narrow")
	says(t, s.read(`await call("edit", {id: 1, _unchecked: true})`), true, "it writes")
	equal(t, "sent", s.sent(), "")

	says(t, s.write(`await call("list", {team: "a", _unchecked: true}); await call("edit", {id: 1, colour: "red", _unchecked: true})`, "edit"), false)
	equal(t, "sent", s.sent(), "GET /issues?team=a\n"+`PATCH /issues/1 {"colour":"red"}`)
}
