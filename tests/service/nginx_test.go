//go:build external && linux

package service

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

// startNginx runs the configuration in the docs, and returns the URL of /mcp.
func startNginx(t *testing.T, first, second *replica.Replica) string {
	docs, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "service.md"))
	check(t, err)
	_, config, _ := strings.Cut(string(docs), "```nginx\n")
	config, _, _ = strings.Cut(config, "```")

	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	address, folder := free.Addr().String(), t.TempDir()
	config = strings.NewReplacer("127.0.0.1:8080", address, "127.0.0.1:8081", addressOf(first), "127.0.0.1:8082", addressOf(second)).Replace(config)
	for _, module := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf("%[1]s_temp_path %[1]s;\n", module)
	}
	config = "daemon off; master_process off; pid nginx.pid; error_log stderr;\nevents {}\nhttp {\naccess_log off;\n" + config + "}\n"
	check(t, os.WriteFile(filepath.Join(folder, "nginx.conf"), []byte(config), 0o600))

	nginx := exec.CommandContext(t.Context(), harness.Cache("nginx", "usr", "sbin", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = t.Output()
	check(t, free.Close())
	check(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
	await(t, "nginx", func() bool { return listens(address) })
	return "http://" + address + "/mcp"
}

func TestAReplicaStopsBehindNginx(t *testing.T) {
	var mu sync.Mutex
	seen := map[string]int{} // by request, and by replica
	count := func(key string) int {
		mu.Lock()
		defer mu.Unlock()
		return seen[key]
	}
	args := append(serving(t, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		seen[r.Method+" "+r.URL.Path]++
		seen[r.Header.Get("X-Replica")]++
		mu.Unlock()
		time.Sleep(20 * time.Millisecond) // so that the stop finds calls in flight
		fmt.Fprint(w, r.Method, " ", r.URL.Path)
	}), "--confirm", "destructive", "--header-env", "X-Replica=NAME")
	first := replica.Start(t, append([]string{"NAME=first"}, args...)...)
	second := replica.Start(t, append([]string{"NAME=second"}, args...)...)
	url := startNginx(t, first, second)

	approve := &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: "accept"}, nil
	}}
	var callers sync.WaitGroup
	var calls atomic.Int64
	var done atomic.Bool
	finish := func() { done.Store(true); callers.Wait() }
	defer finish()
	for i := range 32 {
		session, tools := connect(t, url, revisions[i%2], approve), map[string]string{"get": "GET", "add": "POST"}
		if i%2 == 1 {
			tools["remove"] = "DELETE" // asked by one replica, and approved at either
		}
		callers.Go(func() {
			for !done.Load() && !t.Failed() {
				for tool, method := range tools {
					id := fmt.Sprint(calls.Add(1))
					if got, want := call(t, session, tool, id), method+" /items/"+id; got != want || count(want) != 1 {
						t.Errorf("%s reached the API %d times, and gave %q", want, count(want), got)
					}
				}
			}
		})
	}
	await(t, "both replicas to serve", func() bool { return min(count("first"), count("second")) > 300 || t.Failed() })
	check(t, first.Signal(syscall.SIGTERM))
	if log, err := first.Wait(); err != nil {
		t.Errorf("%v: %s", err, log)
	}
	alone := count("second") + 600
	await(t, "the other to serve alone", func() bool { return count("second") > alone || t.Failed() })
	finish()
	if sent := count("first") + count("second"); sent != int(calls.Load()) {
		t.Errorf("%d calls made %d requests", calls.Load(), sent)
	}
	t.Logf("%d calls: %d through the replica that stopped, %d through the other", calls.Load(), count("first"), count("second"))
}
