//go:build external && linux

package service

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

// post makes a call without the SDK, whose client would cost more than the server.
func post(client *http.Client, url, id string) (string, error) {
	r, err := http.NewRequest(http.MethodPost, url, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get","arguments":{"id":"`+id+`"},`+
		`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`))
	if err != nil {
		return "", err
	}
	r.Header = http.Header{
		"Authorization": {"Bearer " + replica.Token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {"get"},
	}
	response, err := client.Do(r)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func TestTwoHundredCallers(t *testing.T) {
	const callers = 200
	each := 250
	if testing.Short() {
		each = 20
	}
	var arrived atomic.Int64
	together, padding := make(chan bool), strings.Repeat("x", 1000)
	server := replica.Start(t, serving(t, func(w http.ResponseWriter, r *http.Request) {
		if arrived.Add(1) == callers {
			close(together)
		}
		select {
		case <-together: // all are in flight at once
		case <-r.Context().Done():
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"text":"%s %s"}`, r.URL.Path, padding)
	})...)

	times, start := make([]time.Duration, callers*each), time.Now()
	var all sync.WaitGroup
	for caller := range callers {
		client := &http.Client{Transport: &http.Transport{}}
		all.Go(func() {
			for i := caller * each; i < (caller+1)*each; i++ {
				began := time.Now()
				got, err := post(client, server.URL, fmt.Sprint(i))
				if times[i] = time.Since(began); err != nil || !strings.Contains(got, fmt.Sprintf("/items/%d %s", i, padding)) {
					t.Errorf("call %d: %v %.300s", i, err, got)
					return
				}
			}
		})
	}
	all.Wait()
	rate, peak := float64(len(times))/time.Since(start).Seconds(), replica.Megabytes(t, server.Pid, "VmHWM")
	slices.Sort(times)
	t.Logf("%d calls of 1 KB: %.0f a second, median %v, p99 %v, peak %.0f MB",
		len(times), rate, times[len(times)/2].Round(time.Millisecond), times[len(times)*99/100].Round(time.Millisecond), peak)
	if peak >= 100 {
		t.Error("the peak is not under 100 MB")
	}
}
