package bridge_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const (
	claude = "claude-code"
	codex  = "codex-mcp-client"
	gemini = "gemini-cli-mcp-client"
)

func (d doorway) as(client string) doorway {
	d.client = client
	return d
}

func openOfficeAt(t *testing.T, location string, options bridge.Options) *office {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: location})
	if err != nil {
		t.Fatal(err)
	}
	return openOfficeFor(t, cat, options)
}

func openClientsOffice(t *testing.T, options bridge.Options) *office {
	t.Helper()
	return openOfficeAt(t, "testdata/clients.yaml", options)
}

// answerJob has a job accepted with a long body, and then end with the record.
func (o *office) answerJob(record string) {
	o.api = func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.Method == http.MethodPost {
			w.WriteHeader(http.StatusAccepted)
			fmt.Fprintf(w, `{"id":"j7","status":"running","about":%q}`, strings.Repeat("long ", 1000))
			return
		}
		fmt.Fprint(w, record)
	}
}

func utf16Length(text string) float64 { return float64(len(utf16.Encode([]rune(text)))) }

// fullness returns the share that a result takes of what the real client passes on.
func fullness(client, text string) float64 {
	switch client {
	case claude:
		return utf16Length(text) / 50_000
	case codex:
		return float64(len(tree.Quote(text))) / 39_900
	}
	return max(utf16Length(text)/39_950, float64(len(text))/65_400)
}

// rows returns JSON objects with the marks <0>, <1> and so on.
func rows(count int, filler string) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprintf(`{"mark":"<%d>","text":%s}`, i, tree.Quote(strings.Repeat(filler, 100)))
	}
	return all
}

var (
	rowMark      = regexp.MustCompile(`<\d+>`)
	continuation = regexp.MustCompile(`(?:next:|cut;) (?:read_answer (\{.*?\})|_offset=(\d+))`)
)

// readOn returns a call's result and those that its notes lead to.
func (v visitor) readOn(name, arguments string) []string {
	var pages []string
	for {
		page := v.call(name, arguments)
		pages = append(pages, page)
		next := continuation.FindStringSubmatch(page)
		switch {
		case next == nil:
			return pages
		case next[1] != "":
			name, arguments = "read_answer", next[1]
		default:
			arguments = `{"_offset":` + next[2] + `}`
		}
	}
}

// hasEveryRow checks the marks in order. A text may be cut in the middle of one.
func (o *office) hasEveryRow(pages []string, count int) {
	o.t.Helper()
	var joined strings.Builder
	for _, page := range pages {
		body, _, _ := strings.Cut(page, "\nCut")
		joined.WriteString(body)
	}
	marks := rowMark.FindAllString(joined.String(), -1)
	if len(marks) != count {
		o.t.Fatalf("got %d rows, want %d", len(marks), count)
	}
	for i, mark := range marks {
		if mark != fmt.Sprintf("<%d>", i) {
			o.t.Fatalf("row %d is %s", i, mark)
		}
	}
}

func TestEveryKindOfResultFitsItsClient(t *testing.T) {
	const count = 600
	for _, client := range []string{claude, codex, gemini} {
		for _, filler := range []string{"a", "日", "😀", `"`} {
			t.Run(client+" "+filler, func(t *testing.T) {
				o := openClientsOffice(t, bridge.Options{Scripts: bridge.ScriptsOn})
				v := o.visit(newStdio.as(client), nil)
				check := func(name, arguments string) []string {
					t.Helper()
					pages := v.readOn(name, arguments)
					o.hasEveryRow(pages, count)
					for i, page := range pages {
						share := fullness(client, page)
						if share > 1 || i == 0 && share < 0.85 {
							t.Errorf("%s: page %d takes %.2f of the room", name, i, share)
						}
					}
					return pages
				}
				all := rows(count, filler)
				o.answer("application/json", "["+strings.Join(all, ",")+"]")
				check("read", `{}`)
				check("write", `{}`)
				check("call_read", `{"script":"return await call('read')"}`)
				o.answer("text/event-stream", "data: "+strings.Join(all, "\n\ndata: ")+"\n\n")
				check("read", `{}`)
				o.answerJob(`{"id":"j7","status":"done","text":` + tree.Quote(strings.Join(all, "\n")) + `}`)
				o.has(check("start_job", `{}`)[0], "\njob_id: j7")
			})
		}
	}
}

