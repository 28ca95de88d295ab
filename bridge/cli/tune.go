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
	// callStack is about what the stages of a call take of its goroutine's stack.
	callStack = 10 << 10
)

// A tuner fits the Go runtime to the calls that arrive. That is a program's
// business, so it is here and not in the library. BenchmarkServe shows the gain.
type tuner struct {
	// mayNarrow must be false if input comes from blocking reads, which would hold
	// up the only thread.
	mayNarrow bool
	// growsLate is for the benchmark, and leaves a call's stack to grow by itself.
	growsLate bool

	mu             sync.Mutex
	headroom       []byte
	inFlight, lone int
	narrow         bool
}

func (t *tuner) middleware(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if method == "tools/call" {
			if !t.growsLate {
				growStack(0)
			}
			t.enter()
			defer t.leave()
		}
		return next(ctx, method, req)
	}
}

// growStack makes the runtime copy a call's stack now, while that is shallow, and not
// twice from deep inside the stages.
//
//go:noinline
func growStack(index int) byte {
	var frame [callStack]byte
	return frame[index]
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
