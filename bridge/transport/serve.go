package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Listen opens addr, which is HOST:PORT, or a bare port ("8080" or ":8080") for
// loopback. With o.NoAuth it refuses any address but loopback.
func Listen(addr string, o HTTPOptions) (net.Listener, error) {
	hostport := addr
	if !strings.Contains(addr, ":") {
		hostport = ":" + addr
	}
	host, port, err := net.SplitHostPort(hostport)
	if err != nil || port == "" || strings.Trim(port, "0123456789") != "" {
		return nil, fmt.Errorf("cannot listen on %q: want a port, or HOST:PORT", addr)
	}
	tcp, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: %w", addr, err)
	}
	if o.NoAuth && !tcp.IP.IsLoopback() {
		return nil, catalog.SetCallers.Errorf("serving without authentication is for loopback addresses only, and %q is not one", addr)
	}
	return listenConfig().Listen(context.Background(), "tcp", tcp.String())
}

// Serve answers requests on l, over TLS if the files are named, and closes l.
//
// When ctx ends, Serve takes no new connections, ends subscriptions, lets
// calls finish, and returns nil. Connections that are kept alive are served
// once more, and closed only after a second with no traffic.
func Serve(ctx context.Context, l net.Listener, h http.Handler, certFile, keyFile string) error {
	return serve(ctx, l, h, certFile, keyFile, patience{
		header: 10 * time.Second,
		body:   time.Minute,
		write:  time.Minute,
		quiet:  time.Second,
	})
}

// patience is how long a peer may take. None of it bounds a call.
type patience struct {
	header, body time.Duration // to send these parts of a request
	write        time.Duration // to take one piece of a response
	quiet        time.Duration // to use an open connection while the server stops
}

func serve(ctx context.Context, l net.Listener, h http.Handler, certFile, keyFile string, p patience) error {
	defer func() { _ = l.Close() }()
	conns := newConnections()
	base := context.WithValue(context.WithoutCancel(ctx), stopKey{}, ctx)
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			reply := &response{ResponseWriter: w, conns: conns, timeout: p.write}
			defer reply.begin() // for what net/http writes afterwards
			h.ServeHTTP(reply, r)
		}),
		BaseContext:       func(net.Listener) context.Context { return base },
		ConnState:         conns.track,
		ReadHeaderTimeout: p.header,
		ReadTimeout:       p.body, // net/http lifts it once the body is read
		// Longer than load balancers keep theirs, so that they are the side that closes.
		IdleTimeout:    11 * time.Minute,
		MaxHeaderBytes: 64 << 10,
		// Not the standard logger, which a program that holds secrets silences:
		// net/http's client quotes an API's stray bytes there.
		ErrorLog: log.New(os.Stderr, "", log.LstdFlags),
	}
	run := server.Serve
	if (certFile == "") != (keyFile == "") {
		return errors.New("TLS needs both a certificate file and a key file")
	}
	if certFile != "" {
		cert, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return fmt.Errorf("loading the TLS certificate %s and key %s: %w", certFile, keyFile, err)
		}
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{cert}}
		run = func(l net.Listener) error { return server.ServeTLS(l, "", "") }
	}

	ended := make(chan error, 1)
	go func() { ended <- run(l) }()
	select {
	case err := <-ended:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	// Shutdown alone would lose calls: it drops a request that is on its way over
	// an open connection, and a proxy may not send a POST again.
	emptyBacklog(l)
	_ = l.Close()
	err := <-ended
	if errors.Is(err, net.ErrClosed) {
		err = nil
	}
	conns.drain(p.quiet)
	return errors.Join(err, server.Shutdown(base))
}