func TestTheClientIsKnownThroughEveryDoorway(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openClientsOffice(t, bridge.Options{})
		o.answer("text/plain", strings.Repeat("a", 45_000))
		o.has(o.visit(way.as(codex), nil).call("read", `{}`), "Cut")
		o.has(o.visit(way.as(gemini), nil).call("read", `{}`), "Cut")
		o.lacks(o.visit(way.as(claude), nil).call("read", `{}`), "Cut")
		o.lacks(o.visit(way, nil).call("read", `{}`), "Cut")
	})
}

func TestOnlyAClientThatNeedsItGetsASessionID(t *testing.T) {
	o := openClientsOffice(t, bridge.Options{})
	o.answer("text/plain", strings.Repeat("a", 45_000))
	named := doorway{http: true, revision: oldHTTP.revision, header: http.Header{"User-Agent": {codex + "/1.0"}}}
	v := o.visit(named.as(codex), nil)
	o.has(v.call("read", `{}`), "Cut")
	ids := v.ID() + o.visit(oldHTTP, nil).ID()
	if ids != "" {
		t.Errorf("got the session ids %q, want none", ids)
	}

	// Another replica knows the client by the id alone.
	id := o.visit(oldHTTP.as(gemini), nil).ID()
	handler, err := o.Handler(t.Context(), transport.HTTPOptions{NoAuth: true})
	o.must(err)
	request := httptest.NewRequest(http.MethodPost, "http://localhost/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"read"}}`))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {id}}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	o.has(response.Body.String(), "Cut", "structuredContent")
}

func TestCodexTakesLessWithAModelThatItDoesNotKnow(t *testing.T) {
	o := openClientsOffice(t, bridge.Options{})
	o.answer("text/plain", strings.Repeat("a", 50_000))
	v := o.visit(oldStdio.as(codex), nil)
	for model, want := range map[string]int{"gpt-6-sol": 39_500, "": 39_500, "local": 11_500, "gpt-oss-20b": 11_500} {
		meta := mcp.Meta{"x-codex-turn-metadata": map[string]any{"model": model}}
		got := len(v.send(&mcp.CallToolParams{Name: "read", Meta: meta}))
		if got > want || got < want*9/10 {
			t.Errorf("the model %q got %d bytes, want nearly %d", model, got, want)
		}
	}
}

func TestALargerMaxCharsReachesOnlyClientsThatTakeIt(t *testing.T) {
	o := openClientsOffice(t, bridge.Options{Limits: bridge.Limits{MaxChars: 100_000}})
	o.answer("text/plain", strings.Repeat("a", 200_000))
	for client, want := range map[string]int{claude: 100_000, "another": 100_000, codex: 39_500, gemini: 39_500} {
		got := len(o.visit(newStdio.as(client), nil).call("read", `{}`))
		if got > want || got < want*9/10 {
			t.Errorf("%s got %d characters, want nearly %d", client, got, want)
		}
	}
}

func TestAStreamKeepsItsOwnLimitsUnlessMaxCharsIsSet(t *testing.T) {
	events := "data: " + strings.Join(rows(600, "a"), "\n\ndata: ") + "\n\n"
	for maxChars, wantPages := range map[int]int{0: 1, 50_000: 2} {
		o := openClientsOffice(t, bridge.Options{Limits: bridge.Limits{MaxChars: maxChars}})
		o.answer("text/event-stream", events)
		pages := o.visit(newStdio, nil).readOn("read", `{}`)
		o.hasEveryRow(pages, 600)
		if len(pages) != wantPages {
			t.Errorf("MaxChars %d gave %d pages, want %d", maxChars, len(pages), wantPages)
		}
		isWhole := o.Call(t.Context(), "read", nil).Notes == nil
		if isWhole != (wantPages == 1) {
			t.Errorf("with MaxChars %d, Bridge.Call differs from a client", maxChars)
		}
	}
}

func TestTheTextBeforeAnErrorIsCutAndHeld(t *testing.T) {
	for _, c := range []struct {
		client         string
		maxChars, want int
	}{
		{client: claude, want: 10_000},
		{client: codex, want: 39_500},
		{client: gemini, want: 39_500},
		{maxChars: 3000, want: 3000},
		{maxChars: 600, want: 600},
	} {
		o := openClientsOffice(t, bridge.Options{Limits: bridge.Limits{MaxChars: c.maxChars}})
		failure := "event: error\ndata: " + strings.Repeat("broken ", 500) + "\n\n"
		o.answer("text/event-stream", "data: "+strings.Join(rows(400, "a"), "\n\ndata: ")+"\n\n"+failure)
		pages := o.visit(newStdio.as(c.client), nil).readOn("read", `{}`)
		o.has(pages[0], "Error: ", "broken", "Text so far:")
		o.hasEveryRow(pages, 400)
		got := utf8.RuneCountInString(pages[0])
		if got > c.want {
			t.Errorf("%+v: the error has %d characters", c, got)
		}
	}
}

func TestAJobsIDArrivesHoweverTightTheLimit(t *testing.T) {
	long := tree.Quote(strings.Repeat("word ", 2000))
	for _, maxChars := range []int{100, 300, 1000, 3000} {
		for _, ending := range []string{`"status":"done","text":` + long, `"status":"failed","error":` + long} {
			o := openClientsOffice(t, bridge.Options{Limits: bridge.Limits{MaxChars: maxChars}})
			o.answerJob(`{"id":"j7",` + ending + `}`)
			result := o.visit(newStdio, nil).call("start_job", `{}`)
			o.has(result, "\njob_id: j7")
			got := utf8.RuneCountInString(result)
			if got > maxChars {
				t.Errorf("MaxChars %d gave %d characters", maxChars, got)
			}
		}
	}
}

func TestGeminiGetsAnObjectBesideAnyOtherJSON(t *testing.T) {
	o := openClientsOffice(t, bridge.Options{})
	for _, body := range []string{`[9007199254740993,1.10]`, `7`, `"text"`, `true`, `null`} {
		o.api = func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Total-Count", "2")
			fmt.Fprint(w, body)
		}
		line := o.openLine()
		line.greet(gemini)
		result := line.ask("tools/call", `{"name":"write"}`).Get("result")
		o.has(result.Get("structuredContent").String(), `{"result":`+body+`,"_notes":"X-Total-Count: 2"}`)
		o.has(result.Get("content").String(), tree.Quote(body), "X-Total-Count: 2")

		// Claude Code would show that object in place of the text, with rounded numbers.
		line = o.openLine()
		line.greet(claude)
		o.lacks(line.ask("tools/call", `{"name":"write"}`).String(), "structuredContent")
	}
}

