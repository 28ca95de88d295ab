package admit

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

const mib = 1 << 20

func callBy(name string) *call.Call { return &call.Call{Caller: &call.Caller{Name: name}} }

// fetch makes one request whose answer grows a MiB at a time, and tells seen of each step.
func fetch(ctx context.Context, g *Gate, c *call.Call, size int, seen func()) error {
	turn, err := g.Admit(ctx, c)
	if err != nil {
		return err
	}
	defer turn.End(size)
	for total := mib; total <= size; total += mib {
		if err := turn.Reserve(ctx, total); err != nil {
			return err
		}
		seen()
		time.Sleep(rand.N(time.Millisecond))
	}
	return nil
}

// A deadlock would end the bubble with a panic.
func TestCompetingCallsFinishWithinTheLimits(t *testing.T) {
	t.Run("at any rate", func(t *testing.T) { compete(t, Rate{}) })
	t.Run("at a set rate", func(t *testing.T) { compete(t, Rate{Requests: 20, Per: 100 * time.Millisecond}) })
}

func compete(t *testing.T, rate Rate) {
	const budget, largestCall = 8 * mib, 3 * 6 * mib
	for _, places := range []int{1, 2, 5, 256} {
		synctest.Test(t, func(t *testing.T) {
			g := NewGate(Config{Requests: places, Bytes: budget, Rate: rate})
			checkLoad := func() {
				if load := g.Load(); load.Requests > places || load.Bytes > budget+budget/3+largestCall {
					t.Errorf("with %d places, the load is %+v", places, load)
				}
			}
			var calls sync.WaitGroup
			for i := range 200 {
				calls.Go(func() {
					ctx, release := g.Open(context.Background())
					defer release()
					isImpatient := i%4 == 0
					if isImpatient {
						var cancel context.CancelFunc
						ctx, cancel = context.WithTimeout(ctx, rand.N(time.Second))
						defer cancel()
					}
					part := func() {
						if err := fetch(ctx, g, callBy(""), rand.N(7)*mib, checkLoad); err != nil && !isImpatient {
							t.Error(err)
						}
					}
					part()
					var later sync.WaitGroup
					later.Go(part)
					later.Go(part)
					later.Wait()
				})
			}
			calls.Wait()
			if load := g.Load(); load != (Load{}) {
				t.Errorf("%+v is left over", load)
			}
		})
	}
}

func TestUnreadOutputHoldsBackLargeAnswersOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Config{Requests: 2, Bytes: mib})
		g.Keep(mib)
		ctx, release := g.Open(t.Context())
		defer release()
		done := make(chan error)
		go func() { done <- fetch(ctx, g, callBy(""), mib, func() {}) }()
		synctest.Wait()
		if load := g.Load(); load.ForRoom != 1 {
			t.Errorf("the large answer does not wait: %+v", load)
		}
		small, _ := g.Admit(ctx, callBy(""))
		if err := small.Reserve(ctx, Small); err != nil {
			t.Error(err)
		}
		g.Keep(-mib)
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestPollsAndScopesGiveTheirRoomBack(t *testing.T) {
	g := NewGate(Config{Requests: 1, Bytes: 100 * mib})
	ctx, release := g.Open(t.Context())
	defer release()
	job := callBy("")
	for range 3 {
		_ = fetch(ctx, g, job.Child(call.AsPoll, "poll", nil), mib, func() {})
		scope, end := g.Open(ctx)
		_ = fetch(scope, g, job.Child(call.InScript, "read", nil), 2*mib, func() {})
		end()
	}
	if got := g.Load().Bytes; got != mib {
		t.Errorf("%d bytes are reserved, want only the last poll's", got)
	}
}

func TestEachCallerHasItsOwnRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Config{Requests: 100, Rate: Rate{Requests: 2, Per: 20 * time.Second}})
		ctx, release := g.Open(t.Context())
		defer release()
		waited := func(name string) time.Duration {
			c := callBy(name)
			if _, err := g.Admit(ctx, c); err != nil {
				t.Error(err)
			}
			return c.Waited
		}
		got := fmt.Sprint(waited("ann"), waited("ann"), waited("bob"), waited("ann"))
		if got != "0s 0s 0s 10s" {
			t.Errorf("the waits are %s", got)
		}

		waiting, cancel := context.WithCancel(ctx)
		defer cancel()
		for range 3 {
			go func() {
				if _, err := g.Admit(waiting, callBy("ann")); err == nil || !call.Classify(err).Unsent {
					t.Errorf("a cancelled wait gives %v", err)
				}
			}()
		}
		synctest.Wait()
		_, err := g.Admit(ctx, callBy("ann"))
		if failure := call.Classify(err); failure.Kind != call.RateLimited || !strings.Contains(failure.Advice, "in 40s") {
			t.Errorf("a request that is too far ahead gives %+v", failure)
		}
		cancel()
		synctest.Wait()
		if got := waited("ann"); got != 10*time.Second {
			t.Errorf("after three cancelled calls, the next waits %s", got)
		}
	})
}

func TestCallsThatWereHeldUpLeaveAtTheRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Config{Requests: 1, Rate: Rate{Requests: 1, Per: time.Second}})
		ctx, release := g.Open(t.Context())
		defer release()
		slow, _ := g.Admit(ctx, callBy("ann"))
		var calls sync.WaitGroup
		for range 5 {
			calls.Go(func() { _ = fetch(ctx, g, callBy("ann"), 0, nil) })
		}
		time.Sleep(10 * time.Second)
		freed := time.Now()
		slow.End(0)
		calls.Wait()
		if took := time.Since(freed); took != 4*time.Second {
			t.Errorf("five calls left within %s", took)
		}
	})
}

func TestAModestAnswerPassesSlowLargeOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Config{Requests: 100, Bytes: 96 * mib})
		for range 6 {
			ctx, release := g.Open(t.Context())
			defer release()
			dripping, _ := g.Admit(ctx, callBy(""))
			go func() { _ = dripping.Reserve(ctx, 30*mib) }()
		}
		synctest.Wait()
		ctx, release := g.Open(t.Context())
		defer release()
		if err := fetch(ctx, g, callBy(""), modest, func() {}); err != nil || g.Load().ForRoom != 2 {
			t.Errorf("got %v, under the load %+v", err, g.Load())
		}
	})
}

func TestAPollOutwaitsTheRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Config{Requests: 100, Rate: Rate{Requests: 1, Per: time.Minute}})
		ctx, release := g.Open(t.Context())
		defer release()
		ctx, cancel := context.WithTimeout(ctx, 90*time.Second)
		defer cancel()
		job := callBy("ann")
		for _, c := range []*call.Call{job, job.Child(call.AsPoll, "poll", nil)} {
			if _, err := g.Admit(ctx, c); err != nil {
				t.Fatal(err)
			}
		}
		_, err := g.Admit(ctx, job.Child(call.AsPoll, "poll", nil))
		if failure := call.Classify(err); failure.Kind != call.RateLimited || failure.Unsent || !strings.Contains(failure.Advice, "polled for 1m0s") {
			t.Errorf("a poll that would outlast its job gives %+v", failure)
		}
	})
}

func TestCallersStateIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &buckets{rate: Rate{Requests: 1, Per: time.Hour}}
		admitted := 0
		for i := range maxBuckets + 50 {
			if b.take(callBy(fmt.Sprint(i))) {
				admitted++
			}
		}
		if len(b.byName) != maxBuckets || admitted != maxBuckets+1 {
			t.Errorf("%d buckets admitted %d requests", len(b.byName), admitted)
		}
		time.Sleep(2 * time.Hour)
		b.take(callBy("newcomer"))
		if len(b.byName) != 1 {
			t.Errorf("%d buckets are left after all have filled", len(b.byName))
		}
	})
}
