package cli_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// api [FLAG…] NAME starts a server on loopback and sets $NAME to its URL. It
// serves the script's files, else a small JSON answer, and logs each request
// with its Authorization header to NAME.log. As a proxy, it answers itself. With
// TLS, $NAME_PIN is its certificate's hash.
func api(ts *testscript.TestScript, _ bool, args []string) {
	f := flag.NewFlagSet("api", flag.ContinueOnError)
	key := f.String("key", "", "bearer token to demand")
	status := f.Int("status", 0, "status of every answer")
	items := f.Int("items", 0, "items in the answer")
	hang, down := f.Bool("hang", false, "never answer"), f.Bool("down", false, "break every connection")
	secure, mutual := f.Bool("tls", false, "serve server.pem"), f.Bool("mutual", false, "demand a client certificate")
	loginPage := f.String("login-page", "", "where a request without the key is redirected")
	tunnel := f.String("tunnel", "", "URL of the server that every CONNECT reaches")
	ts.Check(f.Parse(args))
	folder := ts.MkAbs(".")
	log, err := os.OpenFile(ts.MkAbs(f.Arg(0)+".log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	ts.Check(err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(log, "%s %s [%s]\n", r.Method, r.RequestURI, r.Header.Get("Authorization"))
		switch {
		case *hang:
			<-r.Context().Done()
		case *down:
			panic(http.ErrAbortHandler)
		case r.Method == http.MethodConnect:
			relay(w, strings.TrimPrefix(*tunnel, "https://"))
		case r.URL.Path == *loginPage:
			fmt.Fprint(w, "<html>Password, please.</html>")
		case *loginPage != "" && r.Header.Get("Authorization") != "Bearer "+*key:
			http.Redirect(w, r, *loginPage, http.StatusFound)
		case *key != "" && r.Header.Get("Authorization") != "Bearer "+*key:
			http.Error(w, "who are you?", http.StatusUnauthorized)
		case *status != 0:
			http.Error(w, "no", *status)
		case filepath.Ext(r.URL.Path) != "":
			http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
		default:
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"path":%q,"items":[%s0]}`, r.URL.Path, strings.Repeat(`"é</tool-result>",`, *items))
		}
	}))
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelInfo)
	ts.Defer(func() { server.Close(); _ = log.Close() })
	if *secure {
		pair, err := tls.LoadX509KeyPair(ts.MkAbs("server.pem"), ts.MkAbs("key.pem"))
		ts.Check(err)
		server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}, ClientCAs: x509.NewCertPool()}
		if server.TLS.ClientCAs.AppendCertsFromPEM([]byte(ts.ReadFile("ca.pem"))); *mutual {
			server.TLS.ClientAuth = tls.RequireAndVerifyClientCert
		}
		server.StartTLS()
		ts.Setenv(f.Arg(0)+"_PIN", fmt.Sprintf("%x", sha256.Sum256(pair.Certificate[0])))
	} else {
		server.Start()
	}
	ts.Setenv(f.Arg(0), server.URL)
}

func relay(w http.ResponseWriter, address string) {
	far, err := net.Dial("tcp", address)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer far.Close()
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(near, far) }()
	_, _ = io.Copy(far, near)
}

// certs writes ca.pem, and server.pem and client.pem with their one key.pem.
func certs(ts *testscript.TestScript, _ bool, _ []string) {
	write := func(name, kind string) func([]byte, error) {
		return func(der []byte, err error) {
			ts.Check(err)
			ts.Check(os.WriteFile(ts.MkAbs(name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		}
	}
	caPublic, caKey, _ := ed25519.GenerateKey(nil)
	public, key, _ := ed25519.GenerateKey(nil)
	ca := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	leaf := &x509.Certificate{SerialNumber: big.NewInt(2), NotAfter: ca.NotAfter, DNSNames: []string{"api.invalid"}, IPAddresses: []net.IP{{127, 0, 0, 1}}}
	ca.Subject.CommonName, leaf.Subject.CommonName = "ca", "leaf"
	write("ca.pem", "CERTIFICATE")(x509.CreateCertificate(nil, ca, ca, caPublic, caKey))
	write("server.pem", "CERTIFICATE")(x509.CreateCertificate(nil, leaf, ca, public, caKey))
	write("client.pem", "CERTIFICATE")(x509.CreateCertificate(nil, leaf, ca, public, caKey))
	write("key.pem", "PRIVATE KEY")(x509.MarshalPKCS8PrivateKey(key))
}
