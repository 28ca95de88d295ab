package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
)

// These bound one request to the issuer.
const (
	issuerTimeout   = 10 * time.Second
	maxIssuerAnswer = 1 << 20
	maxRedirects    = 10
)

// isSafeURL reports whether nobody between here and the address can alter its answers.
func isSafeURL(location string) bool {
	u, err := url.Parse(location)
	return err == nil && (u.Scheme == "https" || address.IsLoopback(u.Hostname()))
}

// discoverKeys returns the URL of an issuer's signing keys.
func discoverKeys(ctx context.Context, issuer string) (string, error) {
	var problems []error
	for _, location := range address.OfMetadata(issuer) {
		keysURL, err := readMetadata(ctx, location, issuer)
		if err == nil {
			return keysURL, nil
		}
		problems = append(problems, fmt.Errorf("%s: %w", location, err))
		_, isUnreachable := errors.AsType[*url.Error](err)
		if isUnreachable {
			break
		}
	}
	return "", errors.Join(problems...)
}

func readMetadata(ctx context.Context, location, issuer string) (keysURL string, err error) {
	var metadata struct {
		Issuer  string `json:"issuer"`
		KeysURL string `json:"jwks_uri"`
	}
	body, err := askIssuer(ctx, location)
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

// staySafe checks each step of a redirect, since one in clear could choose the next.
func staySafe(next *http.Request, via []*http.Request) error {
	if len(via) >= maxRedirects {
		return errors.New("it redirects too often")
	}
	if !isSafeURL(next.URL.String()) {
		return errors.New("it redirects to an address without https")
	}
	return nil
}

func askIssuer(ctx context.Context, location string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, err
	}
	// A cache on the way could keep a withdrawn key alive.
	request.Header.Set("Cache-Control", "no-cache")
	client := http.Client{Timeout: issuerTimeout, CheckRedirect: staySafe}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxIssuerAnswer))
}
