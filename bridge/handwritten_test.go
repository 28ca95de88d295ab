package bridge_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

// The manual quotes this file.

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

func refuseWrites(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	if !c.Tool.ReadOnly {
		return nil, call.Failed.Errorf("nothing was sent: writes are paused")
	}
	return next(ctx, c)
}

func TestRefuseWrites(t *testing.T) {
	send := func(context.Context, *call.Call) (*call.Answer, error) { return &call.Answer{}, nil }
	chain := call.Chain([]call.Stage{refuseWrites}, send)
	for _, isRead := range []bool{true, false} {
		_, err := chain(t.Context(), &call.Call{Tool: &catalog.Tool{ReadOnly: isRead}})
		if (err == nil) != isRead {
			t.Errorf("read-only %t: got %v", isRead, err)
		}
	}
}
