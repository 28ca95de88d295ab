package stream

import (
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

// pieces hands out its text in reads of the given sizes, in turn.
type pieces struct {
	text  string
	sizes []byte
	turn  int
}

func (p *pieces) Read(into []byte) (int, error) {
	size := len(into)
	if p.turn++; len(p.sizes) > 0 {
		size = min(size, 1+int(p.sizes[p.turn%len(p.sizes)]))
	}
	n := copy(into[:size], p.text)
	if p.text = p.text[n:]; p.text == "" {
		return n, io.EOF
	}
	return n, nil
}

var unlimited = Options{MaxChunks: 1 << 30, MaxBytes: 1 << 30, OnChunk: func(string) {}, OnLimit: func() {}}

// standard reads events as the HTML standard does, except that the last may
// lack its blank line and that a name alone makes an event.
func standard(text string) (all []event) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
	var name, data string
	dispatch := func(unfinished bool) {
		if e := (event{"message", strings.TrimSuffix(data, "\n"), unfinished}); name != "" {
			e.name = name
			all = append(all, e)
		} else if data != "" {
			all = append(all, e)
		}
		name, data = "", ""
	}
	for line := range strings.Lines(text) {
		field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		switch value = strings.TrimPrefix(value, " "); {
		case line == "\n":
			dispatch(false)
		case field == "event":
			name = value
		case field == "data":
			data += value + "\n"
		}
	}
	dispatch(!strings.HasSuffix(text, "\n"))
	return all
}

func FuzzAnySplitReadsAsTheStandardSays(f *testing.F) {
	for _, text := range []string{
		"\uFEFFdata: é\r\n\r\nevent: e\rdata\rdata:  b\r\r: c\n\n\n\nid: 1\ndata: last\n",
		"data: a\n\r\ndata: {\"b\":1}", "event: error\ndata: x\n\n", "{\"a\":1}\r\n\n\x1e2", "\n\n\ndata: \xff\r",
		"data: " + strings.Repeat("x", 4089) + "\r\n\r\n" + strings.Repeat("data:y\n\n", 600),
	} {
		for _, sizes := range []string{"", "\x00", "\x01", "\x02\x00\x06", "\xff"} {
			f.Add(text, []byte(sizes))
		}
	}
	f.Fuzz(func(t *testing.T, text string, sizes []byte) {
		for _, read := range []func(io.Reader, Options) (Result, error){Events, Lines} {
			whole, wholeErr := read(strings.NewReader(text), unlimited)
			split, splitErr := read(&pieces{text: text, sizes: sizes}, unlimited)
			if !reflect.DeepEqual(split, whole) || fmt.Sprint(splitErr) != fmt.Sprint(wholeErr) || !utf8.ValidString(whole.Text) {
				t.Fatalf("whole: %#v, %v\nsplit: %#v, %v", whole, wholeErr, split, splitErr)
			}
		}
		if !utf8.ValidString(text) { // it may have a UTF-16 mark
			return
		}
		var got []event
		for e, err := range events(&pieces{text: text, sizes: sizes}) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, e)
		}
		if want := standard(text); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
	})
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = 'x'
	}
	return len(p), nil
}

func TestAnEndlessEventTakesBoundedMemory(t *testing.T) {
	for name, read := range map[string]func(io.Reader, Options) (Result, error){"events": Events, "lines": Lines} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(endless{}, unlimited)
		runtime.ReadMemStats(&after)
		// Growing by doubling allocates twice the limit, and the race detector twice that.
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "16 MiB") || used > 5*maxEvent {
			t.Errorf("%s: %v, after allocating %d MiB", name, err, used>>20)
		}
	}
}

// The rate stays the same at ten times the size.
func BenchmarkEvents(b *testing.B) {
	for _, size := range []int{1e6, 1e7} {
		for _, source := range []struct {
			name string
			pieces
		}{
			{"tiny", pieces{text: strings.Repeat("data: abc\n\n", size/11)}},
			{"dripped", pieces{text: "data: " + strings.Repeat("x", size) + "\n\n", sizes: []byte{15}}},
			{"dripped lines", pieces{text: strings.Repeat("data: abc\n", size/10) + "\n", sizes: []byte{9}}},
		} {
			b.Run(fmt.Sprint(source.name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if _, err := Events(new(source.pieces), unlimited); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
