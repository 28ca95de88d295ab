package request

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var (
	detail = &catalog.Detail{
		Input: []byte(`{"type":"object","properties":{"id":{"type":"string"},"limit":{"type":"integer"},"q":{}}}`),
		Args: []catalog.Arg{
			{Name: "id", Wire: "id", In: catalog.Path, Required: true, Encoding: catalog.Encoding{Style: "simple"}},
			{Name: "limit", Wire: "limit", In: catalog.Query, Encoding: catalog.Encoding{Style: "form", Explode: true}},
			{Name: "q", Wire: "q", In: catalog.Query, Encoding: catalog.Encoding{Style: "form", Explode: true}},
		},
	}
	checker   = NewChecker(Rules{Args: detail.Args, Input: detail.Input})
	arguments = []byte(`{"id":"m8","limit":20}`)
)

func TestArgumentsNestedWithoutEndAreRefused(t *testing.T) {
	_, err := checker.Check([]byte(`{"q":` + strings.Repeat("[", 8<<20)))
	if err == nil || !strings.Contains(err.Error(), "max depth") || len(err.Error()) > 500 {
		t.Errorf("got %.600v", err)
	}
}

func BenchmarkCheck(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := checker.Check(arguments); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	tool := &catalog.Tool{Method: http.MethodGet, Path: "/parts/{id}", Detail: catalog.Ready(detail)}
	server := &url.URL{Scheme: "http", Host: "127.0.0.1:8051", Path: "/api"}
	values, _ := checker.Check(arguments)
	b.ReportAllocs()
	for b.Loop() {
		if r, err := Build(tool, server, values, ""); err != nil || r.URL.RawQuery != "limit=20" {
			b.Fatal(r, err)
		}
	}
}
