package bridge_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/call"
)

// addRelay adds a hand-written tool that calls these tools in turn, whatever becomes of each.
func (o *office) addRelay(through *bridge.Bridge, names ...string) {
	mcp.AddTool(o.Server(), &mcp.Tool{Name: "relay"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		result := &mcp.CallToolResult{}
		for _, name := range names {
			arguments := map[string]string{"add_note": `{}`, "remove_note": `{"id":"1"}`}[name]
			result.Content = append(result.Content, &mcp.TextContent{Text: through.Call(ctx, name, []byte(arguments)).Text})
		}
		return result, nil, nil
	})
}

func TestCallInsideAHandWrittenToolKeepsItsCaller(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	options := bridge.Options{Audit: path, ForwardHeaders: map[string]string{"X-Key": "Authorization"}}
	o := openOffice(t, options)
	o.api = func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("Authorization") == "ann-secret", " ", r.Header.Get("Authorization"))
	}
	way := newHTTP
	way.header = http.Header{"X-Key": {"ann-secret"}}
	o.addRelay(o.Bridge, "add_note")
	o.has(o.visit(way, nil).call("relay", `{}`), "true [masked]")
	o.has(o.audited(path), "[started,token,add_note")

	// The credential was forwarded to one bridge, and must not reach another's API.
	other := openOffice(t, options)
	other.api = o.api
	o.addRelay(other.Bridge, "add_note")
	o.has(o.visit(way, nil).call("relay", `{}`), "false")
}

func TestCallInsideAHandWrittenToolAsksItsPerson(t *testing.T) {
	throughEach(t, askable, func(t *testing.T, way doorway) {
		o := openOffice(t, bridge.Options{Confirm: bridge.ConfirmDestructive})
		o.addRelay(o.Bridge, "remove_note", "add_note")
		o.has(o.visit(way, personWho(func(string) string { return "accept" })).call("relay", `{}`), "n1")
		o.sent("DELETE /notes/1", "POST /notes {}")
		o.has(o.visit(way, personWho(func(string) string { return "decline" })).call("relay", `{}`), "declined")
		o.sent("POST /notes {}")
	})
}

func TestAQuestionNeverRepeatsAHandWrittenToolsWrite(t *testing.T) {
	o := openOffice(t, bridge.Options{Confirm: bridge.ConfirmDestructive})
	o.addRelay(o.Bridge, "add_note", "remove_note")
	o.has(o.visit(newHTTP, personWho(func(string) string { return "accept" })).call("relay", `{}`), "has made a write already")
	o.sent("POST /notes {}")
}

func TestOtherMiddlewareSeesAnOrdinaryResult(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openOffice(t, bridge.Options{})
		o.Server().AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
				result, err := next(ctx, method, req)
				if ordinary, ok := result.(*mcp.CallToolResult); ok {
					ordinary.Content = append(ordinary.Content, &mcp.TextContent{Text: "seen"})
				}
				return result, err
			}
		})
		o.has(o.visit(way, nil).call("get_note", `{"id":"1"}`), "n1", "seen")
	})
}

func TestErrorsAreToldApartByType(t *testing.T) {
	o := openOffice(t, bridge.Options{Confirm: bridge.ConfirmWrites, Limits: bridge.Limits{Timeout: 50 * time.Millisecond}})
	o.api = func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/notes/slow" {
			<-r.Context().Done()
		}
		http.Error(w, "Timeout: certificate "+officeKey, http.StatusTeapot)
	}
	for _, c := range []struct {
		name, arguments string
		kind            call.Kind
		status          int
	}{
		{"get_note", `{"id":"1"}`, call.HTTPStatus, http.StatusTeapot},
		{"get_note", `{"id":"slow"}`, call.Timeout, 0},
		{"get_note", `{}`, call.Invalid, 0},
		{"no_such_tool", `{}`, call.Invalid, 0},
		{"add_note", `{}`, call.Unapproved, 0},
	} {
		result := o.Call(t.Context(), c.name, []byte(c.arguments))
		failure, ok := errors.AsType[*bridge.Error](result.Err)
		if !ok || failure.Kind != c.kind || failure.Status != c.status {
			t.Fatalf("%s %s: got %+v", c.name, c.arguments, failure)
		}
		o.lacks(failure.Error()+result.Text, officeKey, "--")
	}
}
