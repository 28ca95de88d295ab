package bridge_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const depotToken = "a-token-that-callers-of-the-depot-share"

func depotHandler(t *testing.T, b *bridge.Bridge) http.Handler {
	t.Helper()
	handler, err := b.Handler(t.Context(), transport.HTTPOptions{Token: depotToken})
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

func scrape(handler http.Handler, token string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, "http://localhost/metrics", nil)
	request.Header.Set("Authorization", "Bearer "+token)
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestMetricsNameOnlyServedTools(t *testing.T) {
	api := &depot{body: "plenty"}
	b := api.bridge(t, bridge.Options{Scripts: bridge.ScriptsOn, Filter: catalog.Filter{Exclude: []string{"both"}}})
	handler := depotHandler(t, b)
	b.Call(t.Context(), "stock", nil)
	b.Call(t.Context(), "call_read", []byte(`{"name": "stock"}`))
	b.Call(t.Context(), "call_read", []byte(`{"script": "await call('stock'); return 1"}`))
	b.Call(t.Context(), "both", nil)
	b.Call(t.Context(), depotToken, nil)

	if response := scrape(handler, "another"); response.Code != http.StatusUnauthorized {
		t.Errorf("a stranger gets %d", response.Code)
	}
	text := scrape(handler, depotToken).Body.String()
	for _, want := range []string{
		`calls_total{tool="stock"} 2`,
		`calls_total{tool="call_read"} 1`,
		`errors_total{kind="invalid",tool="(unknown)"} 2`,
		`call_duration_seconds_count{tool="stock"} 2`,
		`read_bytes_total{tool="stock"} 18`,
		`returned_bytes_total{tool="stock"} 12`,
		`calls_waiting{limit="requests"} 0`,
	} {
		if !strings.Contains(text, "logos_mcp_"+want+"\n") {
			t.Errorf("%s is missing from:\n%s", want, text)
		}
	}
	if strings.Contains(text, depotToken) || strings.Contains(text, `"both"`) {
		t.Errorf("a name that is not served is in:\n%s", text)
	}
}
