package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// listing returns a schema whose keyword lists a format for each number in a range.
func listing(keyword, format string, from, to int) *jsonschema.Schema {
	var items []string
	for i := from; i < to; i++ {
		items = append(items, strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return jsonschema.Parse(fmt.Appendf(nil, `{%q:[%s]}`, keyword, strings.Join(items, ",")))
}

const (
	tagged    = `{"type":"object","properties":{"kind":{"const":"k#"},"size":{"type":"integer"}}}`
	tightTag  = `{"type":"object","properties":{"kind":{"const":"k#"},"size":{"type":"integer","maximum":9}}}`
	named     = `{"type":"object","properties":{"field#":{"type":"string"}}}`
	nested    = `{"type":"object","properties":{"data":` + named + `}}`
	ranged    = `{"type":"integer","minimum":#,"maximum":#}`
	constants = `{"const":"value#"}`
)

// A largeCase loses its first branch or value, and gains one at the end.
type largeCase struct {
	name, keyword, was, is string
	isOutput               bool
	// wantAll says that every branch has a fault, and not only the lost one.
	wantAll bool
}

var largeCases = []largeCase{
	{name: "enum", keyword: "enum", was: `"value#"`, is: `"value#"`},
	{name: "respelt enum", keyword: "enum", was: `#`, is: `#.0`},
	{name: "constants", keyword: "anyOf", was: constants, is: constants},
	{name: "tagged", keyword: "anyOf", was: tagged, is: tagged},
	{name: "all tightened", keyword: "anyOf", was: tagged, is: tightTag, wantAll: true},
	{name: "named", keyword: "anyOf", was: named, is: named},
	{name: "ranges", keyword: "anyOf", was: ranged, is: ranged},
	{name: "response", keyword: "anyOf", was: nested, is: nested, isOutput: true},
}

func (c largeCase) prepare(size int) func() []fault {
	was, is := listing(c.keyword, c.was, 0, size), listing(c.keyword, c.is, 1, size+1)
	if c.isOutput {
		return func() []fault { return outputs{comparison: newComparison()}.compare(was, is) }
	}
	return func() []fault { return inputs{comparison: newComparison()}.compare(was, is) }
}

func TestLargeListsLoseOnlyWhatIsGone(t *testing.T) {
	const size = 200
	for _, c := range largeCases {
		want := 1
		if c.wantAll {
			want = size + 1 // The lost branch differs from the closest in two ways.
		}
		if got := c.prepare(size)(); len(got) != want {
			t.Errorf("%s: got %v, want %d faults", c.name, report("tool", "argument", got), want)
		}
	}
}

func TestAnOpenBranchTakesTheLostOne(t *testing.T) {
	for _, open := range []string{`{"type":"object"}`, `{"type":"object","properties":{"kind":{"type":"string"},"size":{}}}`} {
		was, is := listing("anyOf", tagged, 0, 200), listing("anyOf", tagged, 1, 200)
		is.AnyOf = append(is.AnyOf, jsonschema.Parse([]byte(open)))
		if got := (inputs{comparison: newComparison()}).compare(was, is); got != nil {
			t.Errorf("%s: got %v", open, report("tool", "argument", got))
		}
	}
}

func BenchmarkLargeLists(b *testing.B) {
	for _, c := range largeCases {
		sizes := []int{200, 2000}
		if c.keyword == "enum" {
			sizes = []int{1000, 10_000}
		}
		for _, size := range sizes {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				compare := c.prepare(size)
				for b.Loop() {
					compare()
				}
			})
		}
	}
}
