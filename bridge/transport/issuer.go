package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// These bound one request to the issuer.
const (
	issuerTimeout   = 10 * time.Second
	maxIssuerAnswer = 1 << 20
)

// isSafeURL reports whether nobody between here and the address can alter its answers.
func isSafeURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "https" || isLoopback(u.Hostname()))
}

// discoverKeys returns the URL of an issuer's signing keys.
func discoverKeys(ctx context.Context, issuer string) (string, error) {
	var problems []error
	for _, address := range metadataURLs(issuer) {
		keysURL, err := readMetadata(ctx, address, issuer)
		if err == nil {
			return keysURL, nil
		}
		problems = append(problems, fmt.Errorf("%s: %w", address, err))
		_, isUnreachable := errors.AsType[*url.Error](err)
		if isUnreachable {
			break
		}
	}
	return "", errors.Join(problems...)
}

// metadataURLs lists where an issuer may describe itself. OpenID Connect puts the
// well-known part after the issuer's path, RFC 8414 puts it before, and servers mix the two.
func metadataURLs(issuer string) []string {
	const openID, oauth = "/.well-known/openid-configuration", "/.well-known/oauth-authorization-server"
	u, err := url.Parse(issuer)
	if err != nil {
		return nil
	}
	origin, path := u.Scheme+"://"+u.Host, strings.TrimSuffix(u.EscapedPath(), "/")
	return slices.Compact([]string{origin + path + openID, origin + openID + path, origin + oauth + path, origin + path + oauth})
}

func readMetadata(ctx context.Context, address, issuer string) (keysURL string, err error) {
	var metadata struct {
		Issuer  string `json:"issuer"`
		KeysURL string `json:"jwks_uri"`
	}
	body, err := askIssuer(ctx, address)
	if err != nil {
		return "", err
	}
	err = json.Unmarshal(body, &metadata)
	switch {
	case err != nil:
		return "", errors.New("the answer is not an issuer's metadata")
	case metadata.Issuer != issuer:
		return "", fmt.Errorf("it describes the issuer %.200q, which must be given exactly so", metadata.Issuer)
	case metadata.KeysURL == "":
		return "", errors.New("it has no jwks_uri, so tokens cannot be checked")
	case !isSafeURL(metadata.KeysURL):
		return "", errors.New("its jwks_uri must be an https URL, or on loopback")
	}
	return metadata.KeysURL, nil
}

func askIssuer(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	// A cache on the way could keep a withdrawn key alive.
	request.Header.Set("Cache-Control", "no-cache")
	client := http.Client{Timeout: issuerTimeout}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", response.StatusCode)
	}
	if !isSafeURL(response.Request.URL.String()) {
		return nil, errors.New("it redirects to an address without https")
	}
	return io.ReadAll(io.LimitReader(response.Body, maxIssuerAnswer))
}
