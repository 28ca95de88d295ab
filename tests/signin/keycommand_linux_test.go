package signin

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
)

// A keyUser's command is a script that counts its runs in $runs.
type keyUser struct {
	*user
	// oldest is the number of the first key that the API still accepts.
	oldest, requests atomic.Int64
}

const printsKey = "echo " + issuer.TokenPrefix + "$runs"

func newKeyUser(t *testing.T, script string) *keyUser {
	t.Parallel()
	u := &keyUser{user: &user{t: t, home: t.TempDir()}}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		u.requests.Add(1)
		w.Header().Set("Content-Type", "text/plain")
		var number int64
		_, err := fmt.Sscanf(r.Header.Get("Authorization"), "Bearer "+issuer.TokenPrefix+"%d", &number)
		if err != nil || number < u.oldest.Load() {
			w.WriteHeader(http.StatusUnauthorized)
		}
		// The first key is echoed too, as by a log of requests.
		fmt.Fprint(w, "you sent ", r.Header.Get("Authorization"), " after ", issuer.TokenPrefix+"1")
	}))
	t.Cleanup(api.Close)
	spec := u.write("api.yaml", fmt.Sprintf(document, "{type: http, scheme: bearer}"))
	u.write("runs", "")
	path := u.write("the key.sh", "cd '"+u.home+"'; echo >> runs; runs=$(wc -l < runs)\n"+script)
	u.flags = []string{"--spec", spec, "--base-url", api.URL, "--key-command", "sh '" + path + "'"}
	return u
}

func (u *keyUser) runs() int { return len(read(u.t, filepath.Join(u.home, "runs"))) }

func TestManyCallsShareOneRun(t *testing.T) {
	// It reads its input, which would swallow requests if that were the MCP stream.
	u := newKeyUser(t, "cat; sleep 0.2; "+printsKey)
	call := u.serve()
	equal(t, "runs before a call", u.runs(), 0)
	for round := range 2 {
		var all sync.WaitGroup
		for range 20 {
			all.Go(func() { equal(t, "result", call("read"), accepted+" after [masked]") })
		}
		all.Wait()
		equal(t, "runs", u.runs(), round+1)
		u.oldest.Store(2)
	}
}

func TestAWriteIsNotRepeatedAfterA401(t *testing.T) {
	u := newKeyUser(t, printsKey)
	u.oldest.Store(2)
	call := u.serve()
	mentions(t, call("write"), "HTTP 401", "try again")
	equal(t, "requests", u.requests.Load(), 1)
	mentions(t, call("write"), accepted)
	equal(t, "runs", u.runs(), 2)
}

func TestAReadIsRepeatedOnlyOnce(t *testing.T) {
	u := newKeyUser(t, printsKey)
	u.oldest.Store(100)
	mentions(t, u.run(1, "call", "read"), "HTTP 401")
	equal(t, "requests", u.requests.Load(), 2)
}

func TestUnusableOutputSendsNothing(t *testing.T) {
	for reason, script := range map[string]string{
		"printed nothing":   "echo",
		"several lines":     printsKey + "; " + printsKey,
		"control character": `printf 'a\033b'`,
		"exit status 3":     printsKey + "; " + printsKey + " >&2; exit 3",
		"more than 64 KiB":  "yes",
	} {
		t.Run(reason, func(t *testing.T) {
			u := newKeyUser(t, script)
			mentions(t, u.run(1, "call", "read", "--log-level", "debug"), reason, "nothing was sent")
			equal(t, "requests", u.requests.Load(), 0)
		})
	}
}

func TestOutputIsTrimmedAndAnAgentMayStay(t *testing.T) {
	u := newKeyUser(t, `printf '\n  `+issuer.TokenPrefix+`1\r\n\n'; echo warning >&2; sleep 3 &`)
	u.run(0, "call", "read")
}

func TestAHangingCommandIsKilledWithItsChildren(t *testing.T) {
	u := newKeyUser(t, "sleep 60 & echo $! > child; wait")
	mentions(t, u.run(1, "call", "read", "--timeout", "1s"), "did not end within 1s", "nothing was sent")
	status := "/proc/" + strings.TrimSpace(read(t, filepath.Join(u.home, "child"))) + "/status"
	for range 100 {
		state, err := os.ReadFile(status)
		if err != nil || strings.Contains(string(state), "zombie") {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Error("the child is still running")
}

func TestLookingRunsNoCommand(t *testing.T) {
	u := newKeyUser(t, printsKey)
	mentions(t, u.run(0, "call", "read", "--dry-run"), "Authorization: Bearer [masked]")
	u.run(0, "tools")
	u.run(0, "call", "read", "--mock")
	equal(t, "runs", u.runs(), 0)
}
