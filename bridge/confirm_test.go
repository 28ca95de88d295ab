package bridge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
)

var (
	askable       = []doorway{oldStdio, newStdio, newHTTP}
	confirmWrites = bridge.Options{Confirm: bridge.ConfirmWrites}
)

// personWho answers each question with the action that decide returns.
func personWho(decide func(question string) string) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: decide(r.Params.Message)}, nil
	}}
}

// visitByHand leaves it to the test to repeat a call with an answer.
func (o *office) visitByHand(way doorway) visitor {
	options := personWho(func(string) string { return "decline" })
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	return o.visit(way, options)
}

// ask returns the state that comes with the question about a call.
func (v visitor) ask(name, arguments string) string {
	v.t.Helper()
	result, err := v.CallTool(v.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil || !result.NeedsInput() {
		v.t.Fatalf("got %+v and %v, want a question", result, err)
	}
	return result.RequestState
}

func (v visitor) reply(action, name, arguments, state string) string {
	return v.send(&mcp.CallToolParams{
		Name: name, Arguments: json.RawMessage(arguments), RequestState: state,
		InputResponses: mcp.InputResponseMap{"approve": &mcp.ElicitResult{Action: action}},
	})
}

func TestApprovalShowsTheRequestBeforeItIsSent(t *testing.T) {
	throughEach(t, askable, func(t *testing.T, way doorway) {
		o := openOffice(t, confirmWrites)
		var questions []string
		v := o.visit(way, personWho(func(question string) string {
			o.sent()
			questions = append(questions, question)
			return "accept"
		}))
		o.has(v.call("add_note", `{"text":"a <b>","tag":"x y"}`), `{"id":"n1"}`)
		o.sent(`POST /notes?tag=x%20y {"text":"a <b>"}`)
		want := "Allow add_note to send this?\nPOST http://office.test/notes?tag=x%20y\n" + `{"tag":"x y","text":"a <b>"}` +
			"\n\nPOST http://office.test/notes?tag=x%20y\nAccept: application/json, */*;q=0.8\n" +
			"Authorization: Bearer [masked]\nContent-Type: application/json\n\n" + `{"text":"a <b>"}`
		if len(questions) != 1 || questions[0] != want {
			t.Errorf("got %q, want %q", questions, want)
		}
	})
}

func TestApprovalDeclined(t *testing.T) {
	throughEach(t, askable, func(t *testing.T, way doorway) {
		o := openOffice(t, confirmWrites)
		v := o.visit(way, personWho(func(string) string { return "decline" }))
		o.has(v.call("add_note", `{}`), "Error: nothing was sent: the person declined")
		o.sent()
	})
}

func TestApprovalCancelledIsNotDeclined(t *testing.T) {
	throughEach(t, askable, func(t *testing.T, way doorway) {
		o := openOffice(t, confirmWrites)
		v := o.visit(way, personWho(func(string) string { return "cancel" }))
		result := v.call("add_note", `{}`)
		o.has(result, "Error: nothing was sent", "without an answer")
		o.lacks(result, "declined")
		o.sent()
	})
}

func TestApprovalSaysWhatMattersInThreeLines(t *testing.T) {
	long := strings.Repeat(`line\n`, 500)
	for _, c := range []struct {
		name, arguments string
		want            []string
	}{
		{name: "remove_note", arguments: `{"id":"7"}`, want: []string{"remove_note", "DELETE http://office.test/notes/7"}},
		{name: "add_note", arguments: `{"text":"` + long + `","tag":"last"}`, want: []string{`"text":"line\nline`, `…"`, `"tag":"last"`}},
		{name: "add_note", arguments: `{"text":"\u202e` + officeKey + long + `"}`, want: []string{`\u202e[masked]`}},
		{name: "add_scan", arguments: `{"scan":"a\nb"}`, want: []string{"POST http://office.test/scans", `"a\nb"`}},
		{name: "replace_note", arguments: `{"id":"7","text":"new"}`, want: []string{"DELETE /notes/{id}, POST /notes", `"id":"7"`, `"new"`}},
	} {
		o := openOffice(t, confirmWrites)
		opening := ""
		v := o.visit(newStdio, personWho(func(question string) string {
			opening = strings.Join(strings.Split(question, "\n")[:3], "\n")
			return "decline"
		}))
		v.call(c.name, c.arguments)
		o.has(opening, c.want...)
	}
}

func TestApprovalLevels(t *testing.T) {
	for level, want := range map[bridge.Confirm]string{
		bridge.ConfirmNone: "", bridge.ConfirmDestructive: "remove_note replace_note", bridge.ConfirmWrites: "add_note remove_note replace_note",
	} {
		var asked []string
		v := openOffice(t, bridge.Options{Confirm: level}).visit(newStdio, personWho(func(question string) string {
			asked = append(asked, strings.Fields(question)[1])
			return "accept"
		}))
		v.call("add_note", `{}`)
		v.call("remove_note", `{"wrong":"arguments"}`)
		for _, name := range []string{"get_note", "remove_note", "replace_note"} {
			v.call(name, `{"id":"1"}`)
		}
		if got := strings.Join(asked, " "); got != want {
			t.Errorf("%s: asked about %q, want %q", level, got, want)
		}
	}
}

func TestApprovalOnceForACompoundAndForCallWrite(t *testing.T) {
	const arguments = `{"id":"7","text":"new"}`
	throughEach(t, askable, func(t *testing.T, way doorway) {
		o := openOffice(t, bridge.Options{Confirm: bridge.ConfirmDestructive, Mode: bridge.Search})
		for name, arguments := range map[string]string{"replace_note": arguments, "call_write": `{"name":"replace_note","arguments":` + arguments + `}`} {
			questions := 0
			o.visit(way, personWho(func(question string) string {
				questions++
				o.sent()
				o.has(question, "Allow replace_note", "DELETE http://office.test/notes/7", `{"text":"new"}`, "GET /notes/{id}", "$parts.added.id")
				return "accept"
			})).call(name, arguments)
			o.sent("DELETE /notes/7", `POST /notes {"text":"new"}`, "GET /notes/n1")
			if questions != 1 {
				t.Errorf("%s asked %d times", name, questions)
			}
		}
	})
}

func TestApprovalFromAClientThatCannotAsk(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openOffice(t, confirmWrites)
		linksOnly := personWho(func(string) string { return "accept" })
		linksOnly.Capabilities = &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}}
		unable := []*mcp.ClientOptions{nil, linksOnly}
		if way.revision == oldHTTP.revision { // there is no session for its answer to come back on
			unable = append(unable, personWho(func(string) string { return "accept" }))
		}
		for _, options := range unable {
			o.has(o.visit(way, options).call("add_note", `{}`), "Error: nothing was sent", "cannot ask")
		}
		o.has(o.Call(t.Context(), "add_note", nil).Text, "cannot ask")
		o.sent()
	})
}

