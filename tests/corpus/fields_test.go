//go:build external

package corpus

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// exampleAnswers returns each operation's first example of a JSON answer, by its id.
func exampleAnswers(document *tree.Node) map[string]string {
	resolve := func(n *tree.Node) *tree.Node {
		pointer, isReference := strings.CutPrefix(n.Get("$ref").Str(), "#/")
		if isReference {
			return document.Get(strings.Split(pointer, "/")...)
		}
		return n
	}
	answers := map[string]string{}
	for _, item := range document.Get("paths").Members() {
		for _, operation := range item.Value.Members() {
			for _, status := range []string{"201", "200"} {
				response := resolve(operation.Value.Get("responses", status))
				examples := response.Get("content", "application/json", "examples").Members()
				if len(examples) == 0 {
					continue
				}
				value := resolve(examples[0].Value).Get("value")
				if value.Kind() >= tree.Array {
					answers[operation.Value.Get("operationId").Str()] = string(value.JSON())
				}
			}
		}
	}
	return answers
}

func TestLeavingOutLinksShrinksGitHubsAnswers(t *testing.T) {
	data, err := os.ReadFile(locate(gitHub))
	if err != nil {
		t.Fatal(err)
	}
	answers := exampleAnswers(tree.Read(string(data)))
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, answers[r.FormValue("id")])
	}))
	defer api.Close()
	const document = "openapi: 3.1.0\npaths: {/: {get: {operationId: example, parameters: [{name: id, in: query}]}}}"
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
	if err != nil {
		t.Fatal(err)
	}
	b, err := bridge.New(cat, bridge.Options{BaseURL: api.URL, Limits: bridge.Limits{MaxChars: 1 << 20}})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()

	measure := func(label string, ids ...string) (before, after int) {
		for _, id := range ids {
			result := b.Call(t.Context(), "example", json.RawMessage(`{"_fields":"-**.*_url","id":`+strconv.Quote(id)+`}`))
			if result.IsError || !json.Valid([]byte(result.Text)) {
				t.Fatalf("%s: %s", id, result.Text)
			}
			before += len(answers[id])
			after += len(result.Text)
		}
		t.Logf("%s: %d bytes become %d, %.0f%% less", label, before, after, 100-100*float64(after)/float64(before))
		return before, after
	}
	for _, id := range []string{"repos/get", "pulls/list", "issues/list-for-repo", "repos/list-commits", "actions/list-workflow-runs-for-repo"} {
		measure(id, id)
	}
	before, after := measure(strconv.Itoa(len(answers))+" operations", slices.Collect(maps.Keys(answers))...)
	if after > before*2/3 {
		t.Error("less than a third is saved")
	}
}
