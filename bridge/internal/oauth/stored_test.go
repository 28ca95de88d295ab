package oauth

import (
	"net/http"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge/internal/tokenstore"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func TestAnUnsavedRotationYieldsToALoginOrLogout(t *testing.T) {
	for stored, want := range map[string]string{"spent": "next", "a new login": "a new login", "": ""} {
		store := tokenstore.New(filepath.Join(t.TempDir(), "tokens.json"))
		flows := catalog.Flows{Code: catalog.Flow{AuthorizationURL: "http://127.0.0.1:9/authorize", TokenURL: "http://127.0.0.1:9/token"}}
		s := NewSession(Config{ClientID: "cli", Store: store}, Site{HTTP: http.DefaultClient, API: &url.URL{Scheme: "http", Host: "127.0.0.1:9"}}, catalog.Scheme{Flows: &flows})
		if stored != "" {
			_ = store.Put(t.Context(), tokenstore.Entry{Key: s.key(flows.Code), RefreshToken: stored})
		}
		s.unsaved = &rotation{spent: "spent", next: tokenstore.Entry{Key: s.key(flows.Code), RefreshToken: "next"}}
		err := s.saveAgain(t.Context(), flows)
		found, _ := s.findLogin(flows)
		if err != nil || found.RefreshToken != want {
			t.Errorf("over %q the store has %q: %v", stored, found.RefreshToken, err)
		}
	}
}
