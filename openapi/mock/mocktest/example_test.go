package mocktest_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

// t stands for the test that an example would be part of.
var t = &testing.T{}

func show(response *http.Response, err error) {
	if err != nil {
		fmt.Println(err)
		return
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	fmt.Println(response.StatusCode, string(body))
}

func Example() {
	api := mocktest.New(t, council.Catalog())

	show(api.Client().Post(api.URL()+"/query/run", "application/json", strings.NewReader(`{"query":"What failed?"}`)))
	show(api.Client().Post(api.URL()+"/query/run", "application/json", strings.NewReader(`{"query":7}`)))

	first := api.Requests()[0]
	fmt.Println(first.Tool, first.Method, first.Path, first.Body)
	// Output:
	// 200 {"id":"iq-0a1b2c3d","status":"running"}
	// 422 {"detail":"body.query: must be a string, not 7"}
	// query POST /api/query/run {"query":"What failed?"}
}

func ExampleFault() {
	api := mocktest.New(t, council.Catalog())
	api.On("GET /copilot", mocktest.Fault(503, "restarting").Then(api.Mock))

	show(api.Client().Get(api.URL() + "/copilot"))
	show(api.Client().Get(api.URL() + "/copilot"))
	// Output:
	// 503 {"detail":"restarting"}
	// 200 {"message":"All is quiet. The release notes are the one thing left for v1.2."}
}

func ExampleStream() {
	api := mocktest.New(t, council.Catalog())
	api.On("query", mocktest.Stream(
		mocktest.Event{Name: "text_delta", Data: `{"content":"Hello"}`},
		mocktest.Event{Name: "done", Data: "{}"},
	))

	show(api.Client().Post(api.URL()+"/query/run", "application/json", strings.NewReader(`{"query":"Hi"}`)))
	// Output:
	// 200 event: text_delta
	// data: {"content":"Hello"}
	//
	// event: done
	// data: {}
}
