package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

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

// tokens fetches and keeps one access token.
type tokens struct {
	OAuth
	http *http.Client
	// current holds the token while nobody is using it: a lock that a
	// cancelled call can stop waiting for.
	current chan *oauth2.Token
}

func (c *Client) newTokens(cat *catalog.Catalog) (*tokens, error) {
	config := c.credentials.OAuth
	if config.TokenURL == "" {
		for _, scheme := range cat.Schemes {
			config.TokenURL = cmp.Or(config.TokenURL, scheme.TokenURL)
		}
		u, err := cmp.Or(c.base, &url.URL{}).Parse(config.TokenURL)
		if err != nil || config.TokenURL == "" || u.Host == "" {
			return nil, errors.New("the document gives no OAuth token URL: set --oauth-token-url")
		}
		if origin, _ := url.Parse(cat.Origin); cat.Origin != "" && !catalog.SameOrigin(u, origin) && !c.trusts(u) {
			return nil, fmt.Errorf("the document would send the OAuth secret to %s; if you trust that, pass it as --oauth-token-url", Display(u))
		}
		config.TokenURL = u.String()
	}
	t := &tokens{config, c.http, make(chan *oauth2.Token, 1)}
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
	defer func() { t.current <- token }()
	if token.Valid() {
		return token.AccessToken, nil
	}
	ctx = context.WithValue(ctx, oauth2.HTTPClient, t.http)
	source := (&clientcredentials.Config{ClientID: t.ClientID, ClientSecret: t.ClientSecret, TokenURL: t.TokenURL, Scopes: t.Scopes}).TokenSource(ctx)
	if t.RefreshToken != "" {
		source = (&oauth2.Config{ClientID: t.ClientID, ClientSecret: t.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: t.TokenURL}}).TokenSource(ctx, token)
	}
	fresh, err := source.Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// Not the body, which may quote the request.
		err = errors.New(Secrets{}.With(token.RefreshToken).Mask(strings.TrimSpace(refusal.Response.Status + " " + refusal.ErrorCode + " " + refusal.ErrorDescription)))
	}
	if err != nil {
		return "", fmt.Errorf("no OAuth token, so nothing was sent: %w", withoutURL(err))
	}
	token = fresh
	return token.AccessToken, nil
}

// expire forgets an access token that the API has refused.
func (t *tokens) expire(authorization string) {
	select {
	case token := <-t.current:
		if authorization == "Bearer "+token.AccessToken {
			token = &oauth2.Token{RefreshToken: token.RefreshToken}
		}
		t.current <- token
	default: // a new one is being fetched
	}
}
