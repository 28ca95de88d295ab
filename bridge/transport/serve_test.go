package transport

import (
	"bufio"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestListen(t *testing.T) {
	for _, addr := range []string{"0", ":0", "localhost:0", "127.0.0.1:0"} {
		l, err := Listen(addr, HTTPOptions{NoAuth: true})
		check(t, err)
		if !l.Addr().(*net.TCPAddr).IP.IsLoopback() {
			t.Errorf("%s is bound to %s", addr, l.Addr())
		}
		check(t, l.Close())
	}
	for addr, want := range map[string]string{
		"0.0.0.0:0": "loopback", "[::]:0": "loopback",
		"": "HOST:PORT", "localhost": "HOST:PORT", "http://localhost:1": "HOST:PORT", "70000": "invalid port",
	} {
		_, err := Listen(addr, HTTPOptions{NoAuth: true})
		contains(t, fmt.Sprint(err), want)
	}
}

func startTLS(t *testing.T, p patience) *service {
	key := newKey(t)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	check(t, err)
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})...)
	file := filepath.Join(t.TempDir(), "tls.pem")
	check(t, os.WriteFile(file, both, 0o600))

	s := startWith(t, HTTPOptions{Token: "secret"}, file, file, p)
	s.url = "https://" + s.addr
	s.transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
	s.transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(both)
	return s
}

// eachProtocol runs test against HTTP/1.1 in the clear and HTTP/2 over TLS.
func eachProtocol(t *testing.T, p patience, test func(*testing.T, *service)) {
	for name, start := range map[string]func(*testing.T) *service{
		"HTTP/1.1": func(t *testing.T) *service { return startWith(t, HTTPOptions{Token: "secret"}, "", "", p) },
		"HTTP/2.0": func(t *testing.T) *service { return startTLS(t, p) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t)
			contains(t, s.call("who"), name, `"token|"`)
			test(t, s)
		})
	}
}

func TestServeRefusesBadTLSFiles(t *testing.T) {
	for want, files := range map[string][2]string{"needs both": {"", "key.pem"}, "missing.pem": {"missing.pem", "missing.pem"}} {
		l, err := Listen("0", HTTPOptions{})
		check(t, err)
		contains(t, fmt.Sprint(Serve(t.Context(), l, http.NotFoundHandler(), files[0], files[1])), want)
	}
}

func TestStopFinishesCallsAndEndsSubscriptions(t *testing.T) {
	eachProtocol(t, ample, func(t *testing.T, s *service) {
		stream, err := s.RoundTrip(s.request("POST", "/mcp", listenLine("7"), "Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", methodListen))
		check(t, err)
		defer func() { _ = stream.Body.Close() }()
		session := s.session("", nil)
		call := background(func() string { return callText(t.Context(), session, &mcp.CallToolParams{Name: "wait"}) })
		await(t, s.started)

		s.stop()
		events, err := io.ReadAll(stream.Body)
		check(t, err)
		contains(t, string(events), "acknowledged", `"id":7,"result"`)
		select {
		case err := <-s.stopped:
			t.Fatalf("stopped with a call in flight: %v", err)
		case <-time.After(20 * ample.quiet):
		}
		close(s.release)
		contains(t, await(t, call), "released")
		check(t, await(t, s.stopped))
	})
}

func (s *service) dial() net.Conn {
	conn, err := net.Dial("tcp", s.addr)
	check(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// A proxy cannot know that the server is stopping when it reuses a connection.
func TestStopServesOpenConnectionsOnceMore(t *testing.T) {
	p := ample
	p.quiet = time.Minute
	s := startWith(t, HTTPOptions{NoAuth: true}, "", "", p)
	conn := s.dial()
	replies := bufio.NewReader(conn)
	s.stop()
	for last := false; !last; {
		check(t, s.request("POST", "/mcp", callLine("1", "who")).Write(conn))
		response, err := http.ReadResponse(replies, nil)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		check(t, err)
		check(t, response.Body.Close())
		contains(t, string(body), "anonymous")
		last = response.Close
	}
	check(t, await(t, s.stopped))
}

func TestStopOutlastsACallerThatDoesNotRead(t *testing.T) {
	p := ample
	p.write = 50 * time.Millisecond
	s := startWith(t, HTTPOptions{NoAuth: true}, "", "", p)
	conn := s.dial()
	check(t, s.request("POST", "/mcp", callLine("1", "large")).Write(conn))
	_, err := conn.Read(make([]byte, 1))
	check(t, err)
	s.stop()
	check(t, await(t, s.stopped))
}

func TestSlowSendersAreCutOff(t *testing.T) {
	p := ample
	p.header, p.body = 50*time.Millisecond, 50*time.Millisecond
	s := startWith(t, HTTPOptions{NoAuth: true}, "", "", p)
	const head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAccept: */*\r\nContent-Length: 9\r\n"
	for _, part := range []string{head, head + "\r\n{"} {
		conn := s.dial()
		_, err := io.WriteString(conn, part)
		check(t, err)
		check(t, conn.SetReadDeadline(time.Now().Add(30*time.Second)))
		_, err = io.Copy(io.Discard, conn)
		check(t, err)
	}
}

func TestTimeOutsSpareLongCalls(t *testing.T) {
	const limit = 500 * time.Millisecond
	eachProtocol(t, patience{limit, limit, limit, limit}, func(t *testing.T, s *service) {
		time.AfterFunc(2*limit, func() { close(s.release) })
		contains(t, callText(t.Context(), s.session("", nil), &mcp.CallToolParams{Name: "wait", Meta: mcp.Meta{"progressToken": 1}}), "released")
	})
}
