package bridge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const shop = `
openapi: 3.1.0
info: {title: Shop}
servers: [{url: "http://shop.test"}]
x-mcp:
  compounds:
    overview:
      input: {properties: {id: {type: string}}, required: [id]}
      parts:
        order: {tool: get_order, arguments: {id: $args.id}}
        stock: {tool: list_stock}
    reorder:
      parts:
        stock: {tool: list_stock}
        order: {tool: create_order, arguments: {note: $parts.stock.method}}
paths:
  /orders:
    post:
      operationId: createOrder
      summary: Create an order
      tags: [orders]
      x-mcp: {aliases: {buy: ""}}
      requestBody: {content: {application/json: {schema: {properties: {note: {type: string}}}}}}
  /orders/{id}:
    get: {operationId: getOrder, summary: Get an order, tags: [orders]}
  /stock:
    get: {operationId: listStock, summary: List stock, x-mcp: {pin: true, fields: url}}
`

// mirror is an API that answers with the request's method, URL and body.
type mirror struct{}

func (mirror) RoundTrip(r *http.Request) (*http.Response, error) {
	var body []byte
	if r.Body != nil {
		body, _ = io.ReadAll(r.Body)
	}
	answer := fmt.Sprintf(`{"method":%q,"url":%q,"body":%q}`, r.Method, r.URL.RequestURI(), body)
	return &http.Response{StatusCode: 200, Header: http.Header{"Content-Type": {"application/json"}}, ContentLength: -1, Body: io.NopCloser(strings.NewReader(answer))}, nil
}

