package builtin_test

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jarcoal/httpmock"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

// These tests run on a fake clock, so they hold the default limits themselves.

const ask = `{"question":"what failed?"}`

type event = mocktest.Event

func delta(text string) event { return event{Name: "text_delta", Data: `{"content":"` + text + `"}`} }

func answers(status int, body string) httpmock.Responder {
	return httpmock.NewStringResponder(status, body).HeaderSet(http.Header{"Content-Type": {"application/json"}})
}

var heldID = regexp.MustCompile(`[A-Z2-7]{14}`)

func TestQueryReadsAStream(t *testing.T) {
	done := event{Name: "done", Data: `{"agent_used":"knowledge"}`}
	status := event{Name: "status", Data: `{"phase":"querying"}`, After: 25 * time.Second}
	for name, c := range map[string]struct {
		events  []event
		want    []string
		isError bool
		takes   time.Duration
	}{
		"whole": {events: []event{status, delta("The disk"), status, delta(" filled."), done}, want: []string{"The disk filled.", "agent_type: knowledge"}, takes: 50 * time.Second},
		"error": {events: []event{delta("so far"), {Name: "error", Data: `{"message":"model down"}`}}, isError: true,
			want: []string{"Error: the stream reported an error: model down\nText so far:\nso far"}},
		"no end": {events: []event{delta("so far")}, isError: true,
			want: []string{"Error: the stream ended before its \"done\" event, so the answer may be incomplete\nText so far:\nso far"}},
		"stall": {events: []event{delta("so far"), {Name: "done", Data: "{}", After: time.Hour}}, isError: true, takes: 30 * time.Second,
			want: []string{"Timeout: the stream was silent for 30s\nText so far:\nso far"}},
		"never ends": {events: append([]event{delta("so far")}, slices.Repeat([]event{status}, 10)...), isError: true, takes: 2 * time.Minute,
			want: []string{"Timeout: the stream did not end within 2m0s\nText so far:\nso far"}},
		"at the chunk limit": {events: append(slices.Repeat([]event{delta("a")}, 1000), done), want: []string{strings.Repeat("a", 1000), "agent_type: knowledge"}},
		"past the chunk limit": {events: slices.Repeat([]event{delta("a")}, 1001),
			want: []string{strings.Repeat("a", 1000), `Cut: 1000 of 1001 characters shown; next: read_answer {"id":"ID","_offset":1000}` +
				"\nIncomplete: the stream was stopped soon after its limit of 1000 chunks, before its end."}},
		"past the byte limit": {events: []event{delta("a" + strings.Repeat("é", 1<<19)), done},
			want: []string{"a" + strings.Repeat("é", 1<<19-1), `Cut: 524288 of 524289 characters shown; next: read_answer {"id":"ID","_offset":524288}` + "\nagent_type: knowledge"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := start(t, council.Catalog(), bridge.Options{})
				f.On("query", mocktest.Stream(c.events...))
				began := time.Now()
				texts, isError := f.call(t, "query", ask)
				texts[len(texts)-1] = heldID.ReplaceAllString(texts[len(texts)-1], "ID")
				if !slices.Equal(texts, c.want) || isError != c.isError || time.Since(began) != c.takes || len(f.sent()) != 1 {
					t.Errorf("got %.200q (error %v) after %v and %d requests, want %.200q after %v", texts, isError, time.Since(began), len(f.sent()), c.want, c.takes)
				}
				if synctest.Wait(); len(f.progress) == 0 {
					t.Error("no progress was reported")
				}
			})
		})
	}
}

func TestQueryFollowsAJob(t *testing.T) {
	const running = `{"id":"iq-0a1b2c3d","status":"running"}`
	for name, c := range map[string]struct {
		record  httpmock.Responder
		want    string
		isError bool
	}{
		"done": {answers(200, running).Times(3).Then(answers(200, `{"id":"iq-0a1b2c3d","status":"done","markdown":"Full.","agent_type":"system_ops"}`)),
			"Full.|agent_type: system_ops\njob_id: iq-0a1b2c3d", false},
		"busy for a moment": {answers(503, "").Then(answers(200, `{"status":"done","markdown":"Full."}`)), "Full.", false},
		"done with no text": {answers(200, `{"status":"done","answer":"moved"}`), `{"status":"done","answer":"moved"}|The job's status is "done" and it has no "markdown", so this is its record and no result.`, false},
		"failed":            {answers(200, `{"id":"iq-0a1b2c3d","status":"error","error":"model down"}`), "Error: the job failed: model down|job_id: iq-0a1b2c3d", true},
		"slow": {answers(200, running),
			"Timeout: the job did not finish within 2m0s\nThe job is still running; fetch it with query_result {\"query_id\":\"iq-0a1b2c3d\"}.", true},
		"lost": {answers(404, `{"detail":"gone"}`),
			"HTTP 404: {\"detail\":\"gone\"}\nThe job may still be running; fetch it with query_result {\"query_id\":\"iq-0a1b2c3d\"}.", true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := start(t, council.Catalog(), bridge.Options{})
				f.On("query", answers(200, running))
				f.On("query_result", c.record)
				texts, isError := f.call(t, "query", ask)
				if got := strings.Join(texts, "|"); got != c.want || isError != c.isError {
					t.Errorf("got %q (error %v), want %q", got, isError, c.want)
				}
				if sent := f.sent(); len(sent) > 80 || slices.ContainsFunc(sent[1:], func(line string) bool { return line != poll }) {
					t.Errorf("sent %q", sent)
				}
			})
		})
	}
}

func TestCancellingReachesTheAPI(t *testing.T) {
	cancelled := func(t *testing.T, f *fixture, tool, arguments string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := f.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}); err == nil {
			t.Fatal("the call ended by itself")
		}
		synctest.Wait()
	}
	synctest.Test(t, func(t *testing.T) {
		f := start(t, council.Catalog(), bridge.Options{})
		f.On("query_result", answers(200, `{"status":"running"}`))
		cancelled(t, f, "query", ask)
		if sent := f.sent(); sent[len(sent)-1] != "DELETE /query/iq-0a1b2c3d" {
			t.Errorf("the job was not cancelled: %q", sent)
		}

		ended := make(chan struct{}, 1)
		f.On("health", func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			ended <- struct{}{}
			return nil, r.Context().Err()
		})
		if cancelled(t, f, "health", "{}"); len(ended) == 0 {
			t.Error("the request goes on")
		}
	})
}
