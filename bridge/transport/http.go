package transport

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// HTTPOptions says who may call over HTTP. One of Token, Issuer and NoAuth is
// required; Token and Issuer may be combined.
type HTTPOptions struct {
	// Token is a bearer token that callers share.
	Token string
	// Issuer is the URL of an OpenID Connect provider or OAuth authorization server,
	// whose signed tokens are accepted if they are meant for Audience.
	Issuer, Audience string
	// WriteScope, if set, is the scope without which a bridge serves the holder of an
	// issuer's token only reads. The shared Token may always write.
	WriteScope string
	// PublicURL is the URL of /mcp as callers know it: the resource in the
	// protected-resource metadata. By default it is taken from each request.
	PublicURL string
	// NoAuth lets anyone call. Listen allows it on loopback only.
	NoAuth bool
	// AllowHosts are the names accepted in Host, on any port, besides localhost,
	// IP addresses and the host of PublicURL. AllowOrigins are the web origins,
	// such as https://app.example.com, that may call besides the server's own.
	AllowHosts, AllowOrigins []string
	// MaxConcurrent bounds the requests in progress, open subscriptions
	// included. The default is 1,024.
	MaxConcurrent int
	// Logger is told of refused requests. The default discards.
	Logger *slog.Logger
	// Hints tells a caller whose Host or Origin is refused how it can be allowed.
	Hints catalog.Hints
	// LabelClient picks, by the name in initialize, the clients whose later requests
	// must show who they are. They get an Mcp-Session-Id that begins with that name
	// and a slash, unless their User-Agent does. Bridge.Handler sets it.
	LabelClient func(name string) bool
	// Metrics, if set, is served at /metrics to those who may call. Bridge.Handler sets it.
	Metrics http.Handler
}

// Handler serves server at /mcp without sessions, to every protocol revision.
// It also answers /health and, given an Issuer, publishes protected-resource
// metadata. ctx bounds only the discovery of the issuer.
//
// Handler adds middleware to server, which cancels a call when its caller disconnects.
func Handler(ctx context.Context, server *mcp.Server, o HTTPOptions) (http.Handler, error) {
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.MaxConcurrent < 0 {
		return nil, fmt.Errorf("the limit on concurrent requests cannot be negative: %d", o.MaxConcurrent)
	}
	site, err := newSite(o)
	if err != nil {
		return nil, err
	}
	gate, err := newGate(ctx, o, site)
	if err != nil {
		return nil, err
	}
	server.AddReceivingMiddleware(followRequest)
	sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:                  true,
		Logger:                     o.Logger,
		MaxRequestBodyBytes:        maxMessage,
		DisableLocalhostProtection: true, // site does this, with the allow-list
	})

	labelled := labelClients(sdk, o.LabelClient)

	mux := http.NewServeMux()
	// The limit comes after the gate, so that strangers cannot use it up.
	mux.Handle("/mcp", site.guard(gate.guard(admit(labelled, cmp.Or(o.MaxConcurrent, 1024), o.Logger))))
	if o.Metrics != nil {
		mux.Handle("GET /metrics", site.guard(gate.guard(o.Metrics)))
	}
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "ok\n")
	})
	if o.Issuer != "" {
		metadata := site.guard(http.HandlerFunc(gate.serveMetadata))
		mux.Handle(metadataPath, metadata)
		mux.Handle(metadataPath+"/", metadata)
	}
	return mux, nil
}

// admit passes requests of a fit size to next, at most limit at a time.
func admit(next http.Handler, limit int, log *slog.Logger) http.Handler {
	slots := make(chan struct{}, limit)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > maxMessage {
			refuse(w, r, log, http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is over the limit of %d MiB", maxMessage>>20))
			return
		}
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
		default:
			w.Header().Set("Retry-After", "1")
			refuse(w, r, log, http.StatusServiceUnavailable, "too many requests in progress; this one was not run and can be sent again")
			return
		}
		w.Header().Set("X-Accel-Buffering", "no") // or nginx holds progress back
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), requestKey{}, r.Context())))
	})
}

func refuse(w http.ResponseWriter, r *http.Request, log *slog.Logger, status int, reason string) {
	log.Warn("request refused", "status", status, "reason", reason, "remote", r.RemoteAddr)
	http.Error(w, reason, status)
}

// The SDK passes a request's context values on to handlers, but hides its end
// from those of the older revisions. These keys hold contexts, as values.
type (
	requestKey struct{} // ends when the caller disconnects
	stopKey    struct{} // ends when Serve begins to stop
)

// followRequest ends a call with its HTTP request. A subscription ends also
// when the server stops, and its client is then told so by a last reply.
func followRequest(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		request, ok := ctx.Value(requestKey{}).(context.Context)
		if !ok {
			return next(ctx, method, req)
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(request, cancel)()
		if stop, ok := ctx.Value(stopKey{}).(context.Context); ok && method == methodListen {
			defer context.AfterFunc(stop, cancel)()
		}
		return next(ctx, method, req)
	}
}