func compile(t *testing.T, document string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

func mirrored(t *testing.T, document string, options bridge.Options) *bridge.Bridge {
	t.Helper()
	options.HTTPClient = &http.Client{Transport: mirror{}}
	b, err := bridge.New(compile(t, document), options)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func connect(t *testing.T, b *bridge.Bridge) *mcp.ClientSession { return connectWith(t, b, nil) }

func connectWith(t *testing.T, b *bridge.Bridge, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	if _, err := b.Server().Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// callText returns a result's text blocks, joined by "|".
func callText(t *testing.T, session *mcp.ClientSession, name, arguments string) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, content := range result.Content {
		texts = append(texts, content.(*mcp.TextContent).Text)
	}
	return strings.Join(texts, "|")
}

func listedNames(t *testing.T, session *mcp.ClientSession) string {
	t.Helper()
	var names []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

func TestAHiddenToolCannotBeReached(t *testing.T) {
	for _, c := range []struct {
		filter catalog.Filter
		listed string
	}{
		{catalog.Filter{ReadOnly: true}, "get_order list_stock overview"},
		{catalog.Filter{Exclude: []string{"create_order"}}, "get_order list_stock overview"},
		{catalog.Filter{Exclude: []string{"tag:orders"}}, "list_stock overview"},
		{catalog.Filter{Include: []string{"GET", "overview"}}, "get_order list_stock overview"},
	} {
		session := connect(t, mirrored(t, shop, bridge.Options{Filter: c.filter}))
		if got := listedNames(t, session); got != c.listed {
			t.Errorf("%+v lists %q, want %q", c.filter, got, c.listed)
		}
		searching := connect(t, mirrored(t, shop, bridge.Options{Filter: c.filter, Mode: bridge.Search}))
		for _, name := range []string{"create_order", "buy", "reorder"} {
			for _, got := range []string{
				callText(t, session, name, `{}`), callText(t, searching, "call_read", `{"name":"`+name+`"}`),
				callText(t, searching, "call_write", `{"name":"`+name+`"}`), callText(t, searching, "describe_tool", `{"name":"`+name+`"}`),
			} {
				if !strings.HasPrefix(got, "Error: there is no tool") {
					t.Errorf("%+v reaches %s: %s", c.filter, name, got)
				}
			}
		}
	}
	session := connect(t, mirrored(t, shop, bridge.Options{Filter: catalog.Filter{Exclude: []string{"/orders/*"}}}))
	if got, want := callText(t, session, "overview", `{"id":"7"}`), `{"order":{"error":"Error: get_order is not served here"},"stock":{"url":"/stock"}}|Default fields shown; all: _fields="*"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSearchMode(t *testing.T) {
	session := connect(t, mirrored(t, shop, bridge.Options{Mode: bridge.Search}))
	if got, want := listedNames(t, session), "search_tools describe_tool call_read call_write list_stock overview reorder read_answer"; got != want {
		t.Errorf("lists %q, want %q", got, want)
	}
	for _, c := range [][3]string{
		{"search_tools", `{"query":"fetch one order"}`, "get_order GET /orders/{id}"},
		{"search_tools", `{}`, "orders"},
		{"search_tools", `{"query":"overview"}`, "(id)"},
		{"describe_tool", `{"name":"create_order"}`, `"note"`},
		{"call_read", `{"name":"get_order","arguments":{"id":"a b","_fields":"url"}}`, `{"url":"/orders/a%20b"}`},
		{"call_read", `{"name":"get_order","arguments":"{\"id\":9007199254740993}"}`, `/orders/9007199254740993`},
		{"call_read", `{"name":"get_order","arguments":{"id":"7"},"_fields":"method"}`, `{"method":"GET"}`},
		{"call_read", `{"name":"get_order"}`, "id: is required"},
		{"call_read", `{"name":"create_order"}`, "Error: create_order is not read-only"},
		{"call_read", `{"name":"reorder"}`, "Error: reorder is not read-only"},
		{"call_read", `{"name":"call_write","arguments":{"name":"create_order"}}`, "Error: there is no tool"},
		{"call_read", `{"name":"get_ordr"}`, `did you mean "get_order"`},
		{"call_write", `{"name":"buy","arguments":{"note":"n"}}`, `"method":"POST"`},
		{"call_write", `{"name":"reorder"}`, `{"stock":{"url":"/stock"},"order":{"method":"POST","url":"/orders","body":"{\"note\":\"GET\"}"}}`},
		{"list_stock", `{}`, `{"url":"/stock"}`},
		{"list_stock", `{"_fields":"*"}`, `{"method":"GET",`},
		{"get_order", `{"id":"7"}`, `/orders/7`},
	} {
		if got := callText(t, session, c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s %s: %q lacks %q", c[0], c[1], got, c[2])
		}
	}
	readOnly := connect(t, mirrored(t, shop, bridge.Options{Mode: bridge.Search, Filter: catalog.Filter{ReadOnly: true}}))
	if got := listedNames(t, readOnly); strings.Contains(got, "call_write") {
		t.Errorf("read-only lists %q", got)
	}
}

// operations returns a document of n reads, each with a description of that size.
func operations(n, size int) string {
	var paths []string
	for i := range n {
		paths = append(paths, fmt.Sprintf(`"/t%d":{"get":{"description":%q}}`, i, strings.Repeat("x", size)))
	}
	return `{"openapi":"3.1.0","paths":{` + strings.Join(paths, ",") + "}}"
}

func TestAutoModeAndLongLists(t *testing.T) {
	for _, c := range []struct {
		n, size int
		mode    bridge.Mode
		listed  int
	}{{64, 10, "", 64}, {65, 10, "", 3}, {60, 1900, "", 3}, {2500, 1900, bridge.Tools, 2500}} {
		names := strings.Fields(listedNames(t, connect(t, mirrored(t, operations(c.n, c.size), bridge.Options{Mode: c.mode}))))
		if slices.Sort(names); len(slices.Compact(names)) != c.listed {
			t.Errorf("%+v lists %d", c, len(names))
		}
	}
}

func TestAddedToolsStandBesideTheCatalog(t *testing.T) {
	b := mirrored(t, shop, bridge.Options{Filter: catalog.Filter{Include: []string{"get_order"}}})
	b.Server().AddTool(&mcp.Tool{Name: "own", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		panic("boom")
	})
	session := connect(t, b)
	if names, got := listedNames(t, session), callText(t, session, "own", `{}`); names != "get_order own" || !strings.Contains(got, "boom") {
		t.Errorf("lists %q; the panic gave %q", names, got)
	}
}

func TestOptionsAreChecked(t *testing.T) {
	for says, options := range map[string]bridge.Options{
		"mode":            {Mode: "all"},
		"confirm":         {Confirm: "yes"},
		"negative":        {Limits: bridge.Limits{MaxChars: -1}},
		"base URL":        {BaseURL: "localhost:8051"},
		"files folder":    {Files: t.TempDir() + "/none"},
		"forwarded":       {ForwardHeaders: map[string]string{"X-To": "Host"}},
		"matches no tool": {Filter: catalog.Filter{Exclude: []string{"nope*"}}},
	} {
		if _, err := bridge.New(compile(t, shop), options); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%+v: %v, want %q", options, err, says)
		}
	}
}

func TestReloadAnnouncesOnlyAChangedList(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, changes := mirrored(t, shop, bridge.Options{}), make(chan struct{}, 10)
		connectWith(t, b, &mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changes <- struct{}{} }})
		for want, document := range []string{strings.Replace(shop, "/stock:", "/v2/stock:", 1), strings.Replace(shop, "List stock", "Count stock", 1)} {
			synctest.Wait()
			err := b.Reload(compile(t, document))
			if time.Sleep(time.Second); err != nil || len(changes) != want {
				t.Errorf("%d notifications (%v), want %d", len(changes), err, want)
			}
		}
	})
}
