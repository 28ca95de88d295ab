package transport

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	metadataPath = "/.well-known/oauth-protected-resource"
	sharedCaller = "token"
)

// Caller names the sender of a request: the subject of an OIDC token, "token"
// for the shared token, "anonymous" over HTTP with no authentication, and
// "stdio" for a nil extra.
func Caller(extra *mcp.RequestExtra) string {
	switch {
	case extra == nil:
		return "stdio"
	case extra.TokenInfo == nil:
		return "anonymous"
	}
	return extra.TokenInfo.UserID
}

// A gate authenticates callers.
type gate struct {
	open     bool
	digest   []byte // of the shared token: digests compare in the same time whatever the lengths
	issuer   string
	verifier *oidc.IDTokenVerifier // nil without an issuer
	site     *site
	log      *slog.Logger
}

func newGate(ctx context.Context, o HTTPOptions, site *site) (*gate, error) {
	token := strings.TrimSpace(o.Token)
	switch guarded := token != "" || o.Issuer != ""; {
	case !guarded && !o.NoAuth:
		return nil, catalog.SetCallers.Errorf("serving HTTP needs a token or an OIDC issuer, unless authentication is turned off")
	case guarded && o.NoAuth:
		return nil, catalog.SetCallers.Errorf("serving without authentication cannot be combined with a token or an OIDC issuer")
	case (o.Issuer == "") != (o.Audience == ""):
		return nil, errors.New("an OIDC issuer and an audience must be given together")
	case strings.ContainsFunc(token, unicode.IsSpace):
		return nil, catalog.SetCallers.Errorf("the callers' token cannot hold white space")
	}
	g := &gate{open: o.NoAuth, issuer: o.Issuer, site: site, log: o.Logger}
	if token != "" {
		g.digest = digest(token)
	}
	if o.Issuer != "" {
		if u, err := url.Parse(o.Issuer); err != nil || u.Scheme != "https" && !isLoopback(u.Hostname()) {
			return nil, fmt.Errorf("the OIDC issuer %q must be an https URL, or on loopback", o.Issuer)
		}
		provider, err := oidc.NewProvider(oidc.ClientContext(ctx, &http.Client{Timeout: 10 * time.Second}), o.Issuer)
		if err != nil {
			return nil, fmt.Errorf("discovering the OIDC issuer %s: %w", o.Issuer, err)
		}
		g.verifier = provider.Verifier(&oidc.Config{ClientID: o.Audience})
	}
	return g, nil
}

func digest(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// guard lets authenticated requests through, without the header that
// authenticated them, so that nothing further in can pass it on.
func (g *gate) guard(next http.Handler) http.Handler {
	if g.open {
		return next
	}
	require := auth.RequireBearerToken(g.verify, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})
	checked := require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Del("WWW-Authenticate")
		r.Header = r.Header.Clone() // r is the SDK's copy, its header still the original
		r.Header.Del("Authorization")
		next.ServeHTTP(w, r)
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Set beforehand, since the SDK's own challenge cannot vary with the request.
		w.Header().Set("WWW-Authenticate", g.challenge(r))
		checked.ServeHTTP(w, r)
	})
}

func (g *gate) challenge(r *http.Request) string {
	if g.verifier == nil {
		return `Bearer realm="mcp"`
	}
	u := g.site.resource(r)
	u.Path = metadataPath + u.Path
	return fmt.Sprintf("Bearer resource_metadata=%q", u.String())
}

// verify tells the log why a token is refused, and the caller no more than that it is.
func (g *gate) verify(ctx context.Context, token string, r *http.Request) (*auth.TokenInfo, error) {
	caller, err := g.identify(ctx, token)
	if err != nil {
		g.log.Warn("request refused", "status", http.StatusUnauthorized, "reason", err, "remote", r.RemoteAddr)
		return nil, auth.ErrInvalidToken
	}
	return &auth.TokenInfo{UserID: caller}, nil
}

func (g *gate) identify(ctx context.Context, token string) (string, error) {
	if subtle.ConstantTimeCompare(digest(token), g.digest) == 1 {
		return sharedCaller, nil
	}
	if g.verifier == nil {
		return "", errors.New("wrong token")
	}
	verified, err := g.verifier.Verify(ctx, token) // signature, issuer, audience and expiry
	if err != nil {
		return "", err
	}
	if verified.Subject == "" || verified.Subject == sharedCaller {
		return "", fmt.Errorf("the subject %q does not tell this caller from others", verified.Subject)
	}
	return verified.Subject, nil
}

func (g *gate) serveMetadata(w http.ResponseWriter, r *http.Request) {
	resource := g.site.resource(r)
	auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               resource.String(),
		AuthorizationServers:   []string{g.issuer},
		BearerMethodsSupported: []string{"header"},
	}).ServeHTTP(w, r)
}
