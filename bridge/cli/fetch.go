package cli

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/logosmcp/logos-mcp/bridge/internal/trust"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A fetcher GETs documents. It sends the credential to one origin at most, and
// only once that has asked for it.
type fetcher struct {
	access access
	plain  *http.Client
	// home is that origin, or nil; atAPI says that the base URL names it.
	home  *url.URL
	atAPI bool
	// atHome is plain with the pin, if there is one.
	atHome func() (*http.Client, error)
	// signedIn is set once home has asked.
	signedIn atomic.Pointer[upstream.Client]
}

func newFetcher(access access, baseURL string, documents ...string) *fetcher {
	f := &fetcher{
		access: access,
		plain:  &http.Client{Transport: access.client.Transport, CheckRedirect: catalog.StayOnOrigin},
		atAPI:  baseURL != "",
	}
	if f.atAPI {
		documents = []string{baseURL}
	}
	f.home = commonOrigin(documents)
	f.atHome = sync.OnceValues(f.pinnedClient)
	return f
}

func (f *fetcher) pinnedClient() (*http.Client, error) {
	pin := f.access.credentials.Pin
	if pin == "" {
		return f.plain, nil
	}
	transport, err := trust.Pin(f.plain.Transport, f.home, pin)
	return &http.Client{Transport: transport, CheckRedirect: catalog.StayOnOrigin}, err
}

// close ends a fetch of the credential that loading no longer waits for.
func (f *fetcher) close() {
	api := f.signedIn.Load()
	if api != nil {
		api.Close()
	}
}

// commonOrigin returns a URL if all among the locations share its origin.
func commonOrigin(locations []string) (common *url.URL) {
	for _, location := range locations {
		u, err := url.Parse(location)
		if err != nil || !catalog.IsURL(location) {
			continue
		}
		if common != nil && !catalog.SameOrigin(common, u) {
			return nil
		}
		common = u
	}
	return common
}

func (f *fetcher) fetch(ctx context.Context, location string) (*http.Response, error) {
	return f.get(ctx, location, nil)
}

func (f *fetcher) get(ctx context.Context, location string, header http.Header) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, err
	}
	maps.Copy(r.Header, header)
	if f.home == nil || !catalog.SameOrigin(r.URL, f.home) {
		return send(f.plain, r, false)
	}
	if f.signedIn.Load() == nil {
		response, mayBeAPI, err := f.getAnonymously(r)
		if err != nil {
			return nil, err
		}
		if !mayBeAPI || !f.access.credentials.IsSet() || !f.asks(response) {
			return refuseLoginPage(response)
		}
		_ = response.Body.Close()
		err = f.signIn(response.Header)
		if err != nil {
			return nil, err
		}
	}
	response, err := f.signedIn.Load().RoundTrip(r)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusUnauthorized {
		_ = response.Body.Close()
		return nil, catalog.SetKeyPrefix.Errorf("HTTP %s: the credential was sent and refused; it may be wrong or expired", response.Status)
	}
	return refuseLoginPage(response)
}

// getAnonymously allows for a document that is not on the pinned API's host. With no
// base URL, only its certificate tells.
func (f *fetcher) getAnonymously(r *http.Request) (response *http.Response, mayBeAPI bool, err error) {
	client, err := f.atHome()
	if err != nil {
		return nil, false, err
	}
	response, err = send(client, r, true)
	_, isOtherCertificate := errors.AsType[*trust.MismatchError](err)
	if !isOtherCertificate || f.atAPI {
		return response, true, err
	}
	response, plainErr := f.plain.Do(r)
	if plainErr != nil {
		return nil, false, err
	}
	return response, false, nil
}

func send(client *http.Client, r *http.Request, mayBeAPI bool) (*http.Response, error) {
	response, err := client.Do(r)
	return response, cmp.Or(trust.Explain(err, mayBeAPI), err)
}

// asks counts a 404 only from the API itself, where it may hide a protected
// document.
func (f *fetcher) asks(response *http.Response) bool {
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden:
		return true
	case http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect:
		return true // The login page is on another origin, and was not followed.
	case http.StatusNotFound:
		return f.atAPI
	}
	return wasRedirected(response) && (isWebPage(response) || isLoginPath(response.Request.URL))
}

func wasRedirected(response *http.Response) bool { return response.Request.Response != nil }

func isWebPage(response *http.Response) bool {
	return strings.Contains(response.Header.Get("Content-Type"), "html")
}

func isLoginPath(u *url.URL) bool {
	path := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(u.Path))
	return strings.Contains(path, "login") || strings.Contains(path, "signin")
}

// refuseLoginPage says what is wrong more plainly than the parser could.
func refuseLoginPage(response *http.Response) (*http.Response, error) {
	if !wasRedirected(response) || !isWebPage(response) || !isLoginPath(response.Request.URL) {
		return response, nil
	}
	_ = response.Body.Close()
	return nil, catalog.SetCredential.Errorf("redirected to the login page %s: the document needs a credential that the server accepts, and one is sent only to the API's origin", response.Request.URL.EscapedPath())
}

func (f *fetcher) signIn(refusal http.Header) error {
	credentials := f.access.credentials
	credentials.Keys = nil
	cat := &catalog.Catalog{Schemes: schemesOffered(refusal)}
	api, err := upstream.New(cat, upstream.Config{BaseURL: f.home.String(), Credentials: credentials, HTTP: f.access.client}, nil)
	if err != nil {
		return err
	}
	f.signedIn.Store(api)
	return nil
}

// schemesOffered stands in for the document's schemes, which are not known yet. They
// are the usual two, unless the server's challenge names another in place of one.
func schemesOffered(refusal http.Header) []catalog.Scheme {
	challenge := strings.ToLower(strings.Join(refusal.Values("WWW-Authenticate"), ", "))
	token, password := catalog.Bearer("bearer"), catalog.Bearer("basic")
	password.Prefix = "Basic"
	if strings.HasPrefix(challenge, "token") && !strings.Contains(challenge, "bearer") {
		token.Prefix = "Token"
	}
	if strings.Contains(challenge, "digest ") && !strings.Contains(challenge, "basic ") {
		password.Name, password.Prefix = "the server", "Digest"
	}
	return []catalog.Scheme{token, password}
}
