package stored_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
)

// shopHosts answers for the fixture's hosts, with no network, and notes the last token.
type shopHosts struct{ authorization string }

func (h *shopHosts) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	w.Header().Set("Content-Type", "application/json")
	h.authorization = r.Header.Get("Authorization")
	fmt.Fprintf(w, `{"access_token":"for-%s"}`, r.FormValue("refresh_token"))
	return w.Result(), nil
}

// The file in testdata/tokens-v1 never changes. Each client reads what the one
// before it has written back.
func TestATokenStoreOfFormat1Opens(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tokens.json")
	check(t, os.WriteFile(path, []byte(read(t, "testdata/tokens-v1/tokens.json")), 0o600))
	for _, c := range []struct{ client, supplied, want string }{
		{client: "expired", want: "for-fixture-refresh-login"},
		{client: "supplied", supplied: "fixture-refresh-supplied", want: "for-fixture-refresh-rotated"},
		{client: "lasting", want: "fixture-access-lasting"},
	} {
		hosts := &shopHosts{}
		oauth := bridge.OAuth{ClientID: c.client, RefreshToken: c.supplied, TokenURL: "https://id.shop.test/token", Store: bridge.NewTokenStore(path)}
		b, err := bridge.New(council.Catalog(), bridge.Options{
			BaseURL:     "https://Shop.test:443/api",
			Credentials: bridge.Credentials{OAuth: oauth},
			HTTPClient:  &http.Client{Transport: hosts},
		})
		check(t, err)
		result := b.Call(t.Context(), "health", nil)
		if hosts.authorization != "Bearer "+c.want {
			t.Errorf("%s: sent %q, and got %s", c.client, hosts.authorization, result.Text)
		}
	}
}
