package transport

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestEmptyBacklogKeepsOldConnectionsAndIgnoresNew(t *testing.T) {
	l, err := Listen("0", HTTPOptions{})
	check(t, err)
	defer func() { _ = l.Close() }()
	s := &service{t: t, addr: l.Addr().String()}
	early := s.dial()
	accepted, err := l.Accept()
	check(t, err)
	defer func() { _ = accepted.Close() }()

	emptyBacklog(l)
	if late, err := net.DialTimeout("tcp", s.addr, 50*time.Millisecond); err == nil {
		_ = late.Close()
		t.Error("a connection was completed that closing the listener would reset")
	}
	_, err = early.Write([]byte{1})
	check(t, err)
	_, err = accepted.Read(make([]byte, 1))
	check(t, err)
}

// A proxy sends a POST again only if it could not connect, so a call that has
// connected must be answered. Without emptyBacklog a stop loses about one.
func TestStopLosesNoCallThatConnected(t *testing.T) {
	const stops, callers = 10, 8
	var lost atomic.Int64
	for range stops {
		l, err := Listen("0", HTTPOptions{})
		check(t, err)
		serving, stop := context.WithCancel(t.Context())
		calling, hangUp := context.WithCancel(t.Context())
		var calls sync.WaitGroup
		for range callers {
			calls.Go(func() { lost.Add(callUntilRefused(calling, l.Addr().String())) })
		}
		time.AfterFunc(20*time.Millisecond, stop)
		p := ample
		p.quiet = time.Minute
		check(t, serve(serving, l, http.NotFoundHandler(), "", "", p))
		hangUp()
		calls.Wait()
	}
	if lost.Load() > 0 {
		t.Errorf("%d stops lost %d calls", stops, lost.Load())
	}
}

// callUntilRefused makes each call on a new connection, and counts those that get no answer.
func callUntilRefused(ctx context.Context, address string) (lost int64) {
	for {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return lost
		}
		_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
		_, _ = io.WriteString(conn, "POST / HTTP/1.0\r\nContent-Length: 0\r\n\r\n")
		answer, _ := io.ReadAll(conn)
		_ = conn.Close()
		if len(answer) == 0 {
			lost++
		}
	}
}
