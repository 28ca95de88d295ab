//go:build real && linux

package servers

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// A Document is the path of one of Kubernetes' OpenAPI documents.
type Document string

// Version 2 describes the whole API, and version 3 has a document for each group.
const (
	V2     Document = "/openapi/v2"
	V3Core Document = "/openapi/v3/api/v1"
	V3Apps Document = "/openapi/v3/apis/apps/v1"
)

// Kubernetes is a running API server. It has no nodes and no controllers, so
// objects are stored and nothing acts on them.
type Kubernetes struct {
	Client
	// Token belongs to a cluster administrator.
	Token string
	// CertificateFile holds the server's certificate and the authority that it made up.
	CertificateFile string
}

// BridgeArgs returns what harness.Command needs to serve one of the documents.
func (k *Kubernetes) BridgeArgs(document Document) []string {
	return []string{
		"KUBERNETES_TOKEN=" + k.Token,
		"--key-env", "KUBERNETES_TOKEN",
		"--ca-cert", k.CertificateFile,
		"--spec", k.BaseURL + string(document),
		"--base-url", k.BaseURL,
	}
}

func startKubernetes(processes *processGroup, free ports) (*Kubernetes, error) {
	etcdURL, err := startEtcd(processes, free)
	if err != nil {
		return nil, err
	}
	token := rand.Text()
	tokenFile := filepath.Join(processes.folder, "tokens.csv")
	err = os.WriteFile(tokenFile, []byte(token+",admin,admin,system:masters\n"), 0o600)
	if err != nil {
		return nil, err
	}
	keyFile := filepath.Join(processes.folder, "service-accounts.key")
	err = writeSigningKey(keyFile)
	if err != nil {
		return nil, err
	}

	origin := "https://127.0.0.1:" + free.kubernetes
	certificates := filepath.Join(processes.folder, "certificates")
	server, err := processes.start(harness.Cache("kubernetes", "bin", "kube-apiserver"),
		"--etcd-servers", etcdURL,
		// This etcd is too old to keep the cache current, which makes watches time out.
		"--watch-cache=false",
		"--bind-address", "127.0.0.1",
		"--secure-port", free.kubernetes,
		"--cert-dir", certificates,
		// The reconciler would refuse to advertise a loopback address.
		"--advertise-address", "127.0.0.1",
		"--endpoint-reconciler-type", "none",
		"--service-cluster-ip-range", "10.0.0.0/24",
		"--token-auth-file", tokenFile,
		"--authorization-mode", "RBAC",
		"--service-account-issuer", origin,
		"--service-account-key-file", keyFile,
		"--service-account-signing-key-file", keyFile,
		// No controller makes the default account that a pod would need.
		"--disable-admission-plugins", "ServiceAccount",
	)
	if err != nil {
		return nil, err
	}
	kubernetes := &Kubernetes{
		Client:          Client{BaseURL: origin, Authorization: "Bearer " + token},
		Token:           token,
		CertificateFile: filepath.Join(certificates, "apiserver.crt"),
	}
	err = server.await(kubernetes.trustCertificate)
	if err != nil {
		return nil, err
	}
	return kubernetes, server.await(func() error { return kubernetes.probe("/readyz") })
}

// trustCertificate fails until the server has written its certificate.
func (k *Kubernetes) trustCertificate() error {
	certificates, err := os.ReadFile(k.CertificateFile)
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(certificates) {
		return fmt.Errorf("%s holds no certificate", k.CertificateFile)
	}
	k.transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	return nil
}

// startEtcd returns the URL that clients use.
func startEtcd(processes *processGroup, free ports) (string, error) {
	clientURL := "http://127.0.0.1:" + free.etcd
	peerURL := "http://127.0.0.1:" + free.etcdPeer
	server, err := processes.start(harness.Cache("kubernetes", "bin", "etcd"),
		"--data-dir", filepath.Join(processes.folder, "etcd"),
		"--listen-client-urls", clientURL,
		"--advertise-client-urls", clientURL,
		"--listen-peer-urls", peerURL,
		"--initial-advertise-peer-urls", peerURL,
		"--initial-cluster", "default="+peerURL,
	)
	if err != nil {
		return "", err
	}
	etcd := Client{BaseURL: clientURL}
	return clientURL, server.await(func() error { return etcd.probe("/health") })
}

// writeSigningKey writes the key for service account tokens, without which the
// API server does not start.
func writeSigningKey(path string) error {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	block := &pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}
	return os.WriteFile(path, pem.EncodeToMemory(block), 0o600)
}
