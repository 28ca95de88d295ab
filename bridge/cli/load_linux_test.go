package cli

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// BenchmarkLargeAnswers reports the peak memory of a bridge, in a process of its own,
// that cuts large answers for callers who all ask at once.
func BenchmarkLargeAnswers(b *testing.B) {
	const item = `{"id": 1234567, "name": "caf\u00e9", "tags": ["a", "b"], "text": "Some words about it, to make a line."}`
	for _, load := range []struct {
		name          string
		callers, size int
	}{{"1x30MB", 1, 30e6}, {"64x19MiB", 64, 19 << 20}} {
		body := "[" + strings.Repeat(item+",", load.size/(len(item)+1)) + item + "]"
		for _, framing := range []string{"sized", "chunked"} {
			api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/json")
				if framing == "sized" {
					w.Header().Set("Content-Length", fmt.Sprint(len(body)))
				}
				_, _ = io.WriteString(w, body)
			}))
			b.Cleanup(api.Close)
			b.Run(load.name+"/"+framing, func(b *testing.B) {
				peak := 0.0
				for b.Loop() {
					peak = max(peak, peakAfterCalls(b, api.URL, load.callers))
				}
				b.ReportMetric(peak, "peak-MB")
			})
		}
	}
}

func peakAfterCalls(b *testing.B, baseURL string, callers int) float64 {
	server := exec.CommandContext(b.Context(), os.Args[0])
	server.Env = []string{"BENCH_TRICKS=polled+narrow+headroom", "BENCH_API=" + baseURL}
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = in.Close(), server.Wait() }()
	replies := bufio.NewReader(out)
	fmt.Fprintln(in, `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`)
	_, _ = replies.ReadString('\n')
	for i := range callers {
		fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"health"}}`+"\n", i+1)
	}
	for range callers {
		reply, err := replies.ReadString('\n')
		if !strings.Contains(reply, "café") || strings.Contains(reply, `"isError":true`) {
			b.Errorf("got %.300s, %v", reply, err)
		}
	}
	// The figure in a child's resource usage would include this process's own peak.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(figure, &kibibytes); err != nil {
		b.Fatal(err)
	}
	return kibibytes * 1024 / 1e6
}
