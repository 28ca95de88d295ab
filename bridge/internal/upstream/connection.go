package upstream

import (
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/trust"
)

// NewTransport returns the default transport, sized for concurrent calls.
func NewTransport() *http.Transport {
	dialer := &net.Dialer{Timeout: 30 * time.Second, KeepAlive: 30 * time.Second, Control: limitUnsent}
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.DialContext = dialer.DialContext
	t.MaxIdleConns = 256
	t.MaxIdleConnsPerHost = 256
	t.MaxResponseHeaderBytes = 1 << 20
	return t
}

// A connection follows what net/http uses to send one request.
type connection struct {
	sought atomic.Bool
	used   atomic.Pointer[net.Conn]
}

func (c *connection) trace(r *http.Request) *http.Request {
	return r.WithContext(httptrace.WithClientTrace(r.Context(), &httptrace.ClientTrace{
		GetConn: func(string) { c.sought.Store(true) },
		GotConn: func(info httptrace.GotConnInfo) { c.used.Store(&info.Conn) },
	}))
}

// failure classifies an error that came in place of a response.
func (c *connection) failure(err error, isAPI bool) *call.Error {
	failure := call.Connection.Wrap(err)
	aboutCertificate := trust.Explain(err, isAPI)
	if aboutCertificate != nil {
		failure = call.Certificate.Wrap(aboutCertificate)
	}
	failure.Unsent = c.sought.Load() && c.used.Load() == nil
	return failure
}

// retire keeps the connection from carrying another request. After a crash,
// uvicorn and others close it unannounced, and a write that met that would have
// an unknown outcome.
func (c *connection) retire(response *http.Response) {
	used := c.used.Load()
	if used == nil {
		return
	}
	// net/http pools the connection before the body is closed. A request that
	// takes it meanwhile can write nothing, and is safely sent on another.
	_ = (*used).SetWriteDeadline(time.Now())
	response.Body = lastBody{ReadCloser: response.Body, conn: *used}
}

// A lastBody closes its connection too.
type lastBody struct {
	io.ReadCloser
	conn net.Conn
}

func (b lastBody) Close() error {
	defer b.conn.Close()
	return b.ReadCloser.Close()
}
