package codegen

import (
	"bytes"
	"flag"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/gen/officium"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/tests/codegen/depot"
)

func TestMain(m *testing.M) {
	// -rapid.seed on the command line still wins.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func builtIn(name string) catalog.Source {
	return catalog.Source{Location: "../../api/" + name + "/openapi.yaml", Overlays: []string{"../../api/" + name + "/overlay.yaml"}}
}

var packages = []struct {
	name, dir string
	source    catalog.Source
	catalog   func() *catalog.Catalog
}{
	{"council", "../../gen/council", builtIn("council"), council.Catalog},
	{"officium", "../../gen/officium", builtIn("officium"), officium.Catalog},
	{"depot", "depot", catalog.Source{Location: "testdata/depot.yaml"}, depot.Catalog},
}

func load(t *testing.T, source catalog.Source) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return cat
}

// recorder returns an API's URL, and the requests that reach it as text.
func recorder(t *testing.T) (string, chan string) {
	requests := make(chan string, 1)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		dump, _ := httputil.DumpRequest(r, true)
		if _, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); parameters["boundary"] != "" {
			dump = bytes.ReplaceAll(dump, []byte(parameters["boundary"]), []byte("BOUNDARY"))
		}
		requests <- string(dump)
		w.WriteHeader(http.StatusNoContent)
	}))
	t.Cleanup(api.Close)
	return api.URL + "/base%20path/v2", requests
}

// sender returns a function that says what a call sends, or why it sends nothing.
func sender(t *testing.T, cat *catalog.Catalog, url string, requests chan string) func(tool, arguments string) string {
	for _, tool := range cat.Tools {
		tool.Hidden = false
	}
	b, err := bridge.New(cat, bridge.Options{BaseURL: url, Mode: bridge.Tools})
	if err != nil {
		t.Fatal(err)
	}
	return func(tool, arguments string) string {
		result := b.Call(t.Context(), tool, []byte(arguments))
		select {
		case request := <-requests:
			return request
		default:
			return "refused: " + result.Text
		}
	}
}

func TestGeneratedAndRunTimeRequestsAreTheSame(t *testing.T) {
	for _, p := range packages {
		url, requests := recorder(t)
		cat := p.catalog()
		generated, runTime := sender(t, cat, url, requests), sender(t, load(t, p.source), url, requests)
		for _, tool := range cat.Tools {
			if tool.Parts != nil {
				continue
			}
			t.Run(p.name+"/"+tool.Name, func(t *testing.T) {
				detail := tool.Detail()
				bind, typed, sent := detail.Bind, 0, 0
				if unbound := strings.HasPrefix(tool.Name, "unbound_"); unbound != (bind == nil) {
					t.Fatalf("has a binding: %t", bind != nil)
				}
				if bind != nil {
					detail.Bind = func(c *catalog.Call) (*http.Request, error) {
						r, err := bind(c)
						if err == nil && !c.Inexact {
							typed++
						}
						return r, err
					}
				}
				compare := func(t rapid.TB, arguments string) {
					got, want := generated(tool.Name, arguments), runTime(tool.Name, arguments)
					if got != want {
						t.Fatalf("%s\ngenerated:\n%s\nat run time:\n%s", arguments, got, want)
					}
					if !strings.HasPrefix(got, "refused: ") {
						sent++
					}
				}
				if input := gjson.ParseBytes(detail.Input); detail.Args == nil {
					compare(t, "{}")
				} else {
					rapid.Check(t, func(t *rapid.T) { compare(t, value(t, input, input, 0)) })
				}
				if sent == 0 || bind != nil && typed == 0 {
					t.Errorf("%d requests were sent, %d of them by the typed client", sent, typed)
				}
			})
		}
	}
}

func TestTheBindingsRequestIsTheOneSent(t *testing.T) {
	url, requests := recorder(t)
	cat := depot.Catalog()
	detail := cat.Tool("scalars").Detail()
	bind := detail.Bind
	detail.Bind = func(c *catalog.Call) (*http.Request, error) {
		r, err := bind(c)
		if len(c.Values) > 0 {
			t.Errorf("the binding left %s", c.Values)
		}
		r.Header.Set("X-Typed", "yes")
		return r, err
	}
	send := sender(t, cat, url, requests)
	for whole, typed := range map[string]bool{"9007199254740993": true, "123456789012345678901234567890": false} {
		got := send("scalars", `{"text":"a/b","whole":`+whole+`,"number":0.10,"flag":false,"kind":"wing nut","q":"a+b c","size":[8,10],"X-Depot":7}`)
		want := "GET /base%20path/v2/scalars/a%2Fb/" + whole + "/0.10/false/wing%20nut?q=a%2Bb%20c&size=8,10 HTTP/1.1\r\n"
		if !strings.HasPrefix(got, want) || strings.Contains(got, "X-Typed") != typed {
			t.Errorf("want %q, typed %t; got:\n%s", want, typed, got)
		}
	}
}
