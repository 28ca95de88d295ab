package transport

import (
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// connections follows a server's connections, so that a stop can let the peers
// close them.
type connections struct {
	draining atomic.Bool
	changed  chan struct{}

	mu     sync.Mutex
	states map[net.Conn]http.ConnState
}

func newConnections() *connections {
	return &connections{changed: make(chan struct{}, 1), states: map[net.Conn]http.ConnState{}}
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if state == http.StateClosed || state == http.StateHijacked {
		delete(c.states, conn)
	} else {
		c.states[conn] = state
	}
	signal(c.changed)
}

// drain makes each response the last on its connection. It returns when no
// connection is left, or all have been unused for quiet.
func (c *connections) drain(quiet time.Duration) {
	c.draining.Store(true)
	for c.count() > 0 {
		select {
		case <-c.changed:
		case <-time.After(quiet):
			if c.closeIfUnused() {
				return
			}
		}
	}
}

func (c *connections) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.states)
}

// closeIfUnused closes every connection, unless one carries a request.
func (c *connections) closeIfUnused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, state := range c.states {
		if state == http.StateActive {
			return false
		}
	}
	for conn := range c.states {
		_ = conn.Close()
	}
	return true
}

// A response announces the end of its connection during a drain, and gives up
// on a peer that does not read, which would otherwise hold up the drain for ever.
type response struct {
	http.ResponseWriter
	conns   *connections
	timeout time.Duration
}

// begin comes before each write. The header is set this late since the SDK
// sets its own, and since a call may have begun before the drain.
func (r *response) begin() {
	if r.conns.draining.Load() {
		r.Header().Set("Connection", "close")
	}
	r.deadline(time.Now().Add(r.timeout))
}

func (r *response) deadline(t time.Time) {
	_ = http.NewResponseController(r.ResponseWriter).SetWriteDeadline(t) // fails only on a closed connection
}

func (r *response) WriteHeader(status int) {
	r.begin()
	defer r.deadline(time.Time{})
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(p []byte) (int, error) {
	r.begin()
	defer r.deadline(time.Time{})
	return r.ResponseWriter.Write(p)
}

func (r *response) Flush() {
	r.begin()
	defer r.deadline(time.Time{})
	_ = http.NewResponseController(r.ResponseWriter).Flush() // the next Write reports a failure
}

func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }
