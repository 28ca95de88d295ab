package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

func ping(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"method":"ping"}` }

func cancelLine(id string) string {
	return `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + `}}`
}

// connect starts a session that needs no handshake, and returns how it ends.
func (f *fixture) connect(t testing.TB, transport mcp.Transport) <-chan error {
	s, err := f.Connect(context.Background(), transport, &mcp.ServerSessionOptions{State: &mcp.ServerSessionState{
		InitializeParams:  &mcp.InitializeParams{ProtocolVersion: revisions[0]},
		InitializedParams: &mcp.InitializedParams{},
	}})
	check(t, err)
	return background(s.Wait)
}

// exchange returns all that a server writes for the input.
func exchange(t testing.TB, in io.Reader) string {
	var out bytes.Buffer
	f := newFixture()
	close(f.release)
	check(t, await(t, f.connect(t, Stdio(in, &out))))
	return out.String()
}

// summary gives replies as id=code, sorted, with batches in brackets.
func summary(lines string) string {
	var all []string
	gjson.ForEachLine(lines, func(r gjson.Result) bool {
		if r.IsArray() {
			all = append(all, "["+summary(strings.ReplaceAll(r.Raw[1:len(r.Raw)-1], "},{", "}\n{"))+"]")
		} else {
			all = append(all, fmt.Sprint(r.Get("id").Raw, "=", r.Get("error.code").Int()))
		}
		return true
	})
	slices.Sort(all)
	return strings.Join(all, " ")
}

var transcripts = []struct{ name, in, want string }{
	{"as editors save", "\ufeff" + ping("1") + "  \r\n\r\n \t\n" + ping("2"), "1=0 2=0"},
	{"not JSON", "hello\n" + ping("1"), "1=0 null=-32700"},
	{"cut short", `{"jsonrpc":"2.0","id":2,"method":` + "\n[\n{\n" + ping("1"), "1=0 null=-32700 null=-32700 null=-32700"},
	{"two on a line", ping("1") + ping("2"), "null=-32700"},
	{"too deep", strings.Repeat("[", 20000) + strings.Repeat("]", 20000), "null=-32700"},
	{"not an object", "3\nnull\n\"a\"", "null=-32600 null=-32600 null=-32600"},
	{"wrong version", `{"jsonrpc":"1.0","id":"a","method":"ping"}`, `"a"=-32600`},
	{"no method", `{"jsonrpc":"2.0","id":1}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":3}`, "1=-32600 2=-32600"},
	{"bad ids", ping("null") + "\n" + ping("{}") + "\n" + ping("\"\xff\""), "null=-32600 null=-32600 null=-32600"},
	{"not UTF-8", callLine("1", "caf\xe9"), "1=-32600"},
	{"escaped names", `{"jsonrpc":"2\u002e0","\u0069d":1,"method":"p\u0069ng"}`, "1=0"},
	{"unknown method", `{"jsonrpc":"2.0","id":1,"method":"no"}`, "1=-32601"},
	{"stray responses", `{"jsonrpc":"2.0","id":9,"result":{}}` + "\n" + `{"id":null,"error":3}`, ""},
	{"batch", "[" + ping("1") + `, 7, {"jsonrpc":"2.0","method":"notifications/x"},` + callLine("2", "wait") + "]", "[1=0 2=0 null=-32600]"},
	{"batch of notifications", "[" + cancelLine("1") + "]", ""},
	{"empty batch", "[]", "null=-32600"},
	{"batch of errors", "[1,[]]", "[null=-32600 null=-32600]"},
	{"batch with one id twice", "[" + ping("1") + "," + ping("1") + "]", "[1=0 null=-32600]"},
	{"batch with a cancelled call", "[" + ping("1") + "," + ping("2") + "," + cancelLine("1") + "]", "[2=0]"},
	{"batch with a subscription", "[" + listenLine("1") + "]", "[1=-32600]"},
	{"batch too long", "[" + strings.Repeat("1,", maxBatch) + "1]", "null=-32600"},
}

func TestStdioTranscripts(t *testing.T) {
	for _, c := range transcripts {
		t.Run(c.name, func(t *testing.T) {
			out := exchange(t, iotest.OneByteReader(strings.NewReader(c.in)))
			if got := summary(out); got != c.want {
				t.Errorf("got %s, want %s\n%s", got, c.want, out)
			}
		})
	}
}

