package transport

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	methodListen    = "subscriptions/listen"
	methodCancelled = "notifications/cancelled"
)

// A ledger knows which side of a stdio session owes the other a reply, and
// queues the server's messages on out.
type ledger struct {
	out     lineWriter
	changed chan struct{} // signalled when abandon may have more to say

	mu    sync.Mutex
	calls map[jsonrpc.ID]call     // from the client, not yet answered
	owed  int                     // calls whose answer is waited for
	asked map[jsonrpc.ID]struct{} // to the client, not yet answered
}

type call struct {
	batch             *batch // nil for a call on a line of its own
	listen, cancelled bool
}

type batch struct {
	replies []*jsonrpc.Response
	open    int
}

func newLedger(out io.Writer) *ledger {
	return &ledger{
		out:     lineWriter{out: out},
		changed: make(chan struct{}, 1),
		calls:   map[jsonrpc.ID]call{},
		asked:   map[jsonrpc.ID]struct{}{},
	}
}

// receive appends one line's valid messages to msgs, and queues errors for the
// others. It reports whether there were any such.
func (l *ledger) receive(msgs []jsonrpc.Message, line []envelope, isBatch bool) (_ []jsonrpc.Message, refused bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var b *batch
	if isBatch {
		b = &batch{open: 1}
		defer l.release(b)
	}
	for i := range line {
		msg, err := line[i].message()
		id := line[i].id
		switch msg := msg.(type) {
		case *jsonrpc.Response:
			delete(l.asked, msg.ID)
		case *jsonrpc.Request:
			if _, taken := l.calls[msg.ID]; taken {
				// With the id, this would pass for the answer to the call that still runs.
				id, err = nil, fmt.Errorf("the id %.200s belongs to a call in flight", id)
			} else {
				err = l.admit(msg, b)
			}
		}
		if err != nil {
			l.reply(b, invalid(id, err))
			refused = true
			continue
		}
		msgs = append(msgs, msg)
	}
	return msgs, refused
}

func (l *ledger) admit(r *jsonrpc.Request, b *batch) error {
	switch {
	case !r.IsCall():
		if r.Method == methodCancelled {
			l.cancel(r)
		}
	case r.Method == methodListen:
		if b != nil {
			return errors.New(methodListen + " cannot be part of a batch")
		}
		l.calls[r.ID] = call{listen: true}
	default:
		l.calls[r.ID] = call{batch: b}
		l.owed++
		if b != nil {
			b.open++
		}
	}
	return nil
}

// cancel withholds the reply to the call that r names.
func (l *ledger) cancel(r *jsonrpc.Request) {
	id := cancelledID(r)
	if c, ok := l.calls[id]; ok {
		c.cancelled = true
		l.calls[id] = c
	}
}

// send queues a message from the server.
func (l *ledger) send(msg jsonrpc.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch msg := msg.(type) {
	case *jsonrpc.Request:
		if msg.IsCall() {
			l.asked[msg.ID] = struct{}{}
		}
		msg.Params = restoreSubscriptionID(msg.Params)
		l.out.add(func(b []byte) []byte { return appendRequest(b, msg) })
	case *jsonrpc.Response:
		c := l.calls[msg.ID]
		if c.listen {
			msg.Result = restoreSubscriptionID(msg.Result)
		} else {
			l.owed--
		}
		delete(l.calls, msg.ID)
		if !c.cancelled {
			l.reply(c.batch, msg)
		}
		if c.batch != nil {
			l.release(c.batch)
		}
	}
	signal(l.changed)
}

func (l *ledger) reply(b *batch, r *jsonrpc.Response) {
	if b != nil {
		b.replies = append(b.replies, r)
		return
	}
	l.out.add(func(line []byte) []byte { return appendResponse(line, r) })
}

// release queues a batch's reply once nothing in it is open.
func (l *ledger) release(b *batch) {
	if b.open--; b.open == 0 && len(b.replies) > 0 {
		l.out.add(func(line []byte) []byte { return appendBatch(line, b.replies) })
	}
}

// isAsking reports whether the server waits for an answer from the client.
func (l *ledger) isAsking() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.asked) > 0
}

// inBatch reports whether a call in flight came as part of a batch.
func (l *ledger) inBatch(id jsonrpc.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.calls[id].batch != nil
}

// abandon answers, for a client that can no longer do so, what the server has
// asked of it. It reports whether the client is owed nothing more.
func (l *ledger) abandon() (failures []jsonrpc.Message, settled bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id := range l.asked {
		failures = append(failures, &jsonrpc.Response{ID: id, Error: errors.New("the client closed its input without answering")})
	}
	clear(l.asked)
	return failures, l.owed == 0
}

func invalid(id []byte, cause error) *jsonrpc.Response {
	return refusal(id, jsonrpc.CodeInvalidRequest, "Invalid request: "+cause.Error())
}

func refusal(id []byte, code int64, message string) *jsonrpc.Response {
	return &jsonrpc.Response{ID: makeID(id), Error: &jsonrpc.Error{Code: code, Message: message}}
}

// signal wakes the reader of a channel with room for one, now or when it next looks.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
