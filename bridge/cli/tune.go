package cli

import (
	"context"
	"os"
	"runtime"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// The SDK makes 64 KB of garbage a call, so a small heap is collected every
	// few dozen. This much memory, never touched, spaces that out.
	gcHeadroom = 12 << 20
	// A call passes through six goroutines. While calls come one at a time,
	// waking a second thread for each step costs more than it saves.
	loneCalls = 16
)

// A tuner fits the Go runtime to the calls that arrive. That is a program's
// business, so it is here and not in the library.
type tuner struct {
	mu             sync.Mutex
	headroom       []byte
	inFlight, lone int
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
	wasNarrow := t.lone >= loneCalls
	if t.inFlight++; t.inFlight > 1 {
		t.lone = 0
	} else {
		t.lone++
	}
	switch narrow := t.lone >= loneCalls; {
	case narrow == wasNarrow || os.Getenv("GOMAXPROCS") != "":
	case narrow:
		runtime.GOMAXPROCS(1)
	default:
		runtime.SetDefaultGOMAXPROCS()
	}
}

func (t *tuner) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inFlight--
}
