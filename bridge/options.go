package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Options configures a Bridge. The zero value serves every tool, at the
// document's server, with no credential and the default limits.
type Options struct {
	// Name and Version identify the server to clients.
	Name, Version string
	// BaseURL replaces the document's servers.
	BaseURL     string
	Credentials Credentials
	// ForwardHeaders maps a header of an HTTP caller's request to the header
	// in which its value goes on to the API.
	ForwardHeaders map[string]string
	// HTTPClient is copied, and its redirect policy replaced.
	HTTPClient *http.Client

	Filter catalog.Filter
	Mode   Mode
	Limits Limits
	// Structured adds an outputSchema to tools and structuredContent to results.
	Structured bool
	// Files is the one folder that uploads may come from, and that binary
	// answers are saved in.
	Files string

	Confirm Confirm
	// ApprovalKey signs approvals. Replicas must share it; the default is random.
	ApprovalKey string
	// Audit is a file to which each request is appended.
	Audit string

	// Settings, if set, is offered as a JSON resource. It must hold no secret.
	Settings []byte
	// Logger hears of failed calls and of flaws in the document. The default
	// discards.
	Logger *slog.Logger
}

// Credentials holds a Key, sent as the document's security scheme says; Keys by
// scheme name; Headers for every request; and OAuth.
type Credentials = upstream.Credentials

// OAuth holds a ClientID with its ClientSecret, a RefreshToken or both, and
// optionally a TokenURL and Scopes.
type OAuth = upstream.OAuth

// Mode says how tools are listed.
type Mode string

// The modes. Auto, the default, is Search for an API of more than 64 tools or
// 100 KB of definitions.
const (
	Auto   Mode = "auto"
	Tools  Mode = "tools"
	Search Mode = "search"
)

// Confirm says which calls need a person's approval.
type Confirm string

// The levels of approval; the default is ConfirmNone.
const (
	ConfirmNone        Confirm = "none"
	ConfirmDestructive Confirm = "destructive"
	ConfirmWrites      Confirm = "writes"
)

// Limits bounds each call. A zero field has the value in DefaultLimits.
type Limits struct {
	// Timeout covers one request with its retries. If set, it also replaces
	// the time-outs in x-mcp.
	Timeout time.Duration
	// StreamTimeout covers a whole stream or job, and StreamIdle a silence.
	StreamTimeout, StreamIdle time.Duration
	// MaxChars bounds a result with its notes.
	MaxChars int
	// StreamMaxChunks and StreamMaxBytes bound a stream's text instead.
	StreamMaxChunks, StreamMaxBytes int
}

// DefaultLimits returns the limits that apply where none is set.
func DefaultLimits() Limits {
	return Limits{15 * time.Second, 120 * time.Second, 30 * time.Second, 50_000, 1000, 1 << 20}
}

func (o *Options) complete() error {
	l, d := &o.Limits, DefaultLimits()
	l.StreamTimeout, l.StreamIdle = cmp.Or(l.StreamTimeout, d.StreamTimeout), cmp.Or(l.StreamIdle, d.StreamIdle)
	l.MaxChars = cmp.Or(l.MaxChars, d.MaxChars)
	l.StreamMaxChunks, l.StreamMaxBytes = cmp.Or(l.StreamMaxChunks, d.StreamMaxChunks), cmp.Or(l.StreamMaxBytes, d.StreamMaxBytes)
	o.Name, o.Version = cmp.Or(o.Name, "logos-mcp"), cmp.Or(o.Version, "0")
	o.Mode, o.Confirm = cmp.Or(o.Mode, Auto), cmp.Or(o.Confirm, ConfirmNone)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.HTTPClient == nil {
		o.HTTPClient = &http.Client{Transport: upstream.NewTransport()}
	}
	for from, to := range o.ForwardHeaders {
		if from == "" || to == "" || strings.ContainsAny(from+to, ": ") || slices.Contains([]string{"host", "content-length", "content-type"}, strings.ToLower(to)) {
			return fmt.Errorf("the header %q cannot be forwarded as %q", from, to)
		}
	}
	switch {
	case min(l.Timeout, l.StreamTimeout, l.StreamIdle) < 0 || min(l.MaxChars, l.StreamMaxChunks, l.StreamMaxBytes) < 0:
		return errors.New("a limit cannot be negative")
	case o.Mode != Auto && o.Mode != Tools && o.Mode != Search:
		return fmt.Errorf("the mode %q is not auto, tools or search", o.Mode)
	case o.Confirm != ConfirmNone && o.Confirm != ConfirmDestructive && o.Confirm != ConfirmWrites:
		return fmt.Errorf("confirm %q is not none, destructive or writes", o.Confirm)
	}
	return nil
}
