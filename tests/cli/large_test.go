package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func TestCallPrintsAWritesAnswerThatNoMessageCouldHold(t *testing.T) {
	answer := `["` + strings.Repeat("x", 17<<20) + `"]`
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, answer)
	}))
	defer api.Close()
	printed, err := harness.Command(t, "call", "profile_flush", "--base-url", api.URL).Output()
	if err != nil || string(printed) != answer+"\n" {
		t.Errorf("%d of %d bytes were printed: %v", len(printed), len(answer)+1, err)
	}
}
