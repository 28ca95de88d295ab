package admit

import (
	"context"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// A holder is a caller's own call with all that it makes: parts, polls and a script's
// calls. They may depend on each other, so they overdraw as one.
type holder struct {
	sending, bytes int
}

// An account holds the room of answers that are given up together. The gate's lock
// guards it.
type account struct {
	holder *holder
	// reserved has each turn that holds room.
	reserved map[*Turn]struct{}
}

type accountKey struct{ gate *Gate }

// Open returns a context whose requests keep their room until release is called.
// Inside another such context, it gives one part of a call a shorter life.
func (g *Gate) Open(ctx context.Context) (_ context.Context, release func()) {
	a := &account{holder: &holder{}}
	if outer, ok := ctx.Value(accountKey{g}).(*account); ok {
		a.holder = outer.holder
	}
	return context.WithValue(ctx, accountKey{g}, a), func() { g.release(a) }
}

func (g *Gate) release(a *account) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for turn := range a.reserved {
		turn.add(-turn.bytes)
	}
	g.dispatch()
}

// releasePolls gives up the earlier polls of a job, which the next one replaces.
func (a *account) releasePolls(job *call.Call) {
	for turn := range a.reserved {
		if turn.call.Role == call.AsPoll && turn.call.Parent == job {
			turn.add(-turn.bytes)
		}
	}
}
