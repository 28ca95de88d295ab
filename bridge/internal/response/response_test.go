package response

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func answering(body string, header http.Header) *http.Response {
	return &http.Response{StatusCode: http.StatusOK, Header: header, ContentLength: int64(len(body)), Body: io.NopCloser(strings.NewReader(body)), Request: &http.Request{Method: http.MethodGet}}
}

func read(r *http.Response, detail *catalog.Detail) (*call.Answer, error) {
	answer := Head(r, detail)
	return answer, Read(answer, r, Expected{Detail: detail})
}

func TestABombTakesBoundedMemory(t *testing.T) {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	_, _ = w.Write(make([]byte, 1<<20))
	_ = w.Close()
	r := answering(strings.Repeat(member.String(), 2000), http.Header{"Content-Encoding": {"gzip"}})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read(r, &catalog.Detail{})
	runtime.ReadMemStats(&after)
	// Growing by doubling allocates up to four times the limit, and the race
	// detector twice that.
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrTooLarge) || used > 9*MaxBody {
		t.Errorf("%v, after allocating %d MiB", err, used>>20)
	}
}

func TestAnAnswerOutlivesItsBuffer(t *testing.T) {
	var answers []*call.Answer
	for _, body := range []string{"\x00first", "[2]", "third", "\x00last"} {
		r := answering(body, http.Header{})
		a, err := read(r, &catalog.Detail{})
		if err != nil {
			t.Fatal(err)
		}
		answers = append(answers, a)
	}
	if got := string(answers[0].Data) + answers[1].Body + answers[2].Body; got != "\x00first[2]third" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkRead(b *testing.B) {
	const item = `{"id": 12345, "name": "hexagon bolt, zinc plated", "tags": ["steel", "m8"], "price": 0.25, "note": "Keep dry"}`
	detail := &catalog.Detail{Accept: "application/json"}
	header := http.Header{"Content-Type": {"application/json; charset=utf-8"}}
	for _, size := range []int{1000, 40_000} {
		spaced := "[" + strings.Repeat(item+", ", size/len(item)) + "null]"
		for _, form := range [][2]string{{"spaced", spaced}, {"compact", strings.NewReplacer(`": `, `":`, `, "`, `,"`, "}, ", "},").Replace(spaced)}} {
			b.Run(fmt.Sprint(form[0], "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					r := answering(form[1], header)
					if a, err := read(r, detail); err != nil || a.Form != call.JSON {
						b.Fatal("not read as JSON")
					}
				}
			})
		}
	}
}
