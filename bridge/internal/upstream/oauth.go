package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// OAuth configures the refresh token grant or, without a RefreshToken, the
// client credentials grant.
type OAuth struct {
	ClientID, ClientSecret string
	RefreshToken           string
	// TokenURL defaults to the document's.
	TokenURL string
	Scopes   []string
}

// tokenTimeout bounds a fetch that its caller no longer waits for.
const tokenTimeout = 30 * time.Second

// tokens fetches and keeps one access token.
type tokens struct {
	// The grants are kept, as they learn how the server takes the secret.
	credentials *clientcredentials.Config
	refresh     *oauth2.Config
	http        *http.Client
	// current holds the token while nobody is using it: a lock that a
	// cancelled call can stop waiting for.
	current chan *oauth2.Token
	// refused is the last Authorization header that got a 401.
	refused atomic.Pointer[string]
}

func (c *Client) newTokens(cat *catalog.Catalog) (*tokens, error) {
	config := c.credentials.OAuth
	if config.TokenURL == "" {
		for _, scheme := range cat.Schemes {
			config.TokenURL = cmp.Or(config.TokenURL, scheme.TokenURL)
		}
		u, err := cmp.Or(c.base, &url.URL{}).Parse(config.TokenURL)
		if err != nil || config.TokenURL == "" || u.Host == "" {
			return nil, catalog.SetTokenURL.Errorf("the document gives no OAuth token URL")
		}
		if origin, _ := url.Parse(cat.Origin); cat.Origin != "" && !catalog.SameOrigin(u, origin) && !c.trusts(u) {
			return nil, catalog.SetTokenURL.Errorf("the document would send the OAuth secret to %s; if you trust that, make it the token URL", catalog.Display(u))
		}
		config.TokenURL = u.String()
	}
	t := &tokens{http: c.http, current: make(chan *oauth2.Token, 1)}
	if config.RefreshToken == "" {
		t.credentials = &clientcredentials.Config{ClientID: config.ClientID, ClientSecret: config.ClientSecret, TokenURL: config.TokenURL, Scopes: config.Scopes}
	} else {
		t.refresh = &oauth2.Config{ClientID: config.ClientID, ClientSecret: config.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: config.TokenURL}}
	}
	t.current <- &oauth2.Token{RefreshToken: config.RefreshToken}
	return t, nil
}

func (t *tokens) get(ctx context.Context) (string, error) {
	var token *oauth2.Token
	select {
	case token = <-t.current:
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	if refused := t.refused.Swap(nil); refused != nil && *refused == "Bearer "+token.AccessToken {
		token = &oauth2.Token{RefreshToken: token.RefreshToken}
	}
	if token.Valid() {
		t.current <- token
		return token.AccessToken, nil
	}
	// The fetch outlives a cancelled call: the server may have spent the refresh
	// token already, and its answer holds the next one.
	done := make(chan error, 1)
	go func() {
		fresh, err := t.fetch(context.WithoutCancel(ctx), token)
		token = cmp.Or(fresh, token)
		t.current <- token
		done <- err
	}()
	select {
	case err := <-done:
		return token.AccessToken, err
	case <-ctx.Done():
		return "", fmt.Errorf("no OAuth token, so nothing was sent: %w", context.Cause(ctx))
	}
}

func (t *tokens) fetch(ctx context.Context, old *oauth2.Token) (token *oauth2.Token, err error) {
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, oauth2.HTTPClient, t.http), tokenTimeout)
	defer cancel()
	if t.refresh != nil {
		token, err = t.refresh.TokenSource(ctx, old).Token()
	} else {
		token, err = t.credentials.Token(ctx)
	}
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// Not the body, which may quote the request.
		err = errors.New(secret.List{}.With(old.RefreshToken).Mask(strings.TrimSpace(refusal.Response.Status + " " + refusal.ErrorCode + " " + refusal.ErrorDescription)))
	}
	if err != nil {
		return nil, call.NoCredential.Errorf("no OAuth token, so nothing was sent: %w", withoutURL(err))
	}
	return token, nil
}
