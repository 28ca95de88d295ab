//go:build linux

package soak

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

var (
	calls = flag.Int64("calls", 1000, "calls over each transport")
	seed  = flag.Uint64("seed", 1, "chooses the calls and the faults")
)

const callers = 48

// A soak is one run of the binary against one faultyAPI.
type soak struct {
	t        *testing.T
	api      *faultyAPI
	upstream *httptest.Server
	audit    string
	// issuer is set for a login.
	issuer *issuer.Issuer
	// mounts holds what goes before a tool's name, for each mount.
	mounts []string

	process *os.Process
	// stderr waits for the process to end.
	stderr   func() string
	sessions []*mcp.ClientSession
	// address is empty on stdio, and connections then unused.
	address     string
	connections http.Transport
}

func newSoak(t *testing.T, signIn signIn) (*soak, []string) {
	t.Parallel()
	s := &soak{t: t, audit: filepath.Join(t.TempDir(), "audit.jsonl")}
	s.api = &faultyAPI{t: t, requests: map[string]int{}, spoilt: map[string]bool{}, faults: map[string]int{}}
	s.upstream = httptest.NewServer(s.api)
	t.Cleanup(s.upstream.Close)
	// The API is running already, and signIn sets what it accepts.
	s.api.mu.Lock()
	variables, flags := signIn(s)
	s.api.mu.Unlock()
	if s.mounts == nil {
		flags = append(flags, "--spec", document(), "--base-url", s.upstream.URL)
	}
	return s, slices.Concat(variables, []string{"LOGOS_HTTP_TOKEN=" + replica.Token}, flags, []string{
		"--audit", s.audit, "--log-level", "debug",
		"--scripts", "on", "--timeout", "1s", "--stream-idle", "1s", "--stream-timeout", "3s",
	})
}

func document() string {
	return filepath.Join(harness.Root(), "tests", "soak", "testdata", "openapi.yaml")
}

// named returns a tool's name in the nth mount.
func (s *soak) named(tool string, n int64) string {
	if s.mounts == nil {
		return tool
	}
	return s.mounts[int(n)%len(s.mounts)] + tool
}

func (s *soak) connect(transport mcp.Transport, revision string) {
	client := mcp.NewClient(&mcp.Implementation{Name: "soak"}, &mcp.ClientOptions{ProgressNotificationHandler: s.progress})
	session, err := client.Connect(s.t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = session.Close() })
	s.sessions = append(s.sessions, session)
}

func TestStdio(t *testing.T)      { soakStdio(t, withKey) }
func TestKeyCommand(t *testing.T) { soakStdio(t, withKeyCommand) }
func TestLogin(t *testing.T)      { soakStdio(t, withLogin) }
func TestMounts(t *testing.T)     { soakStdio(t, withMounts) }

func soakStdio(t *testing.T, signIn signIn) {
	s, args := newSoak(t, signIn)
	var stderr strings.Builder
	command := harness.Command(t, args...)
	command.Stderr = &stderr
	s.connect(&mcp.CommandTransport{Command: command}, "2025-11-25")
	s.process, s.stderr = command.Process, func() string {
		_ = s.sessions[0].Wait()
		_ = s.sessions[0].Close()
		return stderr.String()
	}
	s.run()
}

func TestHTTP(t *testing.T) {
	s, args := newSoak(t, withKey)
	server := replica.Start(t, args...)
	s.connections.MaxIdleConnsPerHost = callers
	for _, revision := range []string{"2025-11-25", "2026-07-28"} {
		s.connect(replica.Transport(server.URL, &s.connections), revision)
	}
	s.address, s.process, s.stderr = strings.Split(server.URL, "/")[2], server.Process, func() string {
		log, _ := server.Wait()
		return log
	}
	s.run()
}

