package cli

import (
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A pipeEnd joins a client to a server in this process, and hands over messages as they
// are. The SDK's own pair encodes each again and refuses one of over 16 MiB, which would
// lose a write's answer.
type pipeEnd struct {
	in, out chan jsonrpc.Message
	closed  chan struct{}
	close   func()
}

func newPipe() (near, far *pipeEnd) {
	there, back := make(chan jsonrpc.Message), make(chan jsonrpc.Message)
	closed := make(chan struct{})
	closeBoth := sync.OnceFunc(func() { close(closed) })
	near = &pipeEnd{in: back, out: there, closed: closed, close: closeBoth}
	far = &pipeEnd{in: there, out: back, closed: closed, close: closeBoth}
	return near, far
}

func (p *pipeEnd) Connect(context.Context) (mcp.Connection, error) { return p, nil }

func (p *pipeEnd) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-p.in:
		return message, nil
	case <-p.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *pipeEnd) Write(ctx context.Context, message jsonrpc.Message) error {
	select {
	case p.out <- message:
		return nil
	case <-p.closed:
		return io.ErrClosedPipe
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *pipeEnd) Close() error {
	p.close()
	return nil
}

func (p *pipeEnd) SessionID() string { return "" }
