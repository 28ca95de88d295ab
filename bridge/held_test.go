package bridge_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

var heldCall = regexp.MustCompile(`read_answer (\{[^}]*\})`)

// heldBy makes a write whose answer is cut, and returns the arguments that read on.
func (o *office) heldBy(v visitor, size int) string {
	o.answer("text/plain", strings.Repeat("x", size)+"the end")
	return heldCall.FindStringSubmatch(v.call("add_note", `{}`))[1]
}

func TestAHeldAnswerIsItsCallersAlone(t *testing.T) {
	throughEach(t, []doorway{oldHTTP, newHTTP}, func(t *testing.T, way doorway) {
		options := bridge.Options{ForwardHeaders: map[string]string{"X-Key": "X-Key"}, Mode: bridge.Search}
		o, replica := openOffice(t, options), openOffice(t, options)
		way.header = http.Header{"X-Key": {"ann-secret"}}
		rest := o.heldBy(o.visit(way, nil), 60_000)
		o.has(o.visit(way, nil).call("read_answer", rest), "the end")
		o.has(o.visit(way, nil).call("call_read", `{"name":"read_answer","arguments":`+rest+`}`), "the end")
		o.has(replica.visit(way, nil).call("read_answer", rest), "another replica")

		way.header = http.Header{"X-Key": {"bob-secret"}}
		o.has(o.visit(way, nil).call("read_answer", rest), "Error: that answer has expired, or is another caller's")
		o.has(o.Call(t.Context(), "read_answer", []byte(rest)).Text, "another caller's")
		o.sent("POST /notes {}")
	})
}

func TestHeldAnswersAreBoundedInMinutesAndBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := openOffice(t, bridge.Options{})
		v := o.visit(newStdio, nil)
		rest := o.heldBy(v, 60_000)
		time.Sleep(9 * time.Minute)
		o.has(v.call("read_answer", rest), "the end")
		time.Sleep(2 * time.Minute)
		o.has(v.call("read_answer", rest), "has expired", "Do not repeat a write")

		another := heldCall.FindStringSubmatch(strings.Join(o.Call(t.Context(), "add_note", nil).Notes, ""))[1]
		oldest, second := o.heldBy(v, 22<<20), o.heldBy(v, 22<<20)
		o.heldBy(v, 22<<20)
		o.has(v.call("read_answer", oldest), "has expired")
		o.has(v.call("read_answer", second), "xxx")
		o.has(o.Call(t.Context(), "read_answer", []byte(another)).Text, "the end")
	})
}