func (s *soak) run() {
	s.connections.CloseIdleConnections()
	start, idle := time.Now(), s.descriptors()
	outcomes, memory := s.load()
	s.t.Logf("%d calls in %v: %v", *calls, time.Since(start).Round(time.Second), outcomes)
	if int64(outcomes[bystander]) > *calls/10 || int64(outcomes["whole"]) < *calls/2 {
		s.t.Error("too few calls succeeded")
	}
	// The heap has reached its working size well before half-way.
	if early, late := slices.Max(memory[:len(memory)/2+1]), slices.Max(memory); late > early*1.2+5 {
		s.t.Errorf("memory grew from %.0f to %.0f MB", early, late)
	}
	open := s.settle(idle)
	goroutines := s.stop()
	s.readAudit()
	s.api.mu.Lock()
	defer s.api.mu.Unlock()
	s.t.Logf("faults: %v", s.api.faults)
	s.t.Logf("MB at each tenth: %.0f; descriptors: %d before, %d after; goroutines left: %d", memory, idle, open, goroutines)
}

// load returns the count of each outcome, and the resident memory at each tenth.
func (s *soak) load() (outcomes map[string]int, memory []float64) {
	outcomes, memory = map[string]int{}, []float64{}
	var mu sync.Mutex
	var next atomic.Int64
	var all sync.WaitGroup
	for caller := range callers {
		all.Go(func() {
			for n := next.Add(1); n <= *calls && !s.t.Failed(); n = next.Add(1) {
				outcome := s.call(s.sessions[caller%len(s.sessions)], n)
				mu.Lock()
				if outcomes[outcome]++; n%max(1, *calls/10) == 0 {
					memory = append(memory, replica.Megabytes(s.t, s.process.Pid, "VmRSS"))
				}
				mu.Unlock()
			}
		})
	}
	if all.Wait(); s.t.Failed() {
		s.stop()
		s.t.FailNow()
	}
	return outcomes, memory
}

func (s *soak) descriptors() int {
	entries, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.process.Pid))
	if err != nil {
		s.t.Fatal(err)
	}
	return len(entries)
}

// settle closes the connections that are kept alive, and waits until the
// bridge has as few descriptors as it began with.
func (s *soak) settle(idle int) (open int) {
	for calm, deadline := 0, time.Now().Add(20*time.Second); calm < 5; time.Sleep(50 * time.Millisecond) {
		s.connections.CloseIdleConnections()
		s.upstream.CloseClientConnections()
		if s.issuer != nil {
			s.issuer.CloseClientConnections()
		}
		if calm++; time.Now().After(deadline) {
			s.t.Errorf("descriptors grew from %d to %d", idle, open)
			break
		}
		if open = s.descriptors(); open > idle {
			calm = 0
		}
	}
	return open
}

// stop ends the bridge with the signal that makes Go list its goroutines, and
// returns how many there were besides the runtime's.
func (s *soak) stop() int {
	_ = s.process.Signal(syscall.SIGQUIT)
	log, dump, alive := strings.Cut(s.stderr(), "SIGQUIT: quit")
	s.findSecrets("stderr", log)
	if _, trace, panicked := strings.Cut(log, "panic"); panicked {
		s.t.Errorf("the bridge panicked: %.4000s", trace)
	} else if !alive {
		s.t.Errorf("the bridge had ended: %s", log[max(0, len(log)-4000):])
	}
	left := strings.Count(dump, "\ncreated by ") - strings.Count(dump, "\ncreated by runtime.")
	if left > 8 && !s.t.Failed() {
		s.t.Errorf("%d goroutines are left: %.20000s", left, dump)
	}
	return left
}

// readAudit checks that each request has one start and one end.
func (s *soak) readAudit() {
	data, err := os.ReadFile(s.audit)
	if err != nil {
		s.t.Fatal(err)
	}
	s.findSecrets("the audit log", string(data))
	events, recorded := map[string]string{}, map[string]bool{}
	for line := range strings.Lines(string(data)) {
		fields := gjson.GetMany(line, "id", "event", "method", "path")
		events[fields[0].Str] += fields[1].Str + " "
		recorded[fields[2].Str+" "+fields[3].Str] = gjson.Valid(line)
	}
	maps.DeleteFunc(events, func(_, seen string) bool { return seen == "started completed " || seen == "started failed " })
	if len(events) > 0 {
		s.t.Errorf("unpaired audit lines: %v", events)
	}
	s.api.mu.Lock()
	defer s.api.mu.Unlock()
	for request := range s.api.requests {
		if !recorded[request] && !strings.HasPrefix(request, "GET /jobs/") { // polls belong to the job's own entry
			s.t.Errorf("%s is not in the audit log", request)
		}
	}
}