func TestStdioIDsComeBackExactly(t *testing.T) {
	for _, id := range []string{
		"0", "-0", "-7", "9007199254740991", "9007199254740993", "-9223372036854775808", "9223372036854775808", "123456789012345678901234567890", "1.5", "1.0", "1e3",
		`""`, `"1"`, `"é<😀\u2028"`, "\"\u2028\"", `"\u00001"`, `"\ud800"`, `"a\"b"`,
	} {
		if got, want := exchange(t, strings.NewReader(ping(id))), `{"jsonrpc":"2.0","id":`+id+`,"result":{}}`+"\n"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStdioLineLimit(t *testing.T) {
	padded := func(id string, size int) string {
		p := ping(id)
		return p[:len(p)-1] + strings.Repeat(" ", size-len(p)) + "}\r\n"
	}
	out := exchange(t, strings.NewReader(padded("1", maxMessage)+padded("2", maxMessage+1)+ping("3")))
	if got, want := summary(out), "1=0 2=-32600 3=0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	contains(t, out, "16 MiB")
}

func TestStdioDoesNotHoldALongLine(t *testing.T) {
	piece := strings.Repeat(" ", 1<<20)
	var pieces []io.Reader
	for range 200 {
		pieces = append(pieces, strings.NewReader(piece))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	out := exchange(t, io.MultiReader(append(pieces, strings.NewReader("x\n"+ping("1")))...))
	runtime.ReadMemStats(&after)
	if got, want := summary(out), "1=0 null=-32600"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 2*maxMessage {
		t.Errorf("a line of 200 MiB took %d bytes", used)
	}
}

// A dialogue is a client that writes and reads raw lines.
type dialogue struct {
	*fixture
	t     testing.TB
	in    *os.File
	out   *bufio.Reader
	ended <-chan error
}

func pipe(t testing.TB) (r, w *os.File) {
	r, w, err := os.Pipe()
	check(t, err)
	t.Cleanup(func() { _, _ = w.Close(), r.Close() })
	return r, w
}

func newDialogue(t testing.TB) *dialogue {
	stdin, in := pipe(t)
	out, stdout := pipe(t)
	f := newFixture()
	ended := f.connect(t, Stdio(stdin, stdout))
	return &dialogue{f, t, in, bufio.NewReader(out), background(func() error { return errors.Join(<-ended, stdout.Close()) })}
}

func (d *dialogue) say(line string) {
	_, err := io.WriteString(d.in, line+"\n")
	check(d.t, err)
}

func (d *dialogue) hear() string {
	return await(d.t, background(func() string {
		line, _ := d.out.ReadString('\n')
		return line
	}))
}

// end closes the input and returns the rest of the output.
func (d *dialogue) end() string {
	_ = d.in.Close()
	check(d.t, await(d.t, d.ended))
	rest, err := io.ReadAll(d.out)
	check(d.t, err)
	return string(rest)
}

func TestStdioAnswersCallsAfterTheInputEnds(t *testing.T) {
	d := newDialogue(t)
	d.say(callLine("1", "wait"))
	d.say(callLine("1", "wait"))
	contains(t, d.hear(), `"id":null`, "the id 1 belongs to a call in flight")
	d.say(callLine("2", "ask"))
	contains(t, d.hear(), `"method":"ping"`)
	check(t, d.in.Close())
	contains(t, d.hear(), `"id":2`, "closed its input")
	close(d.release)
	contains(t, d.end(), `"id":1`, "released")
}

func TestStdioFailsRequestsMadeAfterTheInputEnds(t *testing.T) {
	contains(t, exchange(t, strings.NewReader(callLine("1", "ask"))), "closed its input")
}

func TestStdioPassesOnTheClientsAnswers(t *testing.T) {
	d := newDialogue(t)
	for answer, want := range map[string]string{
		`"result":{}`:                        "answered",
		`"error":{"code":1,"message":"nay"}`: "nay",
		`"error":"nay"`:                      "malformed error",
	} {
		d.say(callLine("1", "ask"))
		d.say(`{"jsonrpc":"2.0","id":` + gjson.Get(d.hear(), "id").Raw + "," + answer + "}")
		contains(t, d.hear(), want)
	}
}

func TestStdioCancelledCallGetsNoReply(t *testing.T) {
	d := newDialogue(t)
	for _, id := range []string{"1", `"a"`, "9007199254740993", "1.5", `"\n"`} {
		d.say(callLine(id, "wait"))
		await(t, d.started)
		d.say(cancelLine(id))
		await(t, d.cancelled)
	}
	if rest := d.end(); rest != "" {
		t.Errorf("got %s", rest)
	}
}

func TestStdioSubscriptionEndsWithTheInput(t *testing.T) {
	for _, id := range []string{"1", "9007199254740993", "1e3", `"a\"\u00e9"`} {
		d := newDialogue(t)
		d.say(listenLine(id))
		contains(t, d.hear(), "acknowledged", `subscriptionId":`+id)
		d.RemoveTools("echo")
		contains(t, d.hear(), "list_changed", `subscriptionId":`+id)
		d.end()
	}
}

func TestStdioCloseUnblocksRead(t *testing.T) {
	in, _ := pipe(t)
	conn, err := Stdio(in, io.Discard).Connect(t.Context())
	check(t, err)
	read := background(func() error {
		_, err := conn.Read(t.Context())
		return err
	})
	check(t, errors.Join(conn.Close(), conn.Close()))
	if err := await(t, read); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestStdioEndsWhenTheOutputBreaks(t *testing.T) {
	for _, line := range []string{ping("1"), "nonsense"} {
		stdin, in := pipe(t)
		out, stdout := io.Pipe()
		check(t, out.Close())
		ended := newFixture().connect(t, Stdio(stdin, stdout))
		_, err := io.WriteString(in, line+"\n")
		check(t, err)
		if err := await(t, ended); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("after %s: got %v", line, err)
		}
	}
}

func TestErrorsKeepCodeAndData(t *testing.T) {
	coded := &jsonrpc.Error{Code: 7, Message: "no", Data: json.RawMessage("{\n\"a\": 1}")}
	contains(t, string(appendResponse(nil, &jsonrpc.Response{Error: coded})), `{"code":7,"message":"no","data":{"a":1}}`)
	contains(t, string(appendResponse(nil, &jsonrpc.Response{Error: errors.New("a\n\xff")})), `{"code":-32603,"message":"a\n`+"\ufffd")
}

func TestStdioWithTheSDKsClient(t *testing.T) {
	for _, revision := range revisions {
		stdin, in := pipe(t)
		out, stdout := pipe(t)
		ended := background(func() error { return newFixture().Run(t.Context(), Stdio(stdin, stdout)) })
		s, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(),
			&mcp.IOTransport{Reader: out, Writer: in}, &mcp.ClientSessionOptions{ProtocolVersion: revision})
		check(t, err)
		var calls sync.WaitGroup
		for i := range 32 {
			calls.Go(func() {
				arguments := fmt.Sprintf(`{"n":%d,"s":"%s"}`, i, strings.Repeat("x", i*3000))
				contains(t, callText(t.Context(), s, &mcp.CallToolParams{Name: "echo", Arguments: json.RawMessage(arguments)}), arguments)
			})
		}
		calls.Wait()
		check(t, errors.Join(s.Close(), await(t, ended)))
	}
}

// FuzzStdio holds that any input ends, draws only well-formed replies, is a
// parse error exactly when encoding/json says so, and leaves the next call served.
func FuzzStdio(f *testing.F) {
	for _, c := range transcripts {
		if len(c.in) < 1000 {
			f.Add(c.in)
		}
	}
	f.Add(callLine("1", "ask") + "\n" + cancelLine("1") + "\n" + listenLine("1e99"))
	f.Fuzz(func(t *testing.T, in string) {
		const id = `"a last call, which the fuzzer will not guess"`
		out := exchange(t, strings.NewReader(in+"\n"+ping(id)))
		contains(t, out, `"id":`+id+`,"result":{}}`)
		for line := range strings.Lines(out) {
			if !json.Valid([]byte(line)) || !utf8.ValidString(line) || !strings.HasSuffix(line, "\n") {
				t.Errorf("malformed output %q", line)
			}
		}
		malformed := 0
		for line := range strings.Lines(in) {
			if line = strings.Trim(strings.TrimPrefix(line, "\ufeff"), " \t\r\n"); line != "" && !json.Valid([]byte(line)) {
				malformed++
			}
		}
		if got := strings.Count(out, `"id":null,"error":{"code":-32700`); got != malformed && !strings.Contains(out, "a batch may hold") {
			t.Errorf("%d parse errors for %d malformed lines:\n%s", got, malformed, out)
		}
	})
}
