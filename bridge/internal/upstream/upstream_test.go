package upstream

import (
	"net/http"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

type instant struct{}

func (instant) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}

// BenchmarkSend measures all that comes before the transport.
func BenchmarkSend(b *testing.B) {
	c, _ := New(&catalog.Catalog{}, Config{BaseURL: "http://127.0.0.1", Credentials: Credentials{Key: "s3cret-key"}, HTTP: &http.Client{Transport: instant{}}}, nil)
	r, _ := http.NewRequest(http.MethodGet, "http://127.0.0.1/parts", nil)
	security, deadline := [][]string{{"bearer"}}, time.Now().Add(time.Hour)
	b.ReportAllocs()
	for b.Loop() {
		_, _ = c.Authorize(r, security, nil)
		if err := c.Send(r, true, Retry{Deadline: deadline}, func(*http.Response) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
}
