// Package issuer is a strict OAuth authorization server for tests. It rotates
// refresh tokens, and takes each of them and each code only once.
package issuer

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/oauth2"
)

// TokenPrefix begins every token, so that one search finds them all.
const TokenPrefix = "issued-secret-"

// Options says how an issuer differs from the plainest.
type Options struct {
	// Lifetime is an access token's, in seconds; by default an hour.
	Lifetime int
	// ClientSecret, if set, is demanded: in the form if SecretInForm, else in a header.
	ClientSecret string
	SecretInForm bool
	// NoRefresh leaves refresh tokens out.
	NoRefresh bool
	// Denies makes the person say no.
	Denies bool
	// DeviceErrors are the answers to the first polls.
	DeviceErrors []string
}

// A Request is one that an issuer has had.
type Request struct {
	Path string
	Form url.Values
	Time time.Time
}

// An Issuer is a running server.
type Issuer struct {
	*httptest.Server
	options Options

	mu              sync.Mutex
	requests        []Request
	codes           map[string]url.Values
	access, refresh map[string]bool
	invalidGrants   int
}

// Start returns an issuer that ends with the test.
func Start(t testing.TB, options Options) *Issuer {
	i := &Issuer{options: options, codes: map[string]url.Values{}, access: map[string]bool{}, refresh: map[string]bool{}}
	i.Server = httptest.NewUnstartedServer(i)
	i.Start()
	t.Cleanup(i.Close)
	return i
}

// NewRefreshToken returns one as if it came from an earlier login.
func (i *Issuer) NewRefreshToken() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return mint(i.refresh)
}

// Accepts reports whether an Authorization header holds one of its access tokens.
func (i *Issuer) Accepts(authorization string) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	token, isBearer := strings.CutPrefix(authorization, "Bearer ")
	return isBearer && i.access[token]
}

// RevokeAccess ends every access token.
func (i *Issuer) RevokeAccess() {
	i.mu.Lock()
	defer i.mu.Unlock()
	clear(i.access)
}

// RevokeRefresh ends every refresh token.
func (i *Issuer) RevokeRefresh() {
	i.mu.Lock()
	defer i.mu.Unlock()
	clear(i.refresh)
}

// InvalidGrants counts the codes and refresh tokens that it has refused.
func (i *Issuer) InvalidGrants() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.invalidGrants
}

// Requests returns those for a path.
func (i *Issuer) Requests(path string) []Request {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(i.requests), func(r Request) bool { return r.Path != path })
}

func mint(valid map[string]bool) string {
	token := TokenPrefix + rand.Text()
	valid[token] = true
	return token
}

func (i *Issuer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_ = r.ParseForm()
	i.mu.Lock()
	defer i.mu.Unlock()
	i.requests = append(i.requests, Request{Path: r.URL.Path, Form: r.Form, Time: time.Now()})
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.URL.Path == "/.well-known/openid-configuration", r.URL.Path == "/.well-known/oauth-authorization-server/plain":
		fmt.Fprintf(w, `{"issuer":"%[1]s","authorization_endpoint":"%[1]s/authorize","token_endpoint":"%[1]s/token",
			"device_authorization_endpoint":"%[1]s/device","scopes_supported":["openid","email","offline_access"]}`, i.URL)
	case strings.Contains(r.URL.Path, "/.well-known/"):
		http.NotFound(w, r)
	case r.URL.Path == "/authorize":
		i.authorize(w, r)
	case !i.knowsClient(r):
		refuse(w, "invalid_client", "")
	case r.URL.Path == "/device":
		fmt.Fprintf(w, `{"device_code":"%sdevice","user_code":"WDJB-MJHT","verification_uri":"%s/activate","interval":1,"expires_in":600}`, TokenPrefix, i.URL)
	default:
		i.grant(w, r.Form)
	}
}

func (i *Issuer) knowsClient(r *http.Request) bool {
	_, inHeader, _ := r.BasicAuth()
	if i.options.SecretInForm || i.options.ClientSecret == "" {
		return r.Form.Get("client_secret") == i.options.ClientSecret && inHeader == ""
	}
	return inHeader == i.options.ClientSecret
}

func (i *Issuer) authorize(w http.ResponseWriter, r *http.Request) {
	answer := url.Values{"state": {r.Form.Get("state")}}
	if i.options.Denies {
		answer.Set("error", "access_denied")
	} else {
		answer.Set("code", rand.Text())
		i.codes[answer.Get("code")] = r.Form
	}
	http.Redirect(w, r, r.Form.Get("redirect_uri")+"?"+answer.Encode(), http.StatusFound)
}

func (i *Issuer) grant(w http.ResponseWriter, form url.Values) {
	isValid := true
	switch form.Get("grant_type") {
	case "authorization_code":
		asked := i.codes[form.Get("code")]
		delete(i.codes, form.Get("code"))
		isValid = asked.Get("code_challenge") == oauth2.S256ChallengeFromVerifier(form.Get("code_verifier")) &&
			asked.Get("redirect_uri") == form.Get("redirect_uri")
	case "refresh_token":
		isValid = i.refresh[form.Get("refresh_token")]
		delete(i.refresh, form.Get("refresh_token"))
	case "urn:ietf:params:oauth:grant-type:device_code":
		if len(i.options.DeviceErrors) > 0 {
			refuse(w, i.options.DeviceErrors[0], "")
			i.options.DeviceErrors = i.options.DeviceErrors[1:]
			return
		}
	}
	if !isValid {
		i.invalidGrants++
		refuse(w, "invalid_grant", "unknown: "+form.Get("refresh_token")+form.Get("code"))
		return
	}
	lifetime := cmp.Or(i.options.Lifetime, 3600)
	refreshToken := ""
	if !i.options.NoRefresh {
		refreshToken = mint(i.refresh)
	}
	fmt.Fprintf(w, `{"token_type":"bearer","access_token":%q,"refresh_token":%q,"expires_in":%d}`, mint(i.access), refreshToken, lifetime)
}

func refuse(w http.ResponseWriter, code, description string) {
	w.WriteHeader(http.StatusBadRequest)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": code, "error_description": description})
}
