package admit

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

const (
	// longestDelay is how far ahead a caller may queue. Without it, one caller's
	// waiting calls would take every connection that the server allows.
	longestDelay = 30 * time.Second
	// maxBuckets bounds the callers that are told apart at one time.
	maxBuckets = 10_000
	// sweepEvery keeps a crowd of new callers from causing a sweep each.
	sweepEvery = time.Second
)

// A Rate allows a burst of so many Requests, and as many again in each period Per.
// The zero value allows any.
type Rate struct {
	Requests int
	Per      time.Duration
}

// buckets holds a token bucket for each caller that has sent lately.
type buckets struct {
	rate    Rate
	waiting atomic.Int64

	mu     sync.Mutex
	byName map[string]*rate.Limiter
	// crowd is shared by the callers for whom byName has no room.
	crowd *rate.Limiter
	swept time.Time
}

// wait takes one of the caller's tokens. Cancelling a job needs none, since that
// spares the API work.
func (b *buckets) wait(ctx context.Context, c *call.Call) error {
	if b.rate.Requests == 0 || c.Role == call.AsCancel {
		return nil
	}
	// A caller chooses its forwarded headers, so only its name can hold it to a limit.
	token, delay := b.reserve(c.Caller.Name, patienceOf(c))
	if delay == 0 {
		return nil
	}
	if token == nil {
		failure := call.RateLimited.Errorf("the bridge limits each caller's requests to %d in %s", b.rate.Requests, b.rate.Per)
		failure.Unsent = true
		failure.Advice = fmt.Sprintf("This one was not sent. Try again in %s.", delay.Round(time.Second))
		return failure
	}
	b.waiting.Add(1)
	defer b.waiting.Add(-1)
	select {
	case <-time.After(delay):
		return nil
	case <-ctx.Done():
		token.Cancel()
		return gaveUp(c, context.Cause(ctx), "the caller's rate limit")
	}
}

// patienceOf lets a poll wait as long as its job may take, since that has begun.
func patienceOf(c *call.Call) time.Duration {
	if c.Role == call.AsPoll {
		return rate.InfDuration
	}
	return longestDelay
}

// reserve says how long the caller must wait, and gives no token if that is too long.
func (b *buckets) reserve(name string, patience time.Duration) (*rate.Reservation, time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	token := b.bucketOf(name, now).ReserveN(now, 1)
	delay := token.DelayFrom(now)
	if delay > patience {
		token.CancelAt(now)
		return nil, delay
	}
	return token, delay
}

func (b *buckets) bucketOf(name string, now time.Time) *rate.Limiter {
	if bucket := b.byName[name]; bucket != nil {
		return bucket
	}
	if b.byName == nil {
		b.byName, b.crowd = map[string]*rate.Limiter{}, b.newBucket()
	}
	if now.Sub(b.swept) >= sweepEvery {
		b.sweep(now)
	}
	if len(b.byName) >= maxBuckets {
		return b.crowd
	}
	b.byName[name] = b.newBucket()
	return b.byName[name]
}

// sweep drops the buckets that are full, since a new one would be the same.
func (b *buckets) sweep(now time.Time) {
	b.swept = now
	maps.DeleteFunc(b.byName, func(_ string, bucket *rate.Limiter) bool {
		return bucket.TokensAt(now) >= float64(b.rate.Requests)
	})
}

func (b *buckets) newBucket() *rate.Limiter {
	perSecond := float64(b.rate.Requests) / b.rate.Per.Seconds()
	return rate.NewLimiter(rate.Limit(perSecond), b.rate.Requests)
}