func TestApprovalIsBoundToOneCallOnce(t *testing.T) {
	throughEach(t, []doorway{newStdio, newHTTP}, func(t *testing.T, way doorway) {
		o := openOffice(t, confirmWrites)
		v := o.visitByHand(way)
		state := v.ask("remove_note", `{"id":"1"}`)
		o.has(v.reply("accept", "remove_note", `{"id":"1"}`, ""), "asked")
		o.has(v.reply("accept", "remove_note", `{"id":"2"}`, state), "asked")
		o.has(v.reply("accept", "clear_note", `{"id":"1"}`, state), "asked")
		for _, forged := range []string{"x", "...", "9" + state, state + "0", state[:len(state)-1]} {
			o.has(v.reply("accept", "remove_note", `{"id":"1"}`, forged), "protocol error", "nothing was sent")
		}
		o.sent()

		var all sync.WaitGroup
		for range 8 {
			all.Go(func() { v.reply("accept", "remove_note", `{"id":"1"}`, state) })
		}
		all.Wait()
		o.sent("DELETE /notes/1")

		state = v.ask("remove_note", `{"id":"1"}`)
		o.has(v.reply("decline", "remove_note", `{"id":"1"}`, state), "declined")
		o.has(v.reply("accept", "remove_note", `{"id":"1"}`, state), "asked")
		o.sent()
	})
}

