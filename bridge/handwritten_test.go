package bridge_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

// docs/library.md and docs/mock.md quote this file.

func addFailedChecks(b *bridge.Bridge) error {
	client, err := council.NewClientWithResponses(b.BaseURL(), council.WithHTTPClient(b.HTTPClient()))
	if err != nil {
		return err
	}
	tool := &mcp.Tool{Name: "failed_checks", Description: "How many health checks fail."}
	mcp.AddTool(b.Server(), tool, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, int64, error) {
		health, err := client.GetHealthWithResponse(ctx)
		if err != nil {
			return nil, 0, err
		}
		if health.JSON200 == nil {
			return nil, 0, fmt.Errorf("health: HTTP %d", health.StatusCode())
		}
		return nil, health.JSON200.Failed, nil
	})
	return nil
}

func TestFailedChecks(t *testing.T) {
	api := mocktest.New(t, council.Catalog())
	api.On("health", mocktest.Fault(503, "restarting").Then(api.Mock))
	b, err := bridge.New(council.Catalog(), bridge.Options{BaseURL: api.URL(), HTTPClient: api.Client(), Credentials: bridge.Credentials{Key: "k"}})
	if err != nil || addFailedChecks(b) != nil {
		t.Fatal(err)
	}
	session := connect(t, b)
	for _, want := range []string{"health: HTTP 503", "0"} {
		if got := callText(t, session, "failed_checks", `{}`); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := api.Requests()[1]; got.Path != "/api/health" || got.Header.Get("Authorization") != "Bearer k" {
		t.Errorf("request: %+v", got)
	}
}
