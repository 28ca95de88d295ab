package admit

import (
	"context"
	"fmt"
	"maps"
	"math"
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
	byName map[string]*bucket
	// crowd is shared by the callers for whom byName has no room.
	crowd *bucket
	swept time.Time
}

// A bucket gives out a token only as a request leaves, so that a call which is
// cancelled costs none, and calls that were held up cannot leave in a burst.
type bucket struct {
	*rate.Limiter
	// head is taken by the first of the calls that wait.
	head    chan struct{}
	waiting atomic.Int64
}

// limits is false for the cancelling of a job, which spares the API work.
func (b *buckets) limits(c *call.Call) bool { return b.rate.Requests > 0 && c.Role != call.AsCancel }

// take reports whether the call's request may leave now.
func (b *buckets) take(c *call.Call) bool { return !b.limits(c) || b.of(c).Allow() }

// await returns once the caller has a token. Its later calls wait until letNextIn is called.
func (b *buckets) await(ctx context.Context, c *call.Call) (letNextIn func(), err error) {
	if !b.limits(c) {
		return func() {}, nil
	}
	own := b.of(c)
	position := own.waiting.Add(1)
	defer own.waiting.Add(-1)
	if delay := own.timeFor(position); delay > patienceOf(ctx, c) {
		return nil, b.refusal(c, delay)
	}
	b.waiting.Add(1)
	defer b.waiting.Add(-1)
	if err := own.awaitHead(ctx); err != nil {
		return nil, gaveUp(c, err, "the caller's rate limit")
	}
	return sync.OnceFunc(func() { <-own.head }), nil
}

func (b *bucket) awaitHead(ctx context.Context) error {
	select {
	case b.head <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	for b.Tokens() < 1 {
		select {
		case <-time.After(b.timeFor(1)):
		case <-ctx.Done():
			<-b.head
			return context.Cause(ctx)
		}
	}
	return nil
}

// timeFor returns how long it takes until so many tokens have been had.
func (b *bucket) timeFor(tokens int64) time.Duration {
	seconds := (float64(tokens) - b.Tokens()) / float64(b.Limit())
	return time.Duration(math.Ceil(seconds * float64(time.Second)))
}

// patienceOf lets a poll wait as long as its job may take, since that has begun.
func patienceOf(ctx context.Context, c *call.Call) time.Duration {
	deadline, hasDeadline := ctx.Deadline()
	if c.Role == call.AsPoll && hasDeadline {
		return time.Until(deadline)
	}
	return longestDelay
}

func (b *buckets) refusal(c *call.Call, delay time.Duration) *call.Error {
	failure := call.RateLimited.Errorf("the bridge limits each caller's requests to %d in %s", b.rate.Requests, b.rate.Per)
	// To hear that a poll was not sent could make a caller start the job again.
	if c.FollowsJob() {
		failure.Advice = fmt.Sprintf("The job cannot be polled for %s.", delay.Round(time.Second))
		return failure
	}
	failure.Unsent = true
	failure.Advice = fmt.Sprintf("This one was not sent. Try again in %s.", delay.Round(time.Second))
	return failure
}

// of goes by the caller's name alone, since a caller chooses its forwarded headers.
func (b *buckets) of(c *call.Call) *bucket {
	b.mu.Lock()
	defer b.mu.Unlock()
	name := c.Caller.Name
	if known := b.byName[name]; known != nil {
		return known
	}
	if b.byName == nil {
		b.byName, b.crowd = map[string]*bucket{}, b.newBucket()
	}
	if time.Since(b.swept) >= sweepEvery {
		b.sweep()
	}
	if len(b.byName) >= maxBuckets {
		return b.crowd
	}
	b.byName[name] = b.newBucket()
	return b.byName[name]
}

// sweep drops the buckets that are full, since a new one would be the same.
func (b *buckets) sweep() {
	b.swept = time.Now()
	maps.DeleteFunc(b.byName, func(_ string, known *bucket) bool { return known.Tokens() >= float64(b.rate.Requests) })
}

func (b *buckets) newBucket() *bucket {
	perSecond := float64(b.rate.Requests) / b.rate.Per.Seconds()
	return &bucket{Limiter: rate.NewLimiter(rate.Limit(perSecond), b.rate.Requests), head: make(chan struct{}, 1)}
}