func TestApprovalIsBoundToItsCaller(t *testing.T) {
	o := openOffice(t, bridge.Options{Confirm: bridge.ConfirmWrites, ForwardHeaders: map[string]string{"X-Key": "X-Key"}})
	as := func(key string) visitor {
		return o.visitByHand(doorway{http: true, revision: newHTTP.revision, header: http.Header{"X-Key": {key}}})
	}
	o.has(as("").reply("accept", "add_note", `{}`, o.visitByHand(newStdio).ask("add_note", `{}`)), "asked")
	state := as("the-key-of-ann").ask("add_note", `{}`)
	o.has(as("the-key-of-bob").reply("accept", "add_note", `{}`, state), "asked")
	o.sent()
	o.has(as("the-key-of-ann").reply("accept", "add_note", `{}`, state), "n1")
}

func TestApprovalAcrossReplicas(t *testing.T) {
	replica := func(key string) *office {
		return openOffice(t, bridge.Options{Confirm: bridge.ConfirmWrites, ApprovalKey: key})
	}
	first, second, stranger := replica("shared"), replica("shared"), replica("another")
	state := first.visitByHand(newHTTP).ask("remove_note", `{"id":"1"}`)
	stranger.has(stranger.visitByHand(newHTTP).reply("accept", "remove_note", `{"id":"1"}`, state), "another approval key")
	second.visitByHand(newHTTP).reply("accept", "remove_note", `{"id":"1"}`, state)
	first.sent()
	stranger.sent()
	second.sent("DELETE /notes/1")
}

func TestApprovalExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := openOffice(t, confirmWrites)
		v := o.visitByHand(newStdio)
		early, late := v.ask("remove_note", `{"id":"1"}`), v.ask("remove_note", `{"id":"1"}`)
		time.Sleep(5*time.Minute - time.Second)
		o.has(v.reply("accept", "remove_note", `{"id":"1"}`, early), "n1")
		o.sent("DELETE /notes/1")
		time.Sleep(time.Second)
		o.has(v.reply("accept", "remove_note", `{"id":"1"}`, late), "asked")
		o.has(v.reply("decline", "remove_note", `{"id":"1"}`, late), "declined")

		slow := o.visit(oldStdio, personWho(func(string) string {
			time.Sleep(6 * time.Minute)
			return "accept"
		}))
		o.has(slow.call("remove_note", `{"id":"1"}`), "nothing was sent, because no approval came")
		time.Sleep(time.Hour)
		o.has(v.reply("accept", "remove_note", `{"id":"1"}`, early), "asked")
		o.sent()
	})
}

func TestApprovalCoversAFilesContent(t *testing.T) {
	throughEach(t, askable, func(t *testing.T, way doorway) {
		folder := t.TempDir()
		o := openOffice(t, bridge.Options{Confirm: bridge.ConfirmWrites, Files: folder})
		write := func(version int) {
			o.must(os.WriteFile(filepath.Join(folder, "scan"), fmt.Append(nil, "\xff", version), 0o600))
		}
		write(0)
		questions := 0
		changing := o.visit(way, personWho(func(question string) string {
			o.has(question, `filename="scan"`, "(2 bytes) SHA-256 ")
			if questions++; questions > 1 {
				return "decline"
			}
			write(1)
			return "accept"
		}))
		o.has(changing.call("add_scan", `{"scan":{"path":"scan"}}`), "nothing was sent")
		o.sent()
		o.has(o.visit(way, personWho(func(string) string { return "accept" })).call("add_scan", `{"scan":{"path":"scan"}}`), "n1")
	})
}

func TestApprovalOfAHugeRequestSaysWhatIsNotShown(t *testing.T) {
	o := openOffice(t, confirmWrites)
	v := o.visit(newStdio, personWho(func(question string) string {
		o.has(question, "more bytes that are not shown?")
		o.lacks(question, "the end")
		return "accept"
	}))
	o.has(v.call("add_note", `{"text":"`+strings.Repeat("é", 1<<19)+`the end"}`), "n1")
}

func TestPreviewSpellsOutWhatAScreenWouldHide(t *testing.T) {
	o := openOffice(t, bridge.Options{})
	preview, err := o.Preview("add_scan", json.RawMessage(`{"scan":"pay 1\u001b[2K\r\u202e `+officeKey+`\r\né"}`))
	o.must(err)
	o.has(preview, "boundary=BOUNDARY\n", `pay 1\x1b[2K\r\u202e [masked]`+"\r\né\r\n--BOUNDARY--")
	o.sent()
}
