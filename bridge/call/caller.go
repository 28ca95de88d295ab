package call

import (
	"cmp"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/clients"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
)

// A Caller is whoever a call is made for. All calls that serve one request share it.
type Caller struct {
	// Name is how the audit log knows the caller.
	Name string
	// Forwarded holds the caller's own credentials, and Trace its trace context.
	Forwarded, Trace http.Header
	Limits           Limits
	// Client is zero unless the caller's program is a known one.
	Client clients.Client
	// CutsStreams says that Limits.MaxChars bounds the text of a stream or job too.
	CutsStreams bool
	// Progress and Approver are nil if the caller cannot be told or asked.
	Progress func(message string)
	Approver Approver

	// maxTimeout, if set, shortens whichever time-out applies, and never lengthens one.
	maxTimeout time.Duration
	*vault
}

// A vault holds a caller's secrets.
type vault struct {
	mu      sync.Mutex // A compound's parts run at once.
	secrets secret.List
}

// An Approver stands for the person behind a caller.
type Approver interface {
	// Ask returns nil once the person has agreed to the message. The subject is
	// everything that their answer is about.
	Ask(subject, message string) error
	// BeginWrite comes before every write, asked about or not, and may refuse it.
	BeginWrite() error
}

// Limits bounds each call. A zero field has its default.
type Limits struct {
	// Timeout bounds the wait for an answer, with its retries, and a silence in
	// its body. If set, it also replaces the time-outs in x-mcp.
	Timeout time.Duration
	// StreamTimeout covers a whole stream, job, upload or download, and
	// StreamIdle a silence in a stream.
	StreamTimeout, StreamIdle time.Duration
	// MaxChars bounds a result with its notes. The text of a stream or job is
	// exempt only if it is left zero and the client is not a known one.
	MaxChars int
	// StreamMaxChunks and StreamMaxBytes bound a stream's text.
	StreamMaxChunks, StreamMaxBytes int
}

// DefaultTimeout applies where neither the limits nor x-mcp give one.
const DefaultTimeout = 15 * time.Second

// NewCaller returns a caller from whom the secrets are kept.
func NewCaller(name string, limits Limits, secrets secret.List) *Caller {
	return &Caller{Name: name, Limits: limits, vault: &vault{secrets: secrets}}
}

// Within returns the same caller, held also to those of the limits that are set.
func (c *Caller) Within(limits Limits) *Caller {
	narrowed := *c
	narrowed.maxTimeout = limits.Timeout
	tighten(&narrowed.Limits.StreamTimeout, limits.StreamTimeout)
	tighten(&narrowed.Limits.StreamIdle, limits.StreamIdle)
	tighten(&narrowed.Limits.MaxChars, limits.MaxChars)
	tighten(&narrowed.Limits.StreamMaxChunks, limits.StreamMaxChunks)
	tighten(&narrowed.Limits.StreamMaxBytes, limits.StreamMaxBytes)
	// A stream's text may otherwise be exempt from MaxChars.
	tighten(&narrowed.Limits.StreamMaxBytes, limits.MaxChars)
	return &narrowed
}

// Timeout returns the wait for the answer of a tool whose own time-out, if any, is given.
func (c *Caller) Timeout(own time.Duration) time.Duration {
	timeout := cmp.Or(c.Limits.Timeout, own, DefaultTimeout)
	tighten(&timeout, c.maxTimeout)
	return timeout
}

func tighten[T int | time.Duration](limit *T, other T) {
	if other != 0 {
		*limit = min(*limit, other)
	}
}

// Identity tells callers apart. Those who share a token still differ in the
// credentials that they forward, so it holds secrets.
func (c *Caller) Identity() string { return fmt.Sprintf("%q %q", c.Name, c.Forwarded) }

// Secrets returns what no output for this caller may hold.
func (c *Caller) Secrets() secret.List {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.secrets
}

// AddSecrets adds secrets that have been fetched since the caller was made.
func (c *Caller) AddSecrets(values []string) {
	if len(values) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.secrets = c.secrets.With(values...)
}

// Report tells the caller of progress, if it listens.
func (c *Caller) Report(message string) {
	if c.Progress != nil {
		c.Progress(c.Secrets().Mask(message))
	}
}
