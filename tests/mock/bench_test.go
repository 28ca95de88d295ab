//go:build external

package mock

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock"
)

func BenchmarkGitHub(b *testing.B) {
	load := func(b *testing.B) *catalog.Catalog {
		b.StopTimer()
		defer b.StartTimer()
		cat, err := openapi.Load(b.Context(), catalog.Source{Location: npm(b, gitHub)})
		if err != nil {
			b.Fatal(err)
		}
		return cat
	}
	start := func(b *testing.B, cat *catalog.Catalog) http.Handler {
		handler, err := mock.New(cat)
		if err != nil {
			b.Fatal(err)
		}
		return handler
	}
	get := func(b *testing.B, handler http.Handler) {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/repos/o/r/issues?state=open", nil))
		if recorder.Code != http.StatusOK {
			b.Fatal(recorder.Body)
		}
	}
	b.Run("New", func(b *testing.B) {
		for cat := load(b); b.Loop(); {
			start(b, cat)
		}
	})
	b.Run("FirstAnswer", func(b *testing.B) {
		for b.Loop() {
			get(b, start(b, load(b)))
		}
	})
	b.Run("LaterAnswer", func(b *testing.B) {
		handler := start(b, load(b))
		for get(b, handler); b.Loop(); {
			get(b, handler)
		}
	})
}
