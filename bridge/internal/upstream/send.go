package upstream

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

const (
	maxAttempts = 4
	firstPause  = 100 * time.Millisecond
)

// A Retry says when a read may be repeated. The zero value repeats nothing.
type Retry struct {
	// Deadline is when the wait for the next attempt must have ended.
	Deadline time.Time
	// Allow is asked last, and once for each attempt that would follow.
	Allow func() bool
}

func (r Retry) follows(attempt int, pause time.Duration) bool {
	return attempt < maxAttempts && time.Until(r.Deadline) > pause && r.Allow()
}

// Send makes the request and hands the response to read, which returns an error
// of the kind Connection for a body that breaks off. Only a GET or HEAD that is a
// read is repeated.
func (c *Client) Send(r *http.Request, isRead bool, retry Retry, read func(*http.Response) error) error {
	if !isRead || r.Method != http.MethodGet && r.Method != http.MethodHead {
		return c.sendOnce(r, read)
	}
	for attempt := 1; ; attempt++ {
		pause := firstPause<<(attempt-1) + rand.N(firstPause/2)
		response, err := c.do(r)
		again := false
		if err == nil {
			if wait, ok := RetryAfter(response.Header); ok {
				pause = wait
			}
			again = busy(response.StatusCode) && retry.follows(attempt, pause)
			if !again {
				err = read(response)
			}
			_ = response.Body.Close()
		}
		if !again && (!transient(err) || !retry.follows(attempt, pause)) {
			return err
		}
		if Sleep(r.Context(), pause) != nil {
			return call.Connection.Wrap(context.Cause(r.Context()))
		}
	}
}

func (c *Client) sendOnce(r *http.Request, read func(*http.Response) error) error {
	// net/http itself repeats a request that has an idempotency key under the
	// canonical name, or a safe method and a body that it can send again.
	for _, name := range []string{"Idempotency-Key", "X-Idempotency-Key"} {
		if values, ok := r.Header[name]; ok {
			delete(r.Header, name)
			r.Header[strings.ToLower(name)] = values
		}
	}
	switch r.Method {
	case http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace:
		r.GetBody = nil
		if r.Body == nil || r.Body == http.NoBody {
			r.Body = io.NopCloser(strings.NewReader(""))
		}
	}
	response, err := c.do(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return read(response)
}

func (c *Client) do(r *http.Request) (*http.Response, error) {
	if r.GetBody != nil {
		r.Body, _ = r.GetBody() // An earlier attempt has used it up.
	}
	var conn connection
	response, err := c.http.Do(conn.trace(r))
	if err != nil {
		return nil, conn.failure(withoutURL(err), c.trusts(r.URL))
	}
	if response.StatusCode >= http.StatusInternalServerError && response.ProtoMajor == 1 {
		conn.retire(response)
	}
	if response.Request == nil { // Some test transports leave it so.
		response.Request = r
	}
	return response, nil
}

func busy(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout
}

// transient reports a fault on a connection that was made. Failing to make one
// does not mend in a moment.
func transient(err error) bool {
	e, ok := errors.AsType[*call.Error](err)
	if !ok || e.Kind != call.Connection || errors.Is(err, http.ErrSchemeMismatch) {
		return false
	}
	op, _ := errors.AsType[*net.OpError](err)
	return op == nil || op.Op == "read" || op.Op == "write"
}
