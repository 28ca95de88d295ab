// Package stored_test holds what users have stored to working in every later
// release. The files in testdata/v1 are from commit 47a116e, or were written by
// its binary, and never change.
package stored_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// shop answers as the API did from which results.jsonl and audit.jsonl were recorded.
func shop(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch route := r.Method + " " + r.RequestURI; route {
	case "GET /orders":
		_, _ = io.WriteString(w, `{"items":[{"id":1,"ref":"ord_1"},{"id":2,"ref":"ord_2"}]}`)
	case "POST /orders":
		_, _ = io.WriteString(w, `{"jobs":[{"id":"j1","state":"busy"}]}`)
	case "GET /jobs/j1":
		_, _ = io.WriteString(w, `{"jobs":[{"id":"j1","state":"done"}],"out.text":"ordered"}`)
	case "POST /chat":
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, strings.Repeat("event: delta\n"+`data: {"model":"m","choices":[{"text":"a"}]}`+"\n\n", 2)+"data: [DONE]\n\n")
	default:
		fmt.Fprintf(w, `{"id":%q,"n":1}`, route)
	}
}

// laterNotes holds, by tool, the note that has since been added to its result.
var laterNotes = map[string]*regexp.Regexp{
	"orders": regexp.MustCompile(`^\nDefault fields shown; all: _fields="\*"$`),
	"purge":  regexp.MustCompile(`^\nDefault fields shown; all: read_answer \{"id":"\w+"\}$`),
}

var noNote = regexp.MustCompile(`^$`)

// replay makes the recorded calls, and expects their recorded results.
func replay(t *testing.T, auditLog string) {
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: "testdata/v1/shop.yaml", Overlays: []string{"testdata/v1/shop-overlay.yaml"}})
	check(t, err)
	api := httptest.NewServer(http.HandlerFunc(shop))
	defer api.Close()
	b, err := bridge.New(cat, bridge.Options{BaseURL: api.URL, Audit: auditLog})
	check(t, err)
	defer b.Close()
	for line := range strings.Lines(read(t, "testdata/v1/results.jsonl")) {
		recorded := tree.Read(line)
		result := b.Call(t.Context(), recorded.Get("tool").Str(), recorded.Get("arguments").JSON())
		got := strings.Join(append([]string{result.Text}, result.Notes...), "\n")
		added, isKept := strings.CutPrefix(got, recorded.Get("result").Str())
		note := cmp.Or(laterNotes[recorded.Get("tool").Str()], noNote)
		if !isKept || !note.MatchString(added) {
			t.Errorf("got %s\nfor %s", got, line)
		}
	}
}

func TestAnOverlayOfFormat1GivesTheSameResults(t *testing.T) { replay(t, "") }

func TestTheFirstCouncilOverlayOpens(t *testing.T) {
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: "../../api/council/openapi.yaml", Overlays: []string{"testdata/v1/council-overlay.yaml"}})
	check(t, err)
	if len(cat.Warnings) > 0 || cat.Tool("status") == nil || cat.Tool("query").Detail().Poll.Tool != council.Catalog().Tool("query").Detail().Poll.Tool {
		t.Errorf("the overlay was not applied whole: %v", cat.Warnings)
	}
}

// entries returns a log's lines, sorted, with the type in place of each value that
// differs from run to run.
func entries(t *testing.T, log string) []string {
	var all []string
	for line := range strings.Lines(log) {
		var fields map[string]any
		check(t, json.Unmarshal([]byte(line), &fields))
		for name, value := range maps.Clone(fields) {
			if slices.Contains([]string{"time", "id", "caller", "duration_ms"}, name) {
				fields[name] = fmt.Sprintf("%T", value)
			}
		}
		all = append(all, fmt.Sprint(fields))
	}
	return slices.Sorted(slices.Values(all))
}

func TestAnAuditLogOfFormat1IsContinuedInKind(t *testing.T) {
	old := read(t, "testdata/v1/audit.jsonl")
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	check(t, os.WriteFile(path, []byte(old), 0o600))
	replay(t, path)
	added, kept := strings.CutPrefix(read(t, path), old)
	if !kept || !slices.Equal(entries(t, added), entries(t, old)) {
		t.Errorf("after the old lines, which are kept: %t, came\n%s", kept, added)
	}
}
