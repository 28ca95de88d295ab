package mocktest_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jarcoal/httpmock"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

func TestOverridesStayInTheirTest(t *testing.T) {
	for i, route := range []string{"profile_dimension", "GET /profile/{dimension}"} {
		t.Run(route, func(t *testing.T) {
			t.Parallel()
			api := mocktest.New(t, council.Catalog())
			status := func(path string) int {
				response, err := api.Client().Get(api.URL() + path)
				if err != nil {
					t.Fatal(err)
				}
				return response.StatusCode
			}
			api.On(route, mocktest.Fault(500+i, "down"))
			got := []int{status("/profile/values"), status("/profile"), status("/nowhere")}
			api.On(route, nil)
			if got, want := fmt.Sprint(got, status("/profile/values"), len(api.Requests())), fmt.Sprint([]int{500 + i, 200, 404}, 200, 4); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestRequestIsRecordedAndPassedOn(t *testing.T) {
	api := mocktest.New(t, council.Catalog())
	api.On("POST /nudges/{source_id}/act", func(r *http.Request) (*http.Response, error) {
		body, err := io.ReadAll(r.Body)
		return httpmock.NewBytesResponse(http.StatusOK, body), err
	})
	r, _ := http.NewRequest(http.MethodPost, api.URL()+"/nudges/a%20b/act?q=1&q=2", strings.NewReader("hello"))
	r.Header["x-odd-case"] = []string{"yes"}
	response, err := api.Client().Do(r)
	if err != nil {
		t.Fatal(err)
	}
	echo, _ := io.ReadAll(response.Body)
	const want = "[{nudge_act POST /api/nudges/a%20b/act map[q:[1 2]] map[X-Odd-Case:[yes]] hello}] hello"
	if got := fmt.Sprintf("%v %s", api.Requests(), echo); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOtherHostsAreOutOfReach(t *testing.T) {
	_, err := mocktest.New(t, council.Catalog()).Client().Get("https://other.test/api/health")
	if err == nil || !strings.Contains(err.Error(), "reaches only https://api.test/api") {
		t.Errorf("got %v", err)
	}
}

type failure struct{ message string }

func (*failure) Helper()                             {}
func (f *failure) Fatalf(format string, args ...any) { f.message = fmt.Sprintf(format, args...) }

func TestUnknownRouteFailsTheTest(t *testing.T) {
	var f failure
	mocktest.New(&f, council.Catalog()).On("GET /helth", mocktest.Fault(500, ""))
	if want := `mocktest: "GET /helth" is not an operation; did you mean "GET /health"?`; f.message != want {
		t.Errorf("got %s, want %s", f.message, want)
	}
}

// synctest fails a test that leaves the stream's goroutine behind.
func TestStreamIsLiveAndStops(t *testing.T) {
	for _, by := range []string{"cancelling", "closing"} {
		synctest.Test(t, func(t *testing.T) {
			api := mocktest.New(t, council.Catalog())
			api.On("query", mocktest.Stream(mocktest.Event{Data: "1", After: time.Second}, mocktest.Event{Data: "2", After: time.Hour}))
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			r, _ := http.NewRequestWithContext(ctx, http.MethodPost, api.URL()+"/query/run", nil)
			start := time.Now()
			response, err := api.Client().Do(r)
			if err != nil {
				t.Fatal(err)
			}
			reader := bufio.NewReader(response.Body)
			if line, _ := reader.ReadString('\n'); line != "data: 1\n" {
				t.Errorf("read %q", line)
			}
			if by == "closing" {
				response.Body.Close()
			} else {
				cancel()
			}
			if _, err := io.ReadAll(reader); !errors.Is(err, context.Canceled) || time.Since(start) != time.Second {
				t.Errorf("%s gave %v after %v", by, err, time.Since(start))
			}
		})
	}
}
