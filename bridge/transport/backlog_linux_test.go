package transport

import (
	"net"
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
