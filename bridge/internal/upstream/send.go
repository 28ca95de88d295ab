package upstream

import (
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

const (
	maxAttempts = 4
	firstPause  = 100 * time.Millisecond
)

// Send makes the request and hands the response to read, which returns an error
// of the kind Connection for a body that breaks off. Only a GET or HEAD that is a
// read is repeated, and only if the wait ends before the deadline.
func (c *Client) Send(r *http.Request, isRead bool, deadline time.Time, read func(*http.Response) error) error {
	if !isRead || r.Method != http.MethodGet && r.Method != http.MethodHead {
		return c.sendOnce(r, read)
	}
	for attempt := 1; ; attempt++ {
		pause := firstPause<<(attempt-1) + rand.N(firstPause/2)
		inTime := func() bool { return attempt < maxAttempts && time.Until(deadline) > pause }
		response, err := c.do(r)
		again := false
		if err == nil {
			if wait, ok := RetryAfter(response.Header); ok {
				pause = wait
			}
			if again = busy(response.StatusCode) && inTime(); !again {
				err = read(response)
			}
			_ = response.Body.Close()
		}
		if !again && (!transient(err) || !inTime()) {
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
		if r.GetBody = nil; r.Body == nil || r.Body == http.NoBody {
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

// RetryAfter reads the Retry-After header, in seconds or as a date.
func RetryAfter(h http.Header) (time.Duration, bool) {
	value := h.Get("Retry-After")
	if value == "" {
		return 0, false
	}
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && !math.IsNaN(seconds) {
		return time.Duration(min(max(seconds, 0), 1e6) * float64(time.Second)), true
	}
	at, err := http.ParseTime(value)
	return max(time.Until(at), 0), err == nil
}

// Sleep waits, unless the context ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return context.Cause(ctx)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// RoundTrip makes the client an http.RoundTripper that adds the credentials,
// for typed clients and documents. A GET is repeated with a renewed credential.
func (c *Client) RoundTrip(r *http.Request) (*http.Response, error) {
	response, proof, err := c.doAuthorized(r)
	if err != nil || response.StatusCode != http.StatusUnauthorized || !proof.Renews() {
		return response, err
	}
	err = proof.Renew(r.Context())
	if err != nil || r.Method != http.MethodGet || r.ContentLength != 0 {
		return response, nil
	}
	_ = response.Body.Close()
	response, _, err = c.doAuthorized(r)
	return response, err
}

func (c *Client) doAuthorized(r *http.Request) (*http.Response, Proof, error) {
	var security [][]string
	for _, scheme := range c.schemes {
		security = append(security, []string{scheme.Name})
	}
	r = r.Clone(r.Context())
	proof, err := c.Authorize(r, security, nil)
	if err != nil {
		return nil, proof, err
	}
	response, err := c.do(r)
	return response, proof, err
}
