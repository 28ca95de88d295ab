package builtin_test

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jarcoal/httpmock"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

func after(delay time.Duration, next httpmock.Responder) httpmock.Responder {
	return func(r *http.Request) (*http.Response, error) {
		select {
		case <-time.After(delay):
			return next(r)
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
	}
}

func TestFaultsAreReadableResults(t *testing.T) {
	for name, c := range map[string]struct {
		tool          string
		responder     httpmock.Responder
		begins, holds string
		requests      int
	}{
		"refusal":        {"health", mocktest.Fault(404, "no such thing"), "HTTP 404: ", "no such thing", 1},
		"long refusal":   {"health", mocktest.Fault(400, strings.Repeat("é", 9000)), "HTTP 400: ", "é…", 1},
		"no credential":  {"health", answers(401, ""), "HTTP 401: Unauthorized", "No credential is set", 1},
		"busy read":      {"health", mocktest.Fault(503, "restarting"), "HTTP 503: ", "Try again", 4},
		"busy write":     {"profile_flush", mocktest.Fault(503, "restarting"), "HTTP 503: ", "restarting", 1},
		"slow read":      {"health", after(time.Hour, nil), "Timeout: no answer within 15s", "", 1},
		"slow write":     {"profile_flush", after(time.Hour, nil), "Timeout: ", "outcome is unknown", 1},
		"dropped read":   {"health", httpmock.NewErrorResponder(io.EOF), "Connection failed: ", "Check that the API is running", 4},
		"dropped write":  {"profile_flush", httpmock.NewErrorResponder(errors.New("reset")), "Connection failed: ", "outcome is unknown", 1},
		"cut-off JSON":   {"health", answers(200, `{"healthy":`), "Error: ", `{"healthy":`, 1},
		"not JSON":       {"health", answers(200, `oops`), "Error: ", "oops", 1},
		"write nonsense": {"profile_flush", answers(200, `{`), "Error: ", "reported success", 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := start(t, council.Catalog(), bridge.Options{})
				f.On(c.tool, c.responder)
				texts, isError := f.call(t, c.tool, "{}")
				if !isError || !strings.HasPrefix(texts[0], c.begins) || !strings.Contains(texts[0], c.holds) || len([]rune(texts[0])) > 2200 || len(f.sent()) != c.requests {
					t.Errorf("got %.300q after %d requests, want %q…%q after %d", texts, len(f.sent()), c.begins, c.holds, c.requests)
				}
			})
		})
	}
}

func TestAPanicIsAResultAndTheServerGoesOn(t *testing.T) {
	cat := council.Catalog()
	detail := *cat.Tool("gpu").Detail()
	detail.Bind = func(*catalog.Call) (*http.Request, error) { panic("boom") }
	cat.Tool("gpu").Detail = catalog.Ready(&detail)
	f := start(t, cat, bridge.Options{})
	if texts, isError := f.call(t, "gpu", "{}"); !isError || !strings.HasPrefix(texts[0], "Error: ") || !strings.Contains(texts[0], "boom") {
		t.Errorf("gpu: %q", texts)
	}
	if texts, isError := f.call(t, "status", "{}"); isError || !strings.Contains(gjson.Get(texts[0], "gpu.error").Str, "boom") {
		t.Errorf("status: %q", texts)
	}
}

func TestAnswersPassThroughUnchanged(t *testing.T) {
	for _, body := range []string{`null`, `[]`, `{"z":9007199254740993,"a":0.10,"added_later":"<ø> & co"}`} {
		f := start(t, council.Catalog(), bridge.Options{})
		f.On("gpu", answers(200, body))
		if texts, isError := f.call(t, "gpu", "{}"); isError || len(texts) != 1 || texts[0] != body {
			t.Errorf("got %q, want %q", texts, body)
		}
	}
}

func TestACompoundTakesTheTimeOfItsSlowestPart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t, council.Catalog(), bridge.Options{})
		f.On("health", after(2*time.Second, answers(200, "null")))
		f.On("gpu", after(3*time.Second, mocktest.Fault(500, "driver")))
		f.On("infrastructure", after(time.Second, answers(200, "{}")))
		f.On("working_mode", after(time.Second, answers(200, `{"mode":"rnd"}`)))
		began := time.Now()
		texts, isError := f.call(t, "status", "{}")
		want := `{"health":null,"gpu":{"error":"HTTP 500: {\"detail\":\"driver\"}"},"infrastructure":{},"working_mode":{"mode":"rnd"}}`
		if isError || texts[0] != want || time.Since(began) != 3*time.Second {
			t.Errorf("got %q after %v", texts, time.Since(began))
		}

		for _, part := range []string{"briefing", "nudges", "goals", "drift"} {
			f.On(part, mocktest.Fault(500, "down"))
		}
		if texts, isError := f.call(t, "daily_summary", "{}"); !isError || !strings.HasPrefix(texts[0], "HTTP 500: ") {
			t.Errorf("with every part failing: %q", texts)
		}
	})
}

func TestPagingALongAnswerReturnsEveryItemOnce(t *testing.T) {
	var items []string
	for i := range 2000 {
		items = append(items, `{"ts":`+strconv.Itoa(i)+`,"payload":{"text":"`+strings.Repeat("größe ", 20)+`"}}`)
	}
	f := start(t, council.Catalog(), bridge.Options{})
	f.On("chronicle", answers(200, "["+strings.Join(items, ",")+"]"))
	for offset := 0; offset < len(items); {
		texts, _ := f.call(t, "chronicle", `{"_offset":`+strconv.Itoa(offset)+`}`)
		page := gjson.Parse(texts[0]).Array()
		if size := len([]rune(strings.Join(texts, ""))); size > 50_000 || len(page) == 0 {
			t.Fatalf("at %d: %d items in %d characters", offset, len(page), size)
		}
		for _, item := range page {
			if item.Raw != items[offset] {
				t.Fatalf("item %d is %s", offset, item.Raw)
			}
			offset++
		}
		if offset < len(items) && !strings.Contains(texts[1], "_offset="+strconv.Itoa(offset)) {
			t.Fatalf("the note %q does not lead to %d", texts[1], offset)
		}
	}
	if texts, _ := f.call(t, "chronicle", `{"_fields":"ts"}`); len(texts) != 1 || len(gjson.Parse(texts[0]).Array()) != 2000 || strings.Contains(f.sent()[0], "_") {
		t.Errorf("_fields gave %.100q after %q", texts, f.sent()[0])
	}
}
