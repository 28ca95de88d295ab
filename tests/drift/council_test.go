package drift_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock"
	"github.com/logosmcp/logos-mcp/openapi/tree"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// liveOperations is how many operations a real council publishes.
const liveOperations = 204

func fastAPIOperation(id, path string) *tree.Node {
	parameters := tree.NewArray()
	for _, name := range catalog.Variables(path) {
		parameters.Append(tree.Raw(`{"name":"` + name + `","in":"path","required":true,"schema":{"type":"string"}}`))
	}
	operation := tree.Raw(`{"responses":{"200":{"description":"Successful Response","content":{"application/json":{"schema":{}}}}}}`)
	return operation.Set("operationId", tree.Text(id)).Set("summary", tree.Text(strings.ReplaceAll(id, "_", " "))).Set("parameters", parameters)
}

// curatedDocument is testdata/live.json with any route that api/ has gained since.
func curatedDocument(t *testing.T) *tree.Node {
	t.Helper()
	data, err := os.ReadFile("testdata/live.json")
	if err != nil {
		t.Fatal(err)
	}
	document := tree.Raw(strings.TrimSpace(string(data)))
	outline := func(path string) string { return catalog.Expand(path, func(string) string { return "{}" }) }
	spellings := map[string]string{}
	for _, path := range document.Get("paths").Members() {
		spellings[outline(path.Key)] = path.Key
	}
	for _, path := range tree.Raw(string(council.Catalog().Document())).Get("paths").Members() {
		key := cmp.Or(spellings[outline("/api"+path.Key)], "/api"+path.Key)
		item := document.Get("paths").Ensure(key)
		for _, operation := range path.Value.Members() {
			if item.Get(operation.Key) == nil && operation.Value.Get("responses") != nil {
				item.Set(operation.Key, fastAPIOperation(operation.Key+key, key))
			}
		}
	}
	return document
}

// wholeDocument adds the routes that no tool covers, some of them awkward.
func wholeDocument(t *testing.T) string {
	t.Helper()
	document := curatedDocument(t)
	paths := document.Get("paths")
	add := func(method, path, id string) { paths.Ensure(path).Set(method, fastAPIOperation(id, path)) }
	add("get", "/health", "root_health")
	add("get", "/api/weather", "weather")
	add("get", "/api/engine/status", "status")
	add("post", "/api/agents/{agent}/{action}", "agent_action")
	add("post", "/{rest+}", "fallback")
	count := 0
	for _, item := range paths.Members() {
		count += len(item.Value.Members())
	}
	for i := count; i < liveOperations; i++ {
		add("get", fmt.Sprintf("/api/area%d/item%d", i%30, i), fmt.Sprintf("get_item%d", i))
	}
	return string(document.JSON())
}

// A liveCouncil answers with the examples of api/, under FastAPI's document.
type liveCouncil struct {
	url string

	mu       sync.Mutex
	requests []string
}

// startCouncil applies the replacements to every answer.
func startCouncil(t *testing.T, replacements ...string) *liveCouncil {
	t.Helper()
	return startLive(t, council.Catalog(), wholeDocument(t), replacements...)
}

func startLive(t *testing.T, cat *catalog.Catalog, document string, replacements ...string) *liveCouncil {
	t.Helper()
	examples, err := mock.New(cat)
	if err != nil {
		t.Fatal(err)
	}
	c := &liveCouncil{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.URL.Path == "/openapi.json" && document != "" {
			_, _ = io.WriteString(w, document)
			return
		}
		c.mu.Lock()
		c.requests = append(c.requests, strings.TrimSpace(r.Method+" "+r.URL.Path+" "+r.Header.Get("Authorization")))
		c.mu.Unlock()
		answer := httptest.NewRecorder()
		examples.ServeHTTP(answer, r)
		w.WriteHeader(answer.Code)
		_, _ = io.WriteString(w, strings.NewReplacer(replacements...).Replace(answer.Body.String()))
	}))
	t.Cleanup(server.Close)
	c.url = server.URL
	return c
}

// received returns the requests since it was last called.
func (c *liveCouncil) received() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	requests := c.requests
	c.requests = nil
	return requests
}

// joined adds the flags that join the live document to the built-in one.
func (c *liveCouncil) joined(args ...string) []string {
	return append(args, "--api", "council", "--spec", c.url+"/openapi.json", "--base-url", c.url+"/api")
}

// run returns all that the command prints, and whether it succeeded.
func run(t *testing.T, args ...string) (string, bool) {
	t.Helper()
	output, err := harness.Command(t, args...).CombinedOutput()
	return string(output), err == nil
}

func expectAll(t *testing.T, output string, phrases ...string) {
	t.Helper()
	i := slices.IndexFunc(phrases, func(phrase string) bool { return !strings.Contains(output, phrase) })
	if i >= 0 {
		t.Errorf("%q is missing from:\n%.3000s", phrases[i], output)
	}
}
