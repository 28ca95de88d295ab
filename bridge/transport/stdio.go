package transport

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Stdio returns a transport for one server session that exchanges JSON-RPC
// messages and batches, one a line.
//
// A line that is malformed, or longer than 16 MiB, gets an error and the
// session goes on. Ids come back exactly as they were written. A call that the
// client cancels gets no reply. When in ends, the session ends as soon as the
// calls in flight are answered: subscriptions are dropped, and requests to the
// client fail. Neither in nor out is ever closed.
//
// At most 1,024 tool calls run at once, and none starts while the client is behind
// with out. The others queue, and in is not read while the queue is full.
func Stdio(in io.Reader, out io.Writer) mcp.Transport {
	return stdio{in, out}
}

type stdio struct {
	in  io.Reader
	out io.Writer
}

func (s stdio) Connect(context.Context) (mcp.Connection, error) {
	c := &connection{
		ledger:   newLedger(s.out),
		queue:    newQueue(),
		incoming: make(chan jsonrpc.Message, 64),
		closed:   make(chan struct{}),
	}
	c.close = sync.OnceFunc(func() { close(c.closed) })
	// Nothing interrupts a read of standard input, so Read cannot do it itself.
	go c.run(bufio.NewReaderSize(s.in, 64<<10))
	return c, nil
}

type connection struct {
	ledger   *ledger
	queue    *queue
	incoming chan jsonrpc.Message
	readErr  error // set before incoming is closed
	closed   chan struct{}
	close    func()
}

// Read gives the SDK a call only when it may start. Any other message passes the
// calls that wait.
func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		if next := c.queue.start(c.ledger.out.unwritten.Load()); next != nil {
			return next, nil
		}
		select {
		case msg, ok := <-c.incoming:
			if !ok {
				return nil, c.readErr
			}
			if !c.intercept(msg) {
				return msg, nil
			}
		case <-c.queue.mayStart:
		case <-c.closed:
			return nil, io.EOF
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// intercept queues a call, or drops a queued one that the message cancels. It
// reports whether it did either.
func (c *connection) intercept(msg jsonrpc.Message) bool {
	if r, ok := queueable(msg); ok {
		c.queue.push(r)
		return true
	}
	r, ok := msg.(*jsonrpc.Request)
	if !ok || r.IsCall() || r.Method != methodCancelled {
		return false
	}
	id := rewrittenID(r)
	if !c.queue.drop(id) {
		return false
	}
	// The ledger withholds this reply, but the rest of a batch may have waited for it.
	inBatch := c.ledger.inBatch(id)
	c.ledger.send(&jsonrpc.Response{ID: id, Error: context.Canceled})
	if inBatch {
		_ = c.flush(nil) // The next write fails alike.
	}
	return true
}

func (c *connection) Write(ctx context.Context, msg jsonrpc.Message) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if reply, ok := msg.(*jsonrpc.Response); ok {
		seat := c.queue.answer(reply.ID)
		defer c.queue.vacate(seat)
	}
	c.ledger.send(msg)
	// If this is a question, its answer must be read however full the queue is.
	signal(c.queue.mayRead)
	return c.flush(nil)
}

func (c *connection) Close() error {
	c.close()
	return nil
}

func (c *connection) SessionID() string { return "" }

// run feeds Read until the input has ended and been answered, or until Close.
func (c *connection) run(in *bufio.Reader) {
	var (
		d    decoder
		msgs []jsonrpc.Message
		err  error
	)
	for err == nil {
		if !c.awaitRoom() {
			return
		}
		var line []byte
		var tooLong, refused bool
		if line, tooLong, err = readLine(in); len(line) == 0 && !tooLong {
			continue
		}
		envelopes, isBatch, syntaxErr := d.decode(line)
		switch {
		case tooLong:
			var id []byte
			if !isBatch {
				id = envelopes[0].id
			}
			err = c.refuse(invalid(id, fmt.Errorf("the message is over the limit of %d MiB", maxMessage>>20)), err)
		case errors.Is(syntaxErr, errBatchTooLong):
			err = c.refuse(invalid(nil, syntaxErr), err)
		case syntaxErr != nil:
			err = c.refuse(refusal(nil, jsonrpc.CodeParseError, "Parse error: "+syntaxErr.Error()), err)
		case len(envelopes) == 0:
			err = c.refuse(invalid(nil, errors.New("the batch is empty")), err)
		default:
			var overflowed bool
			msgs, refused = c.ledger.receive(msgs[:0], envelopes, isBatch)
			msgs, overflowed = c.makeRoom(msgs)
			if refused || overflowed {
				err = c.flush(err)
			}
			if !c.deliver(msgs) {
				return
			}
		}
	}
	if c.drain() {
		c.readErr = c.flush(err)
		close(c.incoming)
	}
}

// awaitRoom holds the input back while the queue is full, unless a running call needs
// an answer from it. It reports whether the connection is still open.
func (c *connection) awaitRoom() bool {
	for c.queue.isFull() && !c.ledger.isAsking() {
		select {
		case <-c.queue.mayRead:
		case <-c.closed:
			return false
		}
	}
	return true
}

// makeRoom counts a line's calls towards the queue. A line that was read although the
// queue is full has its calls refused, and only its other messages are returned.
func (c *connection) makeRoom(msgs []jsonrpc.Message) (_ []jsonrpc.Message, overflowed bool) {
	isFull := c.queue.isFull()
	kept := msgs[:0]
	for _, msg := range msgs {
		r, isCall := queueable(msg)
		if isCall && isFull {
			c.ledger.send(&jsonrpc.Response{ID: r.ID, Error: errQueueFull})
			overflowed = true
			continue
		}
		if isCall {
			c.queue.expect(r)
		}
		kept = append(kept, msg)
	}
	return kept, overflowed
}

func (c *connection) refuse(r *jsonrpc.Response, readErr error) error {
	c.ledger.reply(nil, r)
	return c.flush(readErr)
}

// flush writes what is queued, and returns the reason to stop reading, if any.
func (c *connection) flush(readErr error) error {
	defer c.queue.wake()
	if err := c.ledger.out.flush(); err != nil {
		return err
	}
	return readErr
}

// deliver reports whether the connection is still open.
func (c *connection) deliver(msgs []jsonrpc.Message) bool {
	for _, msg := range msgs {
		select {
		case c.incoming <- msg:
		case <-c.closed:
			return false
		}
	}
	return true
}

// drain waits for the replies still owed, since the SDK drops them once Read
// fails. It reports whether the connection is still open.
func (c *connection) drain() bool {
	for {
		failures, settled := c.ledger.abandon()
		if open := c.deliver(failures); settled || !open {
			return open
		}
		select {
		case <-c.ledger.changed:
		case <-c.closed:
			return false
		}
	}
}
