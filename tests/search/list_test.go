//go:build external

package search_test

import (
	"encoding/json"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func TestGitHubsWholeListIsSmall(t *testing.T) {
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: harness.Cache("npm/node_modules/" + documents["github"])})
	if err != nil {
		t.Fatal(err)
	}
	b, err := bridge.New(cat, bridge.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if list, _ := json.Marshal(b.Listed()); len(list) >= 2600 {
		t.Errorf("the list has %d bytes, want fewer than 2600", len(list))
	}
}
