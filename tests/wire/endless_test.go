package wire

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

// brief is a time limit that a test waits for.
const brief = 400 * time.Millisecond

// pulse sends the piece again and again, well within brief each time.
func pulse(piece string, count int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for n := 0; n < count && r.Context().Err() == nil; n++ {
			_, _ = io.WriteString(w, piece)
			_ = http.NewResponseController(w).Flush()
			time.Sleep(brief / 10)
		}
	}
}

func TestJSONLinesThatEndAreAnOrdinaryBody(t *testing.T) {
	chunked := drip(linesType, nil, rows(1500))
	play(t, map[string]scene{
		"offset":  {api: chunked, args: `{"_offset":1498}`, text: `[{"n":1498},{"n":1499}]`},
		"fields":  {api: drip(linesType, nil, `{"a":1,"b":2}`), args: `{"_fields":"b"}`, text: `[{"b":2}]`},
		"limit":   {api: chunked, options: bridge.Options{Limits: bridge.Limits{MaxChars: 500}}, says: list{"of 1500 items shown; next: _offset="}},
		"charset": {api: drip(linesType+"; charset=iso-8859-1", nil, "\"\xe9\"\n"), text: `["é"]`},
		"none":    {api: drip(linesType, nil, ""), text: "[]"},
	})
}

func TestWhatDoesNotEndGivesWhatArrived(t *testing.T) {
	quick := bridge.Options{Limits: bridge.Limits{Timeout: brief, StreamIdle: brief, StreamTimeout: 2 * brief}}
	arrived := func(api answers, text string, says ...string) scene {
		return scene{options: quick, api: api, text: text, says: append(says, "Incomplete: this is what had arrived")}
	}
	play(t, map[string]scene{
		"watch":         arrived(drip(jsonType, stall, rows(2)), `[{"n":0},{"n":1}]`, "silent for 400ms"),
		"one event":     arrived(drip(jsonType, stall, rows(1)), `[{"n":0}]`),
		"half an event": arrived(drip(jsonType, stall, rows(1), `{"n":1`), `[{"n":0}]`, "is left out"),
		"half a number": arrived(drip(linesType, stall, "1\n2"), `[1]`, "is left out"),
		"lines":         arrived(drip(linesType, stall, rows(1)), `[{"n":0}]`),
		"log":           arrived(drip("text/plain", stall, "a\n", "é\xc3"), "a\né"),
		"busy log":      arrived(drip("text/plain", pulse("a\n", 1000)), "", "did not end within 800ms"),
		"half a secret in an event": {
			options: withKey, api: drip("text/event-stream", nil, "data: key="+secret[:7]),
			fails: "Error: the stream broke off in the middle of an event: key=[masked]",
		},
		"half a secret":   {options: bridge.Options{Limits: quick.Limits, Credentials: withKey.Credentials}, api: drip("text/plain", stall, "key="+secret[:7]), text: "key=[masked]"},
		"quiet watch":     {options: quick, api: drip(jsonType, stall, ""), fails: "Timeout: ", says: list{"nothing happened"}},
		"half a document": {options: quick, api: drip(jsonType, stall, `[{"a":1},{"a"`), fails: "Timeout: ", says: list{"Text so far:\n" + `[{"a":1}]`}},
		"broken off":      {route: "POST /x", api: drip(linesType, drop, rows(1)), fails: "Connection failed: ", says: list{"Text so far:\n" + `[{"n":0}]`}},
		"with its fields": {options: quick, api: drip(jsonType, stall, `{"a":1,"b":2}`), args: `{"_fields":"b"}`, text: `[{"b":2}]`},
		"named events":    {api: drip(eventsType, nil, "event: added\ndata: {}\n\ndata: plain\n\nevent: log\ndata: a\ndata: b\n\nevent: done\n\n"), text: "added: {}\nplain\nlog: a\nlog: b\ndone:"},
	})
}

func TestATransferThatKeepsMovingOutlastsTheTimeout(t *testing.T) {
	quick := bridge.Options{Limits: bridge.Limits{Timeout: brief}}
	sized := func(then http.HandlerFunc) answers {
		return answers{func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "25")
			drip("text/plain", then)[0](w, r)
		}}
	}
	play(t, map[string]scene{
		"download": {options: quick, api: sized(pulse("x", 25)), text: strings.Repeat("x", 25), blocks: "text"},
		"too slow": {options: bridge.Options{Limits: bridge.Limits{Timeout: brief, StreamTimeout: brief}}, api: sized(pulse("x", 25)), fails: "Timeout: the answer did not end within"},
	})
}

