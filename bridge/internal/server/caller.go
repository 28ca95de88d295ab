package server

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/transport"
)

// The keys of _meta with which a call can tighten its limits.
const (
	timeoutKey  = "logos-mcp/timeoutMs"
	maxCharsKey = "logos-mcp/maxChars"
)

// callerKey finds a request's caller in a context. Each server has its own, so that
// a credential that was forwarded to one bridge never reaches another's API.
type callerKey struct{ server *Server }

// Caller returns the sender of the MCP request that the context belongs to, or
// else a caller named "library".
func (s *Server) Caller(ctx context.Context) *call.Caller {
	if caller, ok := ctx.Value(callerKey{s}).(*call.Caller); ok {
		return caller
	}
	caller := call.NewCaller("library", s.Limits, s.Service().Secrets())
	caller.CutsStreams = s.CutsStreams
	return caller
}

// enter returns a context for the sender of a request, within the limits that its
// _meta asks for.
func (s *Server) enter(ctx context.Context, req mcp.Request) (context.Context, *call.Caller, context.CancelFunc) {
	extra, meta := req.GetExtra(), req.GetParams().GetMeta()
	forwarded := s.forwarded(extra)
	caller := call.NewCaller(transport.Caller(extra), s.Limits, s.Service().Secrets().WithHeaders(forwarded))
	caller.Forwarded, caller.Trace = forwarded, traceContext(meta)
	caller.Client = s.clientOf(req, meta)
	s.limitSize(caller, meta)
	ctx = context.WithValue(ctx, callerKey{s}, caller)

	milliseconds, _ := meta[timeoutKey].(float64)
	if milliseconds <= 0 {
		return ctx, caller, func() {}
	}
	limit := time.Duration(min(milliseconds, 1e9) * float64(time.Millisecond))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, call.TimeLimit("the call did not finish within", limit))
	return ctx, caller, cancel
}

// limitSize lowers the size of a caller's results to what its client takes, and to
// what its _meta asks for.
func (s *Server) limitSize(caller *call.Caller, meta mcp.Meta) {
	limits := &caller.Limits
	limits.MaxChars = min(limits.MaxChars, caller.Client.Room.Chars())
	caller.CutsStreams = s.CutsStreams || caller.Client.Name != ""

	chars, _ := meta[maxCharsKey].(float64)
	if chars < 1 {
		return
	}
	limits.StreamMaxBytes = int(min(chars, float64(limits.StreamMaxBytes)))
	if chars <= float64(limits.MaxChars) {
		limits.MaxChars = int(chars)
		caller.CutsStreams = true
	}
}

// forwarded picks the headers that go on to the API, under their names there.
func (s *Server) forwarded(extra *mcp.RequestExtra) http.Header {
	if extra == nil {
		return nil
	}
	picked := http.Header{}
	for name, nameAtAPI := range s.ForwardHeaders {
		if value := extra.Header.Get(name); value != "" {
			picked.Set(nameAtAPI, value)
		}
	}
	return picked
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
