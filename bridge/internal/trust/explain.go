package trust

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Explain returns an error that names the cause and the cure if a handshake failed
// over a certificate, and otherwise nil. Only the API's own can be pinned.
func Explain(err error, isAPI bool) error {
	mismatch, ok := errors.AsType[*MismatchError](err)
	if ok {
		return &catalog.SettingError{Setting: catalog.SetPin, Err: mismatch}
	}
	op, _ := errors.AsType[*net.OpError](err)
	// A server that wants a client's certificate ends the handshake with an
	// alert, whose type crypto/tls does not export.
	if op != nil && op.Op == "remote error" {
		return catalog.SetCertificates.Errorf("the server ended the handshake: %w", err)
	}
	refusal, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok || len(refusal.UnverifiedCertificates) == 0 {
		return nil
	}
	certificate := refusal.UnverifiedCertificates[0]
	cause, anAuthorityHelps := causeOf(refusal.Err, certificate)
	owner := "server"
	if op != nil && op.Op == "proxyconnect" {
		owner, isAPI = "proxy", false
	}
	cure := catalog.SetAuthority
	if isAPI && anAuthorityHelps {
		cure = catalog.SetPinOrAuthority
	} else if isAPI {
		cure = catalog.SetPin
	}
	return cure.Errorf("the %s's certificate %s (%w); its SHA-256 is %s", owner, cause, refusal.Err, Fingerprint(certificate))
}

func causeOf(err error, certificate *x509.Certificate) (cause string, anAuthorityHelps bool) {
	_, isForOthers := errors.AsType[x509.HostnameError](err)
	switch {
	case time.Now().After(certificate.NotAfter):
		return "has expired", false
	case time.Now().Before(certificate.NotBefore):
		return "is not valid yet", false
	case isForOthers:
		return "is for another name", false
	case bytes.Equal(certificate.RawIssuer, certificate.RawSubject):
		return "is self-signed", true
	}
	return "is not from a trusted authority", true
}
