package pages

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// listOf returns an array of about this many bytes.
func listOf(size int) string {
	item := `{"id":1,"title":"` + strings.Repeat("word ", 30) + `","user":{"id":2,"login":"ada"},"labels":[{"id":3}]}`
	return "[" + strings.Repeat(item+",", size/len(item)) + item + "]"
}

// passing returns a function that passes one answer through the stage.
func passing(parameters, body, link string) func() {
	detail := &catalog.Detail{Input: []byte(`{"properties":{"limit":{"type":"integer","default":30}}}`)}
	for name := range strings.FieldsSeq(parameters) {
		detail.Args = append(detail.Args, catalog.Arg{Name: name, Wire: name, In: catalog.Query})
	}
	tool := &catalog.Tool{Method: http.MethodGet, Path: "/x", ReadOnly: true, Detail: catalog.Ready(detail)}
	c := &call.Call{Tool: tool, Request: httptest.NewRequest(http.MethodGet, "/x", nil)}
	header := http.Header{"Content-Type": {"application/json"}, "Date": {"today"}, "Etag": {"1"}}
	if link != "" {
		header.Set("Link", "<"+link+`>; rel="next"`)
	}
	var answer call.Answer
	send := call.Handler(func(context.Context, *call.Call) (*call.Answer, error) {
		answer = call.Answer{Form: call.JSON, Body: body, Header: header}
		return &answer, nil
	})
	guide := NewGuide(nil)
	return func() { _, _ = guide.Stage(context.Background(), c, send) }
}

func TestTheCostDoesNotGrowWithTheItems(t *testing.T) {
	items := listOf(1 << 20)
	for name, c := range map[string]struct {
		pass func()
		most float64
	}{
		"no paging": {pass: passing("q", items, ""), most: 0},
		"a link":    {pass: passing("page limit", items, "/x?page=2"), most: 200},
		"no sign":   {pass: passing("page", items, ""), most: 200},
		"a cursor":  {pass: passing("cursor", `{"items":`+items+`,"next_cursor":"a"}`, ""), most: 200},
	} {
		allocations := testing.AllocsPerRun(3, c.pass)
		if allocations > c.most {
			t.Errorf("%s: %.0f allocations, want at most %.0f", name, allocations, c.most)
		}
	}
}

func BenchmarkStage(b *testing.B) {
	for label, size := range map[string]int{"40KB": 40 << 10, "30MB": 30 << 20} {
		items := listOf(size)
		for name, pass := range map[string]func(){
			"no paging": passing("q", items, ""),
			"link":      passing("page limit", items, "/x?page=2"),
			"cursor":    passing("cursor", `{"items":`+items+`,"next_cursor":"a"}`, ""),
			"counted":   passing("page limit", items, ""),
		} {
			b.Run(label+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					pass()
				}
			})
		}
	}
}
