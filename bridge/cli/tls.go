package cli

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"os"

	"github.com/logosmcp/logos-mcp/bridge/internal/trust"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
)

// A tlsConfig holds the certificates with which an API is reached.
type tlsConfig struct {
	caFile, certFile, keyFile string
	pin                       string
}

func (c tlsConfig) readPin() (string, error) {
	if c.pin == "" {
		return "", nil
	}
	pin, err := trust.ParsePin(c.pin)
	if err != nil {
		return "", fmt.Errorf("--tls-pin: %w", err)
	}
	return pin, nil
}

func (c tlsConfig) newClient() (*http.Client, error) {
	transport := upstream.NewTransport()
	transport.TLSClientConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	if c.caFile != "" {
		roots, err := systemRootsWith(c.caFile)
		if err != nil {
			return nil, fmt.Errorf("--ca-cert: %w", err)
		}
		transport.TLSClientConfig.RootCAs = roots
	}
	if c.certFile != "" || c.keyFile != "" {
		pair, err := tls.LoadX509KeyPair(c.certFile, cmp.Or(c.keyFile, c.certFile))
		if err != nil {
			return nil, fmt.Errorf("--client-cert and --client-key: %w", err)
		}
		transport.TLSClientConfig.Certificates = []tls.Certificate{pair}
	}
	return &http.Client{Transport: transport}, nil
}

func systemRootsWith(file string) (*x509.CertPool, error) {
	pem, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if !roots.AppendCertsFromPEM(bytes.TrimPrefix(pem, []byte("\uFEFF"))) {
		return nil, fmt.Errorf("%s holds no PEM certificate", file)
	}
	return roots, nil
}
