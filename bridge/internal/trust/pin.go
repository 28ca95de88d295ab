// Package trust pins a server's certificate, and explains why one was refused.
package trust

import (
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// ParsePin returns a certificate's SHA-256 as Fingerprint writes it.
func ParsePin(pin string) (string, error) {
	// OpenSSL prints a label and "=" before it.
	digits := pin[strings.LastIndex(pin, "=")+1:]
	sum, err := hex.DecodeString(strings.ReplaceAll(strings.TrimSpace(digits), ":", ""))
	if err != nil || len(sum) != sha256.Size {
		return "", errors.New("a pin is a certificate's SHA-256: 64 hex digits, with or without colons")
	}
	return hex.EncodeToString(sum), nil
}

// Fingerprint returns a certificate's SHA-256 in hex.
func Fingerprint(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.Raw)
	return hex.EncodeToString(sum[:])
}

// A MismatchError is a certificate other than the pinned one.
type MismatchError struct {
	Fingerprint string
}

func (e *MismatchError) Error() string {
	return "the server's certificate is not the pinned one; its SHA-256 is " + e.Fingerprint
}

// Pin returns a transport that accepts only the pinned certificate from one
// origin, and treats all others as before.
func Pin(transport http.RoundTripper, origin *url.URL, pin string) (http.RoundTripper, error) {
	want, err := ParsePin(pin)
	if err != nil {
		return nil, err
	}
	usual, ok := cmp.Or(transport, http.DefaultTransport).(*http.Transport)
	if !ok {
		return nil, fmt.Errorf("a pin needs an *http.Transport, not %T", transport)
	}
	pinned := usual.Clone()
	usualConfig := cmp.Or(pinned.TLSClientConfig, &tls.Config{})
	pinned.TLSClientConfig = usualConfig.Clone()
	// The check below takes the place of the one by authority, name and date.
	pinned.TLSClientConfig.InsecureSkipVerify = true
	pinned.TLSClientConfig.VerifyConnection = func(state tls.ConnectionState) error {
		got := Fingerprint(state.PeerCertificates[0])
		if got != want {
			return &MismatchError{Fingerprint: got}
		}
		return nil
	}
	// net/http would hold a proxy's own certificate to the pin too.
	pinned.DialTLSContext = nil
	if hasTLSProxy(usual, origin) {
		usualConfig.NextProtos = nil // A tunnel is asked for in HTTP/1.
		pinned.DialTLSContext = (&tls.Dialer{Config: usualConfig}).DialContext
	}
	return pinningTransport{origin: origin, pinned: pinned, usual: usual}, nil
}

func hasTLSProxy(transport *http.Transport, origin *url.URL) bool {
	if transport.Proxy == nil {
		return false
	}
	proxy, _ := transport.Proxy(&http.Request{URL: origin})
	return proxy != nil && proxy.Scheme == "https"
}

type pinningTransport struct {
	origin        *url.URL
	pinned, usual http.RoundTripper
}

func (t pinningTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if catalog.SameOrigin(r.URL, t.origin) {
		return t.pinned.RoundTrip(r)
	}
	return t.usual.RoundTrip(r)
}
