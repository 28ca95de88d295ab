package bridge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
)

func (v visitor) readWith(meta mcp.Meta) string {
	return v.send(&mcp.CallToolParams{Name: "get_note", Arguments: json.RawMessage(`{"id":"1"}`), Meta: meta})
}

func TestForwardedCredentialsStayWithTheirCaller(t *testing.T) {
	throughEach(t, []doorway{oldHTTP, newHTTP}, func(t *testing.T, way doorway) {
		o := openOffice(t, bridge.Options{ForwardHeaders: map[string]string{"X-Api-Authorization": "Authorization", "Cookie": "Cookie"}})
		o.api = func(w http.ResponseWriter, r *http.Request) {
			o.lacks(fmt.Sprint(r.Header), officeToken, "X-Api-Authorization", "X-Other")
			key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: key})
			fmt.Fprintf(w, `{"user":%q,"path":%q,"key":%q,"session":%q}`, key[len(key)-2:], r.URL.Path, key, strings.TrimPrefix(r.Header.Get("Cookie"), "id="))
		}
		var all sync.WaitGroup
		for user := 10; user < 26; user++ {
			way.header = http.Header{"X-Api-Authorization": {fmt.Sprint("Bearer own-secret-", user)}, "Cookie": {"id=own-session"}, "X-Other": {"x"}}
			v := o.visit(way, nil)
			all.Go(func() {
				for i := range 5 {
					want := fmt.Sprintf(`{"user":"%d","path":"/notes/%d","key":"[masked]","session":"[masked]"}`, user, i)
					o.has(v.call("get_note", fmt.Sprintf(`{"id":"%d"}`, i)), want, "is masked")
					o.has(v.read(fmt.Sprint("office://notes/", i)), want)
				}
			})
		}
		all.Wait()
		way.header = nil // the bridge's own key, and nothing left of the others
		o.has(o.visit(way, nil).readWith(nil), `{"user":"89","path":"/notes/1","key":"[masked]","session":""}`)
		o.lacks(o.logged(), "own-secret", "own-session", officeToken, officeKey)
	})
}

func TestTheBridgesTokenCannotBeForwarded(t *testing.T) {
	o := openOffice(t, bridge.Options{ForwardHeaders: map[string]string{"authorization": "X-Key"}})
	_, err := o.Handler(t.Context(), transport.HTTPOptions{Token: officeToken})
	o.has(fmt.Sprint(err), "never forwarded")
}

func TestTraceContextGoesOn(t *testing.T) {
	const parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openOffice(t, bridge.Options{})
		o.api = func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, "<%s|%s|%s>", r.Header.Get("traceparent"), r.Header.Get("tracestate"), r.Header.Get("baggage"))
		}
		v := o.visit(way, nil)
		o.has(v.readWith(mcp.Meta{"traceparent": parent, "tracestate": "a=1", "baggage": "b=2"}), "<"+parent+"|a=1|b=2>")
		o.has(v.readWith(mcp.Meta{"traceparent": parent, "tracestate": "a=1\r\nX: y", "baggage": 2}), "<"+parent+"||>")
		for _, bad := range []any{nil, 1, "", parent + "\n", strings.ToUpper(parent)} {
			o.has(v.readWith(mcp.Meta{"traceparent": bad, "tracestate": "a=1"}), "<||>")
		}
		result, err := v.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "office://notes/1", Meta: mcp.Meta{"traceparent": parent}})
		o.must(err)
		o.has(result.Contents[0].Text, parent)
	})
}

func TestMetaOnlyTightensTheSize(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openOffice(t, bridge.Options{Limits: bridge.Limits{MaxChars: 2000}})
		o.answer("text/plain", strings.Repeat("word ", 2000))
		v := o.visit(way, nil)
		for _, c := range []struct {
			asked any
			want  int
		}{{500, 500}, {nil, 2000}, {9000, 2000}, {1e300, 2000}, {0, 2000}, {-1, 2000}, {"500", 2000}} {
			if got := utf8.RuneCountInString(v.readWith(mcp.Meta{"logos-mcp/maxChars": c.asked})); got > c.want || got < c.want*3/4 {
				t.Errorf("maxChars %v gave %d characters, want nearly %d", c.asked, got, c.want)
			}
		}
	})
}

func TestMetaOnlyTightensTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := openOffice(t, bridge.Options{Limits: bridge.Limits{Timeout: 10 * time.Second}})
		o.api = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
		v := o.visit(newStdio, nil)
		for asked, want := range map[any]time.Duration{250: 250 * time.Millisecond, 60_000: 10 * time.Second, 1e300: 10 * time.Second, 0: 10 * time.Second, -1: 10 * time.Second} {
			start := time.Now()
			o.has(v.readWith(mcp.Meta{"logos-mcp/timeoutMs": asked}), "Timeout: ", want.String())
			if got := time.Since(start); got != want {
				t.Errorf("timeoutMs %v ended the call after %v, want %v", asked, got, want)
			}
		}
	})
}

//nolint:staticcheck // older clients still use logging
func TestCallsAreLogged(t *testing.T) {
	for _, c := range []struct {
		way   doorway
		level mcp.LoggingLevel
		want  string
	}{
		{oldStdio, "debug", "debug get_note: ok"},
		{oldStdio, "info", "warning get_note: HTTP 500"},
		{oldHTTP, "", "warning get_note: HTTP 500"},
	} {
		o := openOffice(t, bridge.Options{})
		messages := make(chan string, 10)
		v := o.visit(c.way, &mcp.ClientOptions{LoggingMessageHandler: func(_ context.Context, r *mcp.LoggingMessageRequest) {
			messages <- fmt.Sprint(r.Params.Level, " ", r.Params.Data)
		}})
		if c.level != "" {
			v.call("private name", `{}`) // before a level is set, so not heard of
			o.must(v.SetLoggingLevel(t.Context(), &mcp.SetLoggingLevelParams{Level: c.level}))
		}
		v.call("get_note", `{"id":"private"}`)
		o.api = func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusInternalServerError)
			_, _ = io.WriteString(w, "private words")
		}
		v.call("get_note", `{"id":"private"}`)
		if got := <-messages; got != c.want {
			t.Errorf("at level %q the first message is %q, want %q", c.level, got, c.want)
		}
		o.has(o.logged(), "level=DEBUG msg=call tool=get_note caller=", "level=WARN msg=call tool=get_note", `outcome="HTTP 500"`)
		o.lacks(o.logged(), "private")
	}
}
