package transport

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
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
	open   bool
	digest []byte // of the shared token: digests compare in the same time whatever the lengths
	issuer string
	// keys and verifier are nil without an issuer.
	keys     *keySet
	verifier *oidc.IDTokenVerifier
	// writeScope is empty if every caller may write.
	writeScope string
	site       *site
	log        *slog.Logger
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
	case o.WriteScope != "" && o.Issuer == "":
		return nil, errors.New("a write scope needs an OIDC issuer, whose tokens carry it")
	case strings.ContainsFunc(o.WriteScope, unicode.IsSpace):
		return nil, fmt.Errorf("the write scope %q must be one scope, without white space", o.WriteScope)
	case strings.ContainsFunc(token, unicode.IsSpace):
		return nil, catalog.SetCallers.Errorf("the callers' token cannot hold white space")
	}
	g := &gate{open: o.NoAuth, issuer: o.Issuer, writeScope: o.WriteScope, site: site, log: o.Logger}
	if token != "" {
		g.digest = digest(token)
	}
	if o.Issuer == "" {
		return g, nil
	}
	return g, g.trustIssuer(ctx, o)
}

func (g *gate) trustIssuer(ctx context.Context, o HTTPOptions) error {
	if !isSafeURL(o.Issuer) {
		return fmt.Errorf("the OIDC issuer %q must be an https URL, or on loopback", o.Issuer)
	}
	keysURL, err := discoverKeys(ctx, o.Issuer)
	if err != nil {
		return fmt.Errorf("discovering the OIDC issuer %s: %w", o.Issuer, err)
	}
	fetch := func(ctx context.Context) ([]byte, error) { return askIssuer(ctx, keysURL) }
	config := &oidc.Config{ClientID: o.Audience}
	for _, algorithm := range signingAlgorithms {
		config.SupportedSigningAlgs = append(config.SupportedSigningAlgs, string(algorithm))
	}
	g.keys = &keySet{fetch: fetch, log: o.Logger}
	g.verifier = oidc.NewVerifier(o.Issuer, g.keys, config)
	return nil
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
	// A 401 would make a client throw away a login that may be good.
	if err != nil && g.keys != nil && g.keys.isUnavailable() {
		return nil, errNoKeys
	}
	if err != nil {
		g.log.Warn("request refused", "status", http.StatusUnauthorized, "reason", err, "remote", r.RemoteAddr)
		return nil, auth.ErrInvalidToken
	}
	return caller, nil
}

// identify lets the shared token write, since the operator hands that out in person.
func (g *gate) identify(ctx context.Context, token string) (*auth.TokenInfo, error) {
	if subtle.ConstantTimeCompare(digest(token), g.digest) == 1 {
		return &auth.TokenInfo{UserID: sharedCaller}, nil
	}
	if g.verifier == nil {
		return nil, errors.New("wrong token")
	}
	verified, err := g.verifier.Verify(ctx, token) // signature, issuer, audience and expiry
	if err != nil {
		return nil, err
	}
	if verified.Subject == "" || verified.Subject == sharedCaller {
		return nil, fmt.Errorf("the subject %q does not tell this caller from others", verified.Subject)
	}
	caller := &auth.TokenInfo{UserID: verified.Subject, Scopes: scopesOf(verified)}
	if g.writeScope != "" && !slices.Contains(caller.Scopes, g.writeScope) {
		caller.Extra = map[string]any{readOnlyKey: true}
	}
	return caller, nil
}

func (g *gate) serveMetadata(w http.ResponseWriter, r *http.Request) {
	resource := g.site.resource(r)
	auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               resource.String(),
		AuthorizationServers:   []string{g.issuer},
		ScopesSupported:        strings.Fields(g.writeScope),
		BearerMethodsSupported: []string{"header"},
	}).ServeHTTP(w, r)
}
