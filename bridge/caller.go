package bridge

import (
	"context"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// The keys of _meta with which a call can tighten its limits.
const (
	timeoutKey  = "logos-mcp/timeoutMs"
	maxCharsKey = "logos-mcp/maxChars"
)

// callFrom returns a call on behalf of whoever sent an MCP request, within the
// limits that its _meta asks for.
func (b *Bridge) callFrom(ctx context.Context, req mcp.Request) (context.Context, *call, context.CancelFunc) {
	c, extra, meta, done := b.newCall(), req.GetExtra(), req.GetParams().GetMeta(), func() {}
	c.caller, c.trace = transport.Caller(extra), traceContext(meta)
	if extra != nil {
		c.forwarded = b.forwarded(extra.Header)
	}
	for _, values := range c.forwarded {
		c.learn(values...)
	}
	for _, cookie := range (&http.Request{Header: c.forwarded}).Cookies() {
		c.learn(cookie.Value)
	}
	if chars, _ := meta[maxCharsKey].(float64); chars >= 1 {
		c.limits.MaxChars, c.limits.StreamMaxBytes = int(min(chars, float64(c.limits.MaxChars))), int(min(chars, float64(c.limits.StreamMaxBytes)))
	}
	if ms, _ := meta[timeoutKey].(float64); ms > 0 {
		limit := time.Duration(min(ms, 1e9) * float64(time.Millisecond))
		ctx, done = context.WithTimeoutCause(ctx, limit, &timeoutError{"the call did not finish within", limit})
	}
	return ctx, c, done
}

// forwarded picks the headers that go on to the API, under their names there.
func (b *Bridge) forwarded(from http.Header) http.Header {
	picked := http.Header{}
	for name, upstreamName := range b.options.ForwardHeaders {
		if value := from.Get(name); value != "" {
			picked.Set(upstreamName, value)
		}
	}
	return picked
}

// callFor adds a tool call's ways of talking back to its client.
func (b *Bridge) callFor(ctx context.Context, req *mcp.CallToolRequest) (context.Context, *call, context.CancelFunc) {
	ctx, c, done := b.callFrom(ctx, req)
	c.approve = b.asker(ctx, req)
	if token := req.Params.GetProgressToken(); token != nil {
		c.progress = progressTo(ctx, req.Session, token)
	}
	return ctx, c, done
}

// progressTo takes the token as the client sent it: a string or a number.
func progressTo(ctx context.Context, session *mcp.ServerSession, token any) func(string) {
	var mu sync.Mutex // keeps the counts of a compound's parts in order
	var count float64
	return func(message string) {
		mu.Lock()
		defer mu.Unlock()
		count++
		// A client that has gone ends the call through its context.
		_ = session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: clip.Text(message, maxMessage)})
	}
}

var traceparent = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$`)
})

// traceContext returns the W3C headers that _meta carries, if well formed.
func traceContext(meta mcp.Meta) http.Header {
	if parent, _ := meta["traceparent"].(string); parent == "" || !traceparent().MatchString(parent) {
		return nil
	}
	header := http.Header{}
	for _, key := range []string{"traceparent", "tracestate", "baggage"} {
		value, _ := meta[key].(string)
		if value != "" && len(value) <= 8192 && !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
			header.Set(key, value)
		}
	}
	return header
}

// log tells stderr, and a client that has set a log level, how a call went.
func (b *Bridge) log(ctx context.Context, req *mcp.CallToolRequest, result Result) {
	level, clientLevel, outcome := slog.LevelDebug, mcp.LoggingLevel("debug"), "ok" //nolint:staticcheck // older clients still use logging
	if result.pending != nil {
		outcome = result.pending.Error()
	} else if result.IsError {
		// Only the kind of failure: the rest may quote arguments or answers.
		outcome, _, _ = strings.Cut(result.Text, ":")
		level, clientLevel = slog.LevelWarn, "warning"
	}
	name := req.Params.Name
	if !b.current.Load().has(name) {
		name = "(unknown)" // it could be any text
	}
	b.options.Logger.LogAttrs(ctx, level, "call", slog.String("tool", name), slog.String("caller", transport.Caller(req.Extra)), slog.String("outcome", outcome))
	_ = req.Session.Log(ctx, &mcp.LoggingMessageParams{Level: clientLevel, Logger: b.options.Name, Data: name + ": " + outcome}) //nolint:staticcheck // as above
}
