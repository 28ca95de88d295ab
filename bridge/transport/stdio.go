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
	incoming chan jsonrpc.Message
	readErr  error // set before incoming is closed
	closed   chan struct{}
	close    func()
}

func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case msg, ok := <-c.incoming:
		if !ok {
			return nil, c.readErr
		}
		return msg, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *connection) Write(ctx context.Context, msg jsonrpc.Message) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c.ledger.send(msg)
	return c.ledger.out.flush()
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
			if msgs, refused = c.ledger.receive(msgs[:0], envelopes, isBatch); refused {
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

func (c *connection) refuse(r *jsonrpc.Response, readErr error) error {
	c.ledger.reply(nil, r)
	return c.flush(readErr)
}

// flush writes what is queued, and returns the reason to stop reading, if any.
func (c *connection) flush(readErr error) error {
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
