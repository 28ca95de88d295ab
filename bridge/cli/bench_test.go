package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/server"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/gen/council"
)

// TestMain lets BenchmarkServe run this binary as its server.
func TestMain(m *testing.M) {
	tricks, isServer := os.LookupEnv("BENCH_TRICKS")
	if !isServer {
		os.Exit(m.Run())
	}
	if err := serveWith(tricks, os.Getenv("BENCH_API")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serveWith(tricks, baseURL string) error {
	b, err := bridge.New(council.Catalog(), bridge.Options{BaseURL: baseURL})
	if err != nil {
		return err
	}
	var stdin io.Reader = os.Stdin
	if strings.Contains(tricks, "polled") {
		stdin, _ = polledStdin()
	}
	tuner := &tuner{mayNarrow: strings.Contains(tricks, "narrow"), growsLate: !strings.Contains(tricks, "stack")}
	if !strings.Contains(tricks, "headroom") {
		tuner.headroom = []byte{}
	}
	b.Server().AddReceivingMiddleware(tuner.middleware, server.OnePass)
	return b.Server().Run(context.Background(), transport.Stdio(stdin, os.Stdout))
}

// BenchmarkServe times calls to a bridge in a process of its own.
// It shows what polledStdin and each part of the tuner buy.
func BenchmarkServe(b *testing.B) {
	for _, size := range []int{1 << 10, 40 << 10} {
		body := `{"text":"` + strings.Repeat("x", size) + `"}`
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Length", fmt.Sprint(len(body)))
			fmt.Fprint(w, body)
		}))
		b.Cleanup(api.Close)
		for _, inFlight := range []int{1, 16} {
			for _, tricks := range []string{
				"polled+narrow+headroom+stack", "narrow+headroom+stack", "polled+headroom+stack", "polled+narrow+stack", "polled+narrow+headroom", "none",
			} {
				name := fmt.Sprintf("%dKB/%dInFlight/%s", size>>10, inFlight, tricks)
				b.Run(name, func(b *testing.B) { timeCalls(b, tricks, api.URL, inFlight) })
			}
		}
	}
}

func timeCalls(b *testing.B, tricks, baseURL string, inFlight int) {
	server := exec.CommandContext(b.Context(), os.Args[0])
	server.Env = []string{"BENCH_TRICKS=" + tricks, "BENCH_API=" + baseURL}
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	id := 0
	send := func(method, params string) {
		id++
		fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", id, method, params)
	}
	replies := bufio.NewReaderSize(out, 64<<10)
	receive := func(want string) {
		reply, err := replies.ReadSlice('\n')
		if !bytes.Contains(reply, []byte(want)) {
			b.Fatalf("got %s, %v", reply, err)
		}
	}
	send("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	receive("serverInfo")
	for range inFlight - 1 {
		send("tools/call", `{"name":"health"}`)
	}
	for b.Loop() {
		send("tools/call", `{"name":"health"}`)
		receive("xxx")
	}
	// On a busy machine, the bridge's processor time varies less than the clock's.
	_ = server.Process.Kill()
	_ = server.Wait()
	used := server.ProcessState.UserTime() + server.ProcessState.SystemTime()
	b.ReportMetric(float64(used)/float64(b.N), "cpu-ns/op")
}
