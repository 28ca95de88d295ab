package parse

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

const cuttable = `---
# A comment.
openapi: 3.1.0
paths:
  /a:
    get: {operationId: a}
# Another, further out.
  /b:
    text: |+
      key: value

  /c:
    - &one 1
    - *one
components:
  schemas:
    A: folded
      over lines
    ? B
    : 2
  list:
  - 1
  - 2
last: ~`

func TestPiecesMakeTheSameJSON(t *testing.T) {
	for _, text := range []string{cuttable, strings.ReplaceAll(cuttable, "\n", "\r\n")} {
		want, err := convertYAML([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for size := range len(text) {
			got, ok := convertInPieces([]byte(text), size)
			if !ok || !bytes.Equal(got, want) {
				t.Fatalf("in pieces of %d: got %s, want %s", size, got, want)
			}
		}
	}
}

var uncuttable = []string{
	"a: \"one\nb: two\"\n",
	"a: [1,\nb: 2]\n",
	"a: &x 1\nb: *x\n",
	"a: 1\n<<: {a: 2}\n",
	"a: 1\n---\nb: 2\n",
	"a: 1\n...\nb: 2\n",
	"a:\n  words over\n  two lines\n",
	"a:\n    b: 1\n  c: 2\n",
	"a:\n  {b: 1}\n  c: 2\n",
	"- a\n- b\n",
}

func TestAWrongCutIsNoticed(t *testing.T) {
	for _, text := range uncuttable {
		if got, ok := convertInPieces([]byte(text), 1); ok {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func FuzzPieces(f *testing.F) {
	for _, text := range append(uncuttable, cuttable) {
		f.Add([]byte(text), uint8(1))
	}
	f.Fuzz(func(t *testing.T, text []byte, size uint8) {
		got, ok := convertInPieces(text, int(size))
		if !ok || !utf8.Valid(text) {
			return
		}
		want, err := convertYAML(text)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%q: got %s, want %s, %v", text, got, want, err)
		}
	})
}

func BenchmarkPieces(b *testing.B) {
	text := []byte("paths:\n")
	for i := range 20_000 {
		text = fmt.Appendf(text, "  /p%d:\n    get:\n      summary: Get one\n      tags: [a, b]\n      deprecated: false\n", i)
	}
	for name, convert := range map[string]func([]byte) ([]byte, error){"whole": convertYAML, "in pieces": fromYAML} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := convert(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
