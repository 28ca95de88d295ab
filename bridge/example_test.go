package bridge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock"
)

// A bridge from a generated package, called against the mock.
func Example() {
	handler, _ := mock.New(council.Catalog())
	api := httptest.NewServer(handler)
	defer api.Close()

	b, err := bridge.New(council.Catalog(), bridge.Options{BaseURL: api.URL + "/api"})
	if err != nil {
		fmt.Println(err)
		return
	}
	result := b.Call(context.Background(), "health", json.RawMessage(`{"_fields": "overall_status"}`))
	fmt.Println(result.Text)
	// Output: {"overall_status":"healthy"}
}

// A bridge from a document, with no generated code.
func Example_document() {
	cat, err := openapi.Load(context.Background(), catalog.Source{Document: []byte(`
openapi: 3.1.0
servers: [{url: "https://shop.example/v1"}]
paths:
  /orders/{id}: {get: {operationId: getOrder}}
`)})
	if err != nil {
		fmt.Println(err)
		return
	}
	b, _ := bridge.New(cat, bridge.Options{Credentials: bridge.Credentials{Key: "a-secret-token"}})
	request, _ := b.Preview("get_order", json.RawMessage(`{"id": "A/7"}`))
	fmt.Println(request)
	// Output:
	// GET https://shop.example/v1/orders/A%2F7
	// Accept: application/json, */*;q=0.8
	// Authorization: Bearer [masked]
}

func ExampleBridge_Handler() {
	b, _ := bridge.New(council.Catalog(), bridge.Options{})
	handler, err := b.Handler(context.Background(), transport.HTTPOptions{NoAuth: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	server := httptest.NewServer(handler)
	defer server.Close()

	client := mcp.NewClient(&mcp.Implementation{Name: "example"}, nil)
	session, _ := client.Connect(context.Background(), &mcp.StreamableClientTransport{Endpoint: server.URL + "/mcp"}, nil)
	defer session.Close()
	list, _ := session.ListTools(context.Background(), nil)
	fmt.Println(list.Tools[0].Name)
	// Output: health
}
