package cli

import (
	"context"
	"runtime"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// The SDK makes 64 KB of garbage a call, so a small heap is collected every
	// few dozen. This much memory, never touched, spaces that out.
	gcHeadroom = 12 << 20
	// A call passes through six goroutines. After this many calls that came one at
	// a time, the program narrows to one thread: waking a second for each step
	// costs more than it saves.
	loneCalls = 16
)

// A tuner fits the Go runtime to the calls that arrive. That is a program's
// business, so it is here and not in the library. BenchmarkServe shows the gain.
type tuner struct {
	// mayNarrow must be false if input comes from blocking reads, which would hold
	// up the only thread.
	mayNarrow bool

	mu             sync.Mutex
	headroom       []byte
	inFlight, lone int
	narrow         bool
}

func (t *tuner) middleware(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if method == "tools/call" {
			t.enter()
			defer t.leave()
		}
		return next(ctx, method, req)
	}
}

func (t *tuner) enter() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.headroom == nil {
		t.headroom = make([]byte, gcHeadroom)
	}
	t.inFlight++
	t.lone++
	if t.inFlight > 1 {
		t.lone = 0
	}
	narrow := t.mayNarrow && t.lone >= loneCalls
	if narrow == t.narrow {
		return
	}
	t.narrow = narrow
	if narrow {
		runtime.GOMAXPROCS(1)
	} else {
		runtime.SetDefaultGOMAXPROCS()
	}
}

func (t *tuner) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inFlight--
}
