package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// What a remote instance wants of its callers.
const (
	authToken = "token"
	authOAuth = "oauth"
	authNone  = "none"
)

const askTimeout = 5 * time.Second

// planRemote registers a URL, with a token only if that instance wants one. An
// unwanted one turns off Claude Code's login, and an unset one stops Codex.
func (c config) planRemote(ctx context.Context, target setup.Target, name string, f setupFlags) (plan, error) {
	if err := c.checkRemote(f.url); err != nil {
		return plan{}, err
	}
	entry := setup.Entry{Name: name, URL: f.url, Timeout: c.clientTimeout()}
	// What cannot be registered is refused before anything is sent.
	if _, err := setup.Add(target, entry); err != nil {
		return plan{}, err
	}
	auth, note := f.auth, ""
	if auth == "" {
		var err error
		auth, err = c.askAuth(ctx, f.url)
		if err != nil {
			auth, note = c.guessAuth(target, entry)
			note = fmt.Sprintf("warning: the instance did not say what it wants (%v), so %s; --auth token, oauth or none decides it", err, note)
		}
	}
	switch auth {
	case authToken:
		entry.TokenVar = tokenVariable
	case authOAuth, authNone:
		entry.UnwantedTokenVar = tokenVariable
	}
	change, err := setup.Add(target, entry)
	planned := plan{changes: []setup.Change{change}}
	switch {
	case note != "":
		planned.notes = []string{note}
	case auth == authToken:
		planned.notes = []string{"note: the instance wants a token: set " + tokenVariable + " where the client starts"}
	case auth == authOAuth:
		planned.notes = []string{"note: the instance wants an OAuth login: sign in from the client, or pass --auth token if it takes a token too"}
	}
	return planned, err
}

// checkRemote refuses a guard, which the user would take to be in force.
func (c config) checkRemote(address string) error {
	for _, guard := range []string{"read-only", "include", "exclude", "scripts", "confirm", "audit"} {
		if c.sourceOf(guard) == fromFlag {
			return fmt.Errorf("--%s has no effect with --url: set it where that instance runs", guard)
		}
	}
	return c.checkWritable("url", address)
}

// guessAuth returns "" to leave an entry's token as it is.
func (c config) guessAuth(target setup.Target, entry setup.Entry) (auth, consequence string) {
	registered, err := setup.Read(target, entry.Name)
	switch {
	case err == nil && registered.URL == entry.URL:
		return "", "the entry's credentials stay as they are"
	case c.env.get(tokenVariable) != "":
		return authToken, "the entry sends " + tokenVariable + ", which is set here"
	}
	return "", "no token is added"
}

// askAuth sends the instance a ping with no credential, and reads the refusal.
func (c config) askAuth(ctx context.Context, address string) (string, error) {
	client, err := c.api.tls.newClient()
	if err != nil {
		return "", err
	}
	client.CheckRedirect = catalog.StayOnOrigin
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(ping))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	response, err := client.Do(request)
	if err != nil {
		return "", errors.Unwrap(err) // The outer error repeats the URL.
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized && offersOAuth(ctx, client, response):
		return authOAuth, nil
	case status == http.StatusUnauthorized:
		return authToken, nil
	case status/100 == 2 || status == http.StatusBadRequest:
		// A server that has sessions lets the ping in, and then misses its session.
		return authNone, nil
	}
	return "", fmt.Errorf("HTTP %d", response.StatusCode)
}

// offersOAuth looks for protected-resource metadata where a client would: in the
// challenge, and else at the well-known addresses.
func offersOAuth(ctx context.Context, client *http.Client, refusal *http.Response) bool {
	challenges, _ := oauthex.ParseWWWAuthenticate(refusal.Header.Values("WWW-Authenticate"))
	for _, challenge := range challenges {
		if challenge.Params["resource_metadata"] != "" {
			return true
		}
	}
	const wellKnown = "/.well-known/oauth-protected-resource"
	instance := refusal.Request.URL
	return namesIssuer(ctx, client, instance, wellKnown+instance.EscapedPath()) || namesIssuer(ctx, client, instance, wellKnown)
}

func namesIssuer(ctx context.Context, client *http.Client, instance *url.URL, path string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, catalog.Origin(instance)+path, nil)
	if err != nil {
		return false
	}
	response, err := client.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	var metadata oauthex.ProtectedResourceMetadata
	err = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&metadata)
	return err == nil && len(metadata.AuthorizationServers) > 0
}
