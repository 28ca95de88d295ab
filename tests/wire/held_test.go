package wire

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
)

var (
	small    = bridge.Options{Limits: bridge.Limits{MaxChars: 600, StreamMaxBytes: 600}}
	nextCall = regexp.MustCompile(`read_answer (\{.*?\})(?:;|\n|$)`)
)

// pages follows each note's call of read_answer, and returns every first block.
func (c client) pages(r result) []string {
	c.t.Helper()
	pages := list{r.first}
	for next := nextCall.FindStringSubmatch(r.all); next != nil; next = nextCall.FindStringSubmatch(r.all) {
		r = c.callTool("read_answer", next[1])
		if r.IsError || len(pages) > 1000 {
			c.t.Fatalf("%s gave %s", next[0], r.all)
		}
		pages = append(pages, r.first)
	}
	return pages
}

func TestAWritesAnswerIsNotLostByBeingCut(t *testing.T) {
	a, c := scene{route: "POST /x", options: small, api: ok(linesType, rows(300))}.start(t)
	var got []json.RawMessage
	for _, page := range c.pages(c.call("")) {
		var items []json.RawMessage
		equal(t, "error", json.Unmarshal([]byte(page), &items), nil)
		equal(t, "fits", len(page) < 600, true)
		got = append(got, items...)
	}
	equal(t, "rows", string(must(json.Marshal(got))), "["+strings.ReplaceAll(strings.TrimSpace(rows(300)), "\n", ",")+"]")
	equal(t, "requests", len(a.requests()), 1)
}

func TestTextThatCannotBeFetchedAgainIsHeld(t *testing.T) {
	text := strings.Repeat("0123456789é", 300)
	const job = "x-mcp: {readOnly: true, poll: {tool: op, arguments: {_fields: state}, status: state, running: [busy], text: text}}"
	quick := small
	quick.Limits.Timeout = brief
	for name, s := range map[string]scene{
		"write":      {route: "POST /x", options: small, api: ok("text/plain", text)},
		"one event":  {options: small, api: drip(eventsType, nil, "data: "+text+"\n\n")},
		"many":       {op: "x-mcp: {stream: {text: {}}}", options: small, api: drip(eventsType, nil, strings.Repeat("data: 0123456789é\n\n", 300))},
		"a log":      {options: quick, api: drip("text/plain", stall, text)},
		"job's text": {op: job, options: small, api: ok(jsonType, `{"state":"done","text":"`+text+`"}`)},
	} {
		t.Run(name, func(t *testing.T) {
			a, c := s.start(t)
			equal(t, "text", strings.Join(c.pages(c.call("")), ""), text)
			equal(t, "requests", len(a.requests()), 1)
		})
	}
}

func TestAWritesLongErrorAndBytesAreHeld(t *testing.T) {
	message := strings.Repeat("wrong ", 1000) + "end"
	_, c := scene{route: "POST /x", api: answers{reply(422, "text/plain", message)}}.start(t)
	pages := c.pages(c.call(""))
	shown, _, _ := strings.Cut(pages[0], "… Rest: ")
	equal(t, "error", shown+pages[1], "HTTP 422: "+message)

	data := pdf + strings.Repeat("\x00", 20_000)
	_, c = scene{route: "POST /x", api: ok("application/pdf", data)}.start(t)
	equal(t, "bytes", c.pages(c.call(""))[1], base64.StdEncoding.EncodeToString([]byte(data)))
}

func TestACompoundsCutWriteIsHeld(t *testing.T) {
	text := strings.Repeat("0123456789", 100)
	a := newAPI(t, ok(jsonType, `{"id":1}`)[0], ok("text/plain", text)[0])
	options := small
	options.BaseURL = a.URL
	c := connect(t, load(t, compoundOf("put", "{}")), options)
	got := ""
	for _, page := range c.pages(c.call("")) {
		got += gjson.Get(page, "done").Str
	}
	equal(t, "text", got, text)
	equal(t, "requests", len(a.requests()), 2)
}

func TestAHeldAnswerIsMaskedAndTakesFields(t *testing.T) {
	options := withKey
	options.Limits.MaxChars = 600
	_, c := scene{route: "POST /x", options: options, api: ok(jsonType, `{"pad":"`+strings.Repeat("x", 900)+`","key":"`+secret+`"}`)}.start(t)
	id := gjson.Get(nextCall.FindStringSubmatch(c.call("").all)[1], "id").Raw
	equal(t, "text", c.callTool("read_answer", `{"id":`+id+`,"_fields":"key"}`).all, `{"key":"[masked]"}`)
}

func TestAOneShotProgramGivesAWritesAnswerWhole(t *testing.T) {
	options, text := small, strings.Repeat("x", 5000)
	options.OneShot = true
	play(t, map[string]scene{
		"write": {route: "POST /x", options: options, api: ok("text/plain", text), text: text, blocks: "text"},
		"error": {route: "POST /x", options: options, api: answers{reply(400, "text/plain", text)}, fails: "HTTP 400: " + text},
		"bytes": {route: "POST /x", options: options, api: ok("application/pdf", pdf+text), blocks: "text resource", says: list{pdf + text}},
		"read":  {options: options, api: ok("text/plain", text), says: list{"next: _offset="}},
	})
}

func TestReadAnswerIsListedOnlyWhereItCanBeNeeded(t *testing.T) {
	isListed := func(c client) bool {
		tools := must(c.ListTools(t.Context(), nil)).Tools
		last := tools[len(tools)-1]
		return last.Name == "read_answer" && last.Annotations.ReadOnlyHint
	}
	for want, scenes := range map[bool][]scene{
		true:  {{route: "POST /x"}, {op: "responses: {200: {content: {text/event-stream: {}}}}"}},
		false: {{}, {op: promisesJSON}},
	} {
		for _, s := range scenes {
			_, c := s.start(t)
			equal(t, s.route+s.op, isListed(c), want)
		}
	}
	_, c := scene{options: small, api: drip(eventsType, nil, "data: "+strings.Repeat("x", 900)+"\n\n")}.start(t)
	c.call("")
	equal(t, "after an undeclared stream", isListed(c), true)
}
