package admit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

const (
	// Small is the size up to which an answer or a result is not counted, and so never
	// waits for room. The limits on requests bound those.
	Small = 128 << 10
	// An answer of up to modest bytes passes larger ones, which may be slow, while such
	// answers hold less than a third of the budget.
	modest = 4 << 20
)

// A Turn is one request's place at the API, and the room for its answer.
type Turn struct {
	*account
	gate  *Gate
	call  *call.Call
	bytes int
}

// Admit waits until the call's request may be sent, and adds that time to its Waited.
// The context must come from Open, and the turn must be ended.
func (g *Gate) Admit(ctx context.Context, c *call.Call) (*Turn, error) {
	turn := &Turn{account: ctx.Value(accountKey{g}).(*account), gate: g, call: c}
	began := time.Now()
	err := turn.wait(ctx)
	c.Waited += time.Since(began)
	if err != nil {
		return nil, err
	}
	return turn, nil
}

// wait returns when the turn has a place and a token at the same moment.
func (t *Turn) wait(ctx context.Context) error {
	buckets := &t.gate.buckets
	for {
		letNextIn, err := buckets.await(ctx, t.call)
		if err != nil {
			return err
		}
		if err := t.waitForPlace(ctx, letNextIn); err != nil {
			return err
		}
		hasToken := buckets.take(t.call)
		letNextIn()
		if hasToken {
			return nil
		}
		t.End(0)
	}
}

// MayRepeat reports whether the caller's rate allows the request to be sent again now.
func (t *Turn) MayRepeat() bool { return t.gate.buckets.take(t.call) }

// waitForPlace calls letNextIn if it has to wait, since the caller's next call may be
// the overdrawn one, for which a place is kept.
func (t *Turn) waitForPlace(ctx context.Context, letNextIn func()) error {
	g := t.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	if t.call.Role == call.AsPoll {
		t.releasePolls(t.call.Parent)
		g.dispatch()
	}
	if g.forPlace.Len() == 0 && g.takePlace(t.holder) {
		return nil
	}
	letNextIn()
	if err := g.wait(ctx, &g.forPlace, &waiter{turn: t}); err != nil {
		return gaveUp(t.call, err, fmt.Sprintf("a place at the API (the bridge allows %d at once)", g.config.Requests))
	}
	return nil
}

// gaveUp words the end of a wait so that the API is not blamed for it.
func gaveUp(c *call.Call, cause error, awaited string) *call.Error {
	// To hear that a poll was not sent could make a caller start the job again.
	if c.FollowsJob() {
		return kindOf(cause).Errorf("%w, while a poll waited for %s", cause, awaited)
	}
	failure := kindOf(cause).Errorf("%w, while the request waited for %s", cause, awaited)
	failure.Unsent, failure.Advice = true, "It was not sent."
	return failure
}

// kindOf keeps a caller's own cancelling from looking like overload.
func kindOf(cause error) call.Kind {
	if errors.Is(cause, context.Canceled) {
		return call.Failed
	}
	return call.Busy
}

// Reserve waits until the answer may take this many bytes in all.
func (t *Turn) Reserve(ctx context.Context, total int) error {
	if total <= Small {
		return nil
	}
	g := t.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	if total <= t.bytes {
		return nil
	}
	if total <= modest && g.hasModestRoom(total-t.bytes) {
		t.add(total - t.bytes)
		return nil
	}
	if err := g.wait(ctx, &g.forRoom, &waiter{turn: t, bytes: total - t.bytes}); err != nil {
		return kindOf(err).Errorf("%w, while the API's answer waited for room in the bridge's memory", err)
	}
	return nil
}

// End gives up the place, and any room beyond the size that the answer came to.
func (t *Turn) End(size int) {
	g := t.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sending--
	t.holder.sending--
	if size < t.bytes {
		t.add(size - t.bytes)
	}
	g.dispatch()
}

func (t *Turn) modestBytes() int {
	if t.bytes > modest {
		return 0
	}
	return t.bytes
}

// add changes the turn's room. The gate must be locked.
func (t *Turn) add(bytes int) {
	t.gate.inModest -= t.modestBytes()
	t.bytes += bytes
	t.gate.inModest += t.modestBytes()
	t.holder.bytes += bytes
	t.gate.inFlight += bytes
	if t.bytes == 0 {
		delete(t.reserved, t)
		return
	}
	if t.reserved == nil {
		t.reserved = map[*Turn]struct{}{}
	}
	t.reserved[t] = struct{}{}
}
