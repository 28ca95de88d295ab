package transport

import (
	"container/list"
	"errors"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// Bounds on one stdio session.
const (
	// maxRunning and maxRunningBytes bound the calls of each lane that the SDK has.
	maxRunning      = 1024
	maxRunningBytes = 4 * maxMessage
	// maxQueuedBytes bounds the calls that wait. Each counts as callOverhead more
	// than its parameters, which bounds their number too.
	maxQueuedBytes = 2 * maxMessage
	callOverhead   = 1 << 10
	// maxUnwritten is how far the client may fall behind before calls stop starting.
	maxUnwritten = 1 << 20
)

var errQueueFull = errors.New("too many calls are waiting; this one was not run and can be sent again")

// A queue holds a client's calls until they may start. There they cost little more
// than their bytes, while the SDK would give each a goroutine at once.
type queue struct {
	// mayStart is signalled when start may have a call, and mayRead when there may be room.
	mayStart, mayRead chan struct{}

	mu sync.Mutex
	// Calls that reach the API have their own lane, so that a ping can pass them.
	work, light lane
	waiting     map[jsonrpc.ID]*list.Element
	running     map[jsonrpc.ID]seat
	queuedBytes int
}

type lane struct {
	waiting               list.List
	running, runningBytes int
}

// A seat is what a running call takes of its lane.
type seat struct {
	lane  *lane
	bytes int
}

func newQueue() *queue {
	return &queue{
		mayStart: make(chan struct{}, 1),
		mayRead:  make(chan struct{}, 1),
		waiting:  map[jsonrpc.ID]*list.Element{},
		running:  map[jsonrpc.ID]seat{},
	}
}

// queueable leaves out subscriptions, which would keep their seats for ever.
func queueable(msg jsonrpc.Message) (*jsonrpc.Request, bool) {
	r, ok := msg.(*jsonrpc.Request)
	return r, ok && r.IsCall() && r.Method != methodListen
}

func weigh(r *jsonrpc.Request) int { return len(r.Method) + len(r.Params) + callOverhead }

func (q *queue) laneOf(r *jsonrpc.Request) *lane {
	if r.Method == "tools/call" || r.Method == "resources/read" {
		return &q.work
	}
	return &q.light
}

// expect counts a call from when it is read, which is some time before its push.
func (q *queue) expect(r *jsonrpc.Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.queuedBytes += weigh(r)
}

func (q *queue) isFull() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.queuedBytes >= maxQueuedBytes
}

func (q *queue) push(r *jsonrpc.Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting[r.ID] = q.laneOf(r).waiting.PushBack(r)
}

// start returns a call that may now run, or nil.
func (q *queue) start(unwritten int64) *jsonrpc.Request {
	q.mu.Lock()
	defer q.mu.Unlock()
	if unwritten > maxUnwritten {
		return nil
	}
	for _, l := range []*lane{&q.light, &q.work} {
		if l.waiting.Len() == 0 || l.running >= maxRunning || l.runningBytes >= maxRunningBytes {
			continue
		}
		r := q.remove(l.waiting.Front())
		l.running++
		l.runningBytes += weigh(r)
		q.running[r.ID] = seat{lane: l, bytes: weigh(r)}
		return r
	}
	return nil
}

// drop removes a call that has not started, and reports whether there was one.
func (q *queue) drop(id jsonrpc.ID) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	element := q.waiting[id]
	if element == nil {
		return false
	}
	q.remove(element)
	return true
}

func (q *queue) remove(element *list.Element) *jsonrpc.Request {
	r := element.Value.(*jsonrpc.Request)
	q.laneOf(r).waiting.Remove(element)
	delete(q.waiting, r.ID)
	q.queuedBytes -= weigh(r)
	signal(q.mayRead)
	return r
}

// answer frees a call's id, which the client may use again as soon as it has the
// reply. The seat stays taken until that is written.
func (q *queue) answer(id jsonrpc.ID) seat {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := q.running[id]
	delete(q.running, id)
	return taken
}

func (q *queue) vacate(taken seat) {
	if taken.lane == nil {
		return
	}
	q.mu.Lock()
	taken.lane.running--
	taken.lane.runningBytes -= taken.bytes
	q.mu.Unlock()
	q.wake()
}

// wake signals only if a call waits, which spares a lone call a switch of goroutines.
func (q *queue) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) > 0 {
		signal(q.mayStart)
	}
}
