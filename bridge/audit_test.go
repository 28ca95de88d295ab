package bridge_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
)

// audited returns the file's lines without their times and ids.
func (o *office) audited(path string) string {
	data, err := os.ReadFile(path)
	o.must(err)
	o.lacks(string(data), officeKey, officeToken, "private", "?")
	var lines []string
	for line := range strings.Lines(string(data)) {
		lines = append(lines, gjson.Get(line, "[event,caller,tool,compound,method,path,request_bytes,status,response_bytes]").Raw)
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), `"`, "")
}

func TestAuditRecordsEachRequest(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		path := filepath.Join(t.TempDir(), "audit.jsonl")
		o := openOffice(t, bridge.Options{Audit: path, Mode: bridge.Search})
		o.api = func(w http.ResponseWriter, r *http.Request) {
			lines := strings.Split(o.audited(path), "\n")
			o.has(lines[len(lines)-1], "[started,", r.Method)
			if r.Method == http.MethodDelete {
				w.WriteHeader(http.StatusConflict)
			}
			fmt.Fprint(w, "private")
		}
		v := o.visit(way, nil)
		v.call("call_write", `{"name":"add_note","arguments":{"text":"private","tag":"private"}}`)
		v.call("get_note", `{"wrong":"arguments"}`)
		v.call("replace_note", `{"id":"7"}`)
		v.read("office://notes/" + officeKey)
		want := strings.ReplaceAll(`[started,WHO,add_note,POST,/notes,18]
[completed,WHO,add_note,POST,/notes,18,200,7]
[started,WHO,remove_note,replace_note,DELETE,/notes/7,0]
[failed,WHO,remove_note,replace_note,DELETE,/notes/7,0,409,7]
[started,WHO,get_note,GET,/notes/[masked],0]
[completed,WHO,get_note,GET,/notes/[masked],0,200,7]`, "WHO", map[bool]string{false: "stdio", true: "token"}[way.http])
		if got := o.audited(path); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestAuditThatCannotBeWrittenStopsWrites(t *testing.T) {
	folder := t.TempDir()
	o := openOffice(t, bridge.Options{Audit: filepath.Join(folder, "audit.jsonl")})
	v := o.visit(newStdio, nil)
	if os.RemoveAll(folder) != nil {
		t.Skip("this system does not remove open files")
	}
	o.has(v.call("add_note", `{}`), "Error: nothing was sent, because the audit log cannot be written")
	o.has(v.call("replace_note", `{"id":"1"}`), "the audit log cannot be written")
	o.has(v.call("get_note", `{"id":"1"}`), "n1")
	o.sent("GET /notes/1")
	o.has(o.logged(), `level=ERROR msg="the audit log cannot be written"`)

	o.must(os.Mkdir(folder, 0o700))
	o.has(v.call("add_note", `{}`), "n1")
}
