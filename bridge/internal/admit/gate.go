// Package admit bounds the work of a whole server: how many requests are at the
// APIs, how many bytes of answers are in memory, and how fast each caller may send.
//
// A call opens an account, each of its requests waits for a Turn, and a turn
// reserves room before it reads a body. Calls that hold some room and need more
// could wait for each other for ever, so one call at a time may overdraw the budget.
// That call waits for no room, and one place at the API is kept for it.
package admit

import (
	"container/list"
	"context"
	"sync"
)

// Config holds a gate's limits.
type Config struct {
	// Requests is how many may be at the APIs at once.
	Requests int
	// Bytes is the budget for answers in flight, held answers and unread output.
	Bytes int
	Rate  Rate
}

// A Gate admits the requests of one server.
type Gate struct {
	config  Config
	buckets buckets

	mu      sync.Mutex
	sending int
	// inFlight is what calls have reserved, and kept is what outlives its call.
	inFlight, kept int
	// inModest is the part of inFlight that modest answers hold.
	inModest int
	// overdrawn is the call that has passed the budget, if any.
	overdrawn *holder
	// forPlace and forRoom hold waiters, oldest first.
	forPlace, forRoom list.List
}

// A waiter is a turn that wants a place at the API, or room for more bytes.
type waiter struct {
	turn    *Turn
	bytes   int
	granted chan struct{}
}

// NewGate returns a gate at which nothing waits.
func NewGate(config Config) *Gate {
	return &Gate{config: config, buckets: buckets{rate: config.Rate}}
}

// Load is what a gate has admitted and what it holds back, at one moment.
type Load struct {
	Requests, Bytes            int
	ForPlace, ForRoom, ForRate int
}

// Load returns the present load.
func (g *Gate) Load() Load {
	g.mu.Lock()
	defer g.mu.Unlock()
	return Load{
		Requests: g.sending,
		Bytes:    g.inFlight + g.kept,
		ForPlace: g.forPlace.Len(),
		ForRoom:  g.forRoom.Len(),
		ForRate:  int(g.buckets.waiting.Load()),
	}
}

// Free gives back bytes that were kept.
func (g *Gate) Free(bytes int) { g.Keep(-bytes) }

// Keep counts bytes that outlive their call. It never waits, since they are in memory already.
func (g *Gate) Keep(bytes int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.kept += bytes
	g.dispatch()
}

// wait joins a queue, and returns once the waiter is granted or the context ends.
// The gate is locked before and after.
func (g *Gate) wait(ctx context.Context, queue *list.List, w *waiter) error {
	w.granted = make(chan struct{})
	element := queue.PushBack(w)
	g.dispatch()
	g.mu.Unlock()
	select {
	case <-w.granted:
	case <-ctx.Done():
	}
	g.mu.Lock()
	select {
	case <-w.granted:
		return nil
	default:
		queue.Remove(element)
		g.dispatch()
		return context.Cause(ctx)
	}
}

// dispatch grants whatever can be granted. It follows every change to the gate.
func (g *Gate) dispatch() {
	if g.overdrawn != nil && (g.overdrawn.bytes == 0 || g.fits(0)) {
		g.overdrawn = nil
	}
	g.grantRoom()
	g.grantPlaces()
}

func (g *Gate) fits(bytes int) bool { return g.inFlight+g.kept+bytes <= g.config.Bytes }

// hasModestRoom is false while unread output fills the budget, as overdraw is.
func (g *Gate) hasModestRoom(bytes int) bool {
	return g.inModest+bytes <= g.config.Bytes/3 && g.kept < g.config.Bytes
}

// grantRoom goes in order, so that small answers cannot starve a large one.
func (g *Gate) grantRoom() {
	for g.forRoom.Len() > 0 {
		next := g.nextIn(&g.forRoom)
		w := next.Value.(*waiter)
		if !g.fits(w.bytes) && !g.overdraw(w.turn.holder) {
			return
		}
		w.turn.add(w.bytes)
		g.forRoom.Remove(next)
		close(w.granted)
	}
}

// overdraw lets a call pass the budget, unless another has. Nobody may begin to while
// unread output fills the budget, since finishing a call would only add to that.
func (g *Gate) overdraw(h *holder) bool {
	if g.overdrawn == nil && g.kept < g.config.Bytes {
		g.overdrawn = h
	}
	return g.overdrawn == h
}

func (g *Gate) grantPlaces() {
	for g.forPlace.Len() > 0 && g.sending < g.config.Requests {
		next := g.nextIn(&g.forPlace)
		w := next.Value.(*waiter)
		if !g.takePlace(w.turn.holder) {
			return
		}
		g.forPlace.Remove(next)
		close(w.granted)
	}
}

// takePlace leaves the last place to the overdrawn call. Every other place may be
// taken by a request that waits for that call to end.
func (g *Gate) takePlace(h *holder) bool {
	free := g.config.Requests - g.sending
	if g.overdrawn != nil && g.overdrawn != h && g.overdrawn.sending == 0 {
		free--
	}
	if free <= 0 {
		return false
	}
	g.sending++
	h.sending++
	return true
}

// nextIn returns a waiter of the overdrawn call, or else the oldest.
func (g *Gate) nextIn(queue *list.List) *list.Element {
	if g.overdrawn == nil {
		return queue.Front()
	}
	for element := queue.Front(); element != nil; element = element.Next() {
		if element.Value.(*waiter).turn.holder == g.overdrawn {
			return element
		}
	}
	return queue.Front()
}
