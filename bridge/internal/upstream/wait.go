package upstream

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"
)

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
