package shape

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
)

func nest(depth int, open, inside, end string) string {
	return strings.Repeat(open, depth) + inside + strings.Repeat(end, depth)
}

func fill(size int, item string) string { return strings.Repeat(item+",", size/(len(item)+1)) + item }

const row = `{"id":123456,"user":{"login":"octocat","admin":false},"tags":["a","b"],"body":"Größe, \"quoted\" and a sentence or two of the text that people write."}`

// bodies write answers of about a given size.
var bodies = []struct {
	name  string
	write func(size int) string
}{
	{"rows", func(size int) string { return `{"data":{"items":[` + fill(size, row) + `]},"next":"c"}` }},
	{"numbers", func(size int) string { return `[` + fill(size, "1") + `]` }},
	{"map", func(size int) string { return `{` + series(size/24, `"key#":{"id":1}`) + `}` }},
	{"string", func(size int) string { return `{"content":` + quoted(`a größe\n`, size/11) + `}` }},
	{"envelopes", func(size int) string { return nest(90, `{"n":1,"a":`, `[`+fill(size, row)+`]`, `}`) }},
	{"deep", func(size int) string { return nest(9990, `{"data":`, `[`+fill(size, row)+`]`, `}`) }},
	{"chains", func(size int) string { return `[` + fill(size, nest(9990, `[`, `1`, `]`)) + `]` }},
}

var calls = []struct {
	name string
	o    Options
}{
	{"cut", Options{Limit: 50_000}},
	{"offset", Options{Limit: 50_000, Offset: 1 << 30}},
	{"fields", Options{Limit: 50_000, Fields: "data.items.id,*.id,content"}},
	{"exclusion", Options{Limit: 50_000, Fields: "-**.*_url,-**.body"}},
	{"search", Options{Limit: 50_000, Fields: "**.login"}},
}

func TestAnAnswerThatFitsCostsNothing(t *testing.T) {
	body, o := bodies[0].write(40_000), Options{Limit: 50_000}
	if n := testing.AllocsPerRun(10, func() { JSON(body, o); Text(body, o); Parts(body, nil, o) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// After the pass that indexes it, a larger body is read no further and takes
// next to no more memory: the rest of the work follows the limit.
func TestWorkIsLinear(t *testing.T) {
	const small, large = 300_000, 3_000_000
	for _, b := range bodies {
		cost := func(size int) (reread, allocated int) {
			body := b.write(size)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			c := newCutter(body, calls[0].o)
			r := c.paged()
			runtime.ReadMemStats(&after)
			checkResult(t, r, calls[0].o)
			return c.reread, int(after.TotalAlloc - before.TotalAlloc)
		}
		reread, allocated := cost(small)
		moreReread, moreAllocated := cost(large)
		if moreReread-reread > large || moreAllocated-allocated > large {
			t.Errorf("%s: read %d then %d bytes again; allocated %d then %d", b.name, reread, moreReread, allocated, moreAllocated)
		}
	}
}

func TestFieldsAllocateLittle(t *testing.T) {
	body := bodies[0].write(3_000_000)
	for _, call := range calls[2:] {
		if n := testing.AllocsPerRun(1, func() { JSON(body, call.o) }); n > float64(len(body)/len(row)/10) {
			t.Errorf("%s: %v allocations for %d rows", call.name, n, len(body)/len(row))
		}
	}
}

// Sixteen times the depth would take 256 times as long if each level read its
// value again, or had a cursor for each way to it.
func TestDepthCostsNoMoreThanLength(t *testing.T) {
	lists := []string{"**.a,**.nope", "-**.a.**.a.**.a.**.nope", series(maxPaths, "**.*.**.a.k#")}
	for _, fields := range lists {
		cost := func(depth int) (fastest time.Duration, allocated int) {
			body := nest(depth, `{"n":1,"a":[`, `1`, `]}`)
			fastest = time.Hour
			var before, after runtime.MemStats
			for range 3 {
				runtime.ReadMemStats(&before)
				start := time.Now()
				JSON(body, Options{Limit: 50_000, Fields: fields})
				fastest = min(fastest, time.Since(start))
				runtime.ReadMemStats(&after)
			}
			return fastest, int(after.TotalAlloc - before.TotalAlloc)
		}
		const shallow, deep = 300, 4800
		took, _ := cost(shallow)
		tookDeep, allocated := cost(deep)
		if tookDeep > 100*took+50*time.Millisecond || allocated > deep*2000 {
			t.Errorf("%.30s: took %v and then %v, with %d bytes", fields, took, tookDeep, allocated)
		}
	}
}

func BenchmarkSuggestion(b *testing.B) {
	body := bodies[0].write(40_000)
	for b.Loop() {
		JSON(body, Options{Limit: 50_000, Suggest: true})
	}
}

func BenchmarkJSON(b *testing.B) {
	for _, kind := range bodies {
		for _, size := range []int{300_000, 3_000_000, 30_000_000} {
			body := kind.write(size)
			for _, call := range calls {
				o := call.o
				if o.Offset > 0 { // the last item, which takes longest to find
					c := newCutter(body, Options{Offset: o.Offset})
					if c.paged(); c.page == nil {
						continue
					}
					o.Offset = c.page.total - 1
				}
				b.Run(fmt.Sprintf("%s/%s/%dKB", kind.name, call.name, size/1000), func(b *testing.B) {
					b.SetBytes(int64(len(body)))
					b.ReportAllocs()
					for b.Loop() {
						JSON(body, o)
					}
				})
			}
		}
	}
}