func TestAnUploadThatKeepsMovingOutlastsTheTimeout(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there the kernel's buffers hide an upload's progress")
	}
	const size = 3 << 20
	for pause, want := range map[time.Duration]string{brief / 16: fmt.Sprint(size), time.Hour: "Timeout: no answer within 400ms"} {
		finished := make(chan struct{})
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var total int64
			for err := error(nil); err == nil; {
				var n int64
				n, err = io.CopyN(io.Discard, r.Body, 64<<10)
				total += n
				select {
				case <-time.After(pause):
				case <-finished:
					return
				}
			}
			fmt.Fprint(w, total)
		}))
		document := scene{route: "PUT /x", op: takes("text/plain", "")}.document()
		c := connect(t, load(t, document), bridge.Options{BaseURL: server.URL, Limits: bridge.Limits{Timeout: brief}})
		got, _, _ := strings.Cut(c.call(`{"body":"`+strings.Repeat("x", size)+`"}`).first, "\n")
		equal(t, "text", got, want)
		close(finished)
		server.Close()
	}
}

func TestFieldsAndOffsetAreNeverIgnoredInSilence(t *testing.T) {
	const both = `{"_fields":"a","_offset":1}`
	notApplied := list{"_fields and _offset were not applied"}
	play(t, map[string]scene{
		"nothing":        {api: answers{reply(204, "", "")}, args: both, says: notApplied},
		"image":          {api: ok("image/png", png), args: both, says: notApplied},
		"bytes":          {api: ok("application/pdf", pdf), args: both, says: notApplied},
		"events":         {api: drip(eventsType, nil, "data: abc\n\n"), args: both, text: "bc", says: list{"_fields applies to JSON only"}},
		"a JSON file":    {api: ok("text/plain", "{\n \"a\": 1, \"b\": 2}", "Content-Disposition: attachment"), args: `{"_fields":"a"}`, text: `{"a":1}`},
		"a write":        {route: "POST /x", op: takes(jsonType, "schema: {properties: {n: {}}, additionalProperties: true}"), api: ok(jsonType, `{"a":1,"b":2}`), args: `{"n":1,"_fields":"a"}`, body: `{"n":1}`, text: `{"a":1}`, says: list{"All fields: read_answer"}},
		"a write's rest": {route: "POST /x", op: takes(jsonType, "schema: {properties: {n: {}}, additionalProperties: true}"), args: `{"_offset":3}`, refused: "_offset would repeat this write"},
	})
}

func TestAKnownSequenceIsAnArrayOfAnyLength(t *testing.T) {
	const watchType = "application/json;stream=watch"
	offers := params("name: watch, in: query") + ", responses: {200: {content: {application/json: {}, '" + watchType + "': {}}}}"
	scenes := map[string]scene{}
	for count, want := range (list{`[]`, `[{"n":0}]`, `[{"n":0},{"n":1}]`}) {
		chunked := drip(jsonType, nil, rows(count))
		for name, s := range map[string]scene{
			"by the answer's type": {api: ok(watchType, rows(count))},
			"by the declared type": {op: "responses: {200: {content: {application/x-ndjson: {}}}}", api: chunked},
			"by a parameter":       {op: params("name: watch, in: query"), args: `{"watch":true}`, api: chunked},
			"by the route":         {route: "GET /watch/x", op: offers, api: chunked},
		} {
			s.text = want
			scenes[fmt.Sprint(count, " ", name)] = s
		}
	}
	quick := bridge.Options{Limits: bridge.Limits{Timeout: brief}}
	scenes["none in time"] = scene{op: offers, options: quick, args: `{"watch":true}`, api: drip(jsonType, stall, ""), text: "[]", says: list{"Incomplete"}}
	play(t, scenes)

	const object = `{"n":0}`
	chunked := drip(jsonType, nil, rows(1))
	play(t, map[string]scene{
		"a list that can be watched": {op: offers, api: chunked, text: object},
		"watch is off":               {op: offers, args: `{"watch":false}`, api: chunked, text: object},
		"a stated length":            {op: offers, args: `{"watch":true}`, api: ok(jsonType, rows(1)), text: object},
		"an array":                   {op: offers, args: `{"watch":true}`, api: drip(jsonType, nil, "[1]\n"), text: "[1]"},
		"a write":                    {route: "POST /x", op: offers, args: `{"watch":true}`, api: chunked, text: object},
		"another kind of watching":   {route: "GET /films/watch", api: chunked, text: object},
	})
}