func TestStructuredResultsFitTheirClient(t *testing.T) {
	o := openClientsOffice(t, bridge.Options{Structured: true})
	o.answer("text/plain", strings.Repeat("\"a\"\n", 30_000))
	line := o.openLine()
	line.greet(claude)
	shown := line.ask("tools/call", `{"name":"read"}`).Get("result", "structuredContent").String()
	o.has(shown, "next: _offset=")
	if len(shown) > 50_000 {
		t.Errorf("Claude Code would show %d characters", len(shown))
	}
	line = o.openLine()
	line.greet(codex)
	shown = line.ask("tools/call", `{"name":"read"}`).Get("result").String()
	if len(shown) > 40_000 {
		t.Errorf("Codex would print %d bytes", len(shown))
	}
}

func TestInitializeAfterDiscover(t *testing.T) {
	o := openClientsOffice(t, bridge.Options{Confirm: bridge.ConfirmWrites})
	line := o.openLine()
	const meta = `{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	o.has(line.ask("server/discover", `{"_meta":`+meta+`}`).String(), "supportedVersions")
	o.has(line.greet(claude).String(), `"protocolVersion":"2025-11-25"`)
	o.has(line.ask("tools/call", `{"name":"read"}`).String(), "n1")
	// Only a session of the older revision can be asked in the middle of a call.
	o.has(line.ask("tools/call", `{"name":"write"}`).String(), "elicitation/create")
}

// A line is a stdio connection on which a test writes the messages itself.
type line struct {
	office *office
	out    io.Writer
	in     *bufio.Reader
	lastID int
}

func (o *office) openLine() *line {
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	_, err := o.Server().Connect(context.Background(), transport.Stdio(in, out), nil)
	o.must(err)
	o.t.Cleanup(func() {
		_ = toServer.Close()
		_ = fromServer.Close()
	})
	return &line{office: o, out: toServer, in: bufio.NewReader(fromServer)}
}

func (l *line) greet(client string) *tree.Node {
	reply := l.ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}},"clientInfo":{"name":"`+client+`","version":"1"}}`)
	fmt.Fprintln(l.out, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return reply
}

// ask returns the next message that is no notification.
func (l *line) ask(method, params string) *tree.Node {
	l.lastID++
	fmt.Fprintf(l.out, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", l.lastID, method, params)
	for {
		text, err := l.in.ReadString('\n')
		l.office.must(err)
		message := tree.Read(text)
		if message.Get("id") != nil {
			return message
		}
	}
}
