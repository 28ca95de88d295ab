package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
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
	// Headers are constants that go with every request, such as a version. One
	// that holds a secret belongs in Credentials.
	Headers map[string]string
	// ForwardHeaders maps a header of an HTTP caller's request to the header
	// in which its value goes on to the API.
	ForwardHeaders map[string]string
	// HTTPClient is copied, and its redirect policy replaced.
	HTTPClient *http.Client

	Filter  catalog.Filter
	Mode    Mode
	Scripts Scripts
	Limits  Limits
	// MaxRequests is how many requests may be at the API at once, or at all the mounts
	// together; the others wait their turn. Zero means DefaultMaxRequests.
	MaxRequests int
	// Rate limits each caller's requests to the API.
	Rate Rate
	// Structured adds an outputSchema to tools and structuredContent to results.
	Structured bool
	// Files is the one folder that uploads may come from, and that binary
	// answers are saved in.
	Files string

	Confirm Confirm
	// ApprovalKey signs approvals. Replicas must share it; the default is random.
	ApprovalKey string
	// Audit is a file that records each request, with its retries and polls as one.
	Audit string

	// OneShot says that the program ends after one call. An answer that cannot be
	// fetched again is then given whole, since holding its rest would be of no use.
	OneShot bool

	// Hints tell the model, in errors, how this program's user changes a setting.
	Hints catalog.Hints
	// Settings, if set, is offered as a JSON resource. It must hold no secret.
	Settings []byte
	// Logger hears of failed calls and of flaws in the document. The default
	// discards.
	Logger *slog.Logger

	// hasMaxChars tells a chosen Limits.MaxChars from the default.
	hasMaxChars bool
}

// Mode says how tools are listed.
type Mode string

// The modes. Auto, the default, is Search for an API of more than 64 tools or
// 100 KB of definitions.
const (
	Auto   Mode = "auto"
	Tools  Mode = "tools"
	Search Mode = "search"
)

// search is nil where the API's size decides.
func (m Mode) search() *bool {
	if m == Auto {
		return nil
	}
	return new(m == Search)
}

// Scripts says where scripts are offered.
type Scripts string

// ScriptsAuto, the default, offers them in search mode. ScriptsOn adds call_read
// and call_write to any API, and ScriptsOff removes saved scripts too.
const (
	ScriptsAuto Scripts = "auto"
	ScriptsOn   Scripts = "on"
	ScriptsOff  Scripts = "off"
)

// Confirm says which calls need a person's approval.
type Confirm string

// The levels of approval; the default is ConfirmNone.
const (
	ConfirmNone        Confirm = "none"
	ConfirmDestructive Confirm = "destructive"
	ConfirmWrites      Confirm = "writes"
)

func (c Confirm) covers(write *catalog.Tool) bool {
	return c == ConfirmWrites || c == ConfirmDestructive && write.Destructive
}

// Limits bounds each call: its Timeout and MaxChars, and for a stream or job its
// StreamTimeout, StreamIdle, StreamMaxChunks and StreamMaxBytes. A zero field has
// the value in DefaultLimits. A MaxChars that is set covers streams and jobs too.
type Limits = call.Limits

// DefaultMaxRequests applies where Options.MaxRequests is zero.
const DefaultMaxRequests = 256

// A Rate allows a burst of so many Requests, and as many again in each period Per.
// The zero value allows any.
type Rate = admit.Rate

// DefaultLimits returns the limits that apply where none is set.
func DefaultLimits() Limits {
	return Limits{
		Timeout:         call.DefaultTimeout,
		StreamTimeout:   120 * time.Second,
		StreamIdle:      30 * time.Second,
		MaxChars:        50_000,
		StreamMaxChunks: 1000,
		StreamMaxBytes:  1 << 20,
	}
}

// complete fills in the defaults and checks the result.
func (o *Options) complete() error {
	o.hasMaxChars = o.Limits.MaxChars != 0
	// Timeout stays zero, so that a tool's own can count.
	limits, defaults := &o.Limits, DefaultLimits()
	limits.StreamTimeout = cmp.Or(limits.StreamTimeout, defaults.StreamTimeout)
	limits.StreamIdle = cmp.Or(limits.StreamIdle, defaults.StreamIdle)
	limits.MaxChars = cmp.Or(limits.MaxChars, defaults.MaxChars)
	limits.StreamMaxChunks = cmp.Or(limits.StreamMaxChunks, defaults.StreamMaxChunks)
	limits.StreamMaxBytes = cmp.Or(limits.StreamMaxBytes, defaults.StreamMaxBytes)
	o.MaxRequests = cmp.Or(o.MaxRequests, DefaultMaxRequests)
	o.Name = cmp.Or(o.Name, "logos-mcp")
	o.Version = cmp.Or(o.Version, "0")
	o.Mode = cmp.Or(o.Mode, Auto)
	o.Scripts = cmp.Or(o.Scripts, ScriptsAuto)
	o.Confirm = cmp.Or(o.Confirm, ConfirmNone)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.HTTPClient == nil {
		o.HTTPClient = &http.Client{Transport: upstream.NewTransport()}
	}
	if err := o.completeFiles(); err != nil {
		return fmt.Errorf("the files folder: %w", err)
	}
	return o.check()
}

// completeFiles keeps only the folder's path, since the folder may be replaced.
func (o *Options) completeFiles() error {
	if o.Files == "" {
		return nil
	}
	path, err := filepath.Abs(o.Files)
	if err != nil {
		return err
	}
	o.Files = path
	folder, err := os.OpenRoot(path)
	if err != nil {
		return err
	}
	return folder.Close()
}

func (o *Options) check() error {
	for from, to := range o.ForwardHeaders {
		if from == "" || to == "" || strings.ContainsAny(from+to, ": ") || slices.Contains([]string{"host", "content-length", "content-type"}, strings.ToLower(to)) {
			return fmt.Errorf("the header %q cannot be forwarded as %q", from, to)
		}
	}
	l := o.Limits
	switch {
	case min(l.Timeout, l.StreamTimeout, l.StreamIdle) < 0 || min(l.MaxChars, l.StreamMaxChunks, l.StreamMaxBytes, o.MaxRequests, o.Rate.Requests) < 0:
		return errors.New("a limit cannot be negative")
	case o.Rate.Requests > 0 && o.Rate.Per <= 0:
		return errors.New("a rate needs a period")
	case o.Mode != Auto && o.Mode != Tools && o.Mode != Search:
		return fmt.Errorf("the mode %q is not auto, tools or search", o.Mode)
	case o.Scripts != ScriptsAuto && o.Scripts != ScriptsOn && o.Scripts != ScriptsOff:
		return fmt.Errorf("scripts %q is not auto, on or off", o.Scripts)
	case o.Confirm != ConfirmNone && o.Confirm != ConfirmDestructive && o.Confirm != ConfirmWrites:
		return fmt.Errorf("confirm %q is not none, destructive or writes", o.Confirm)
	}
	return nil
}
