// Package drift_test tests what happens when an API changes under the bridge.
// testdata/live.json describes the council as FastAPI would.
package drift_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// live serves the live document, with replacements, and returns its server.
func live(t *testing.T, path string, replacements ...string) string {
	t.Helper()
	data := curatedDocument(t).JSON()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method != http.MethodGet:
			t.Errorf("got %s %s", r.Method, r.URL)
		case r.URL.Path == path:
			_, _ = io.WriteString(w, strings.NewReplacer(replacements...).Replace(string(data)))
		case strings.HasSuffix(r.URL.Path, ".json"):
			http.NotFound(w, r)
		default:
			_, _ = io.WriteString(w, "null")
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDoctor(t *testing.T) {
	const fits = "ok: the served tools fit /openapi.json"
	optionalParent := write(t, filepath.Join(t.TempDir(), "overlay.yaml"), `overlay: 1.0.0
actions:
  - {target: "$.paths['/query/refine'].post['x-mcp'].arguments.parent_id", remove: true}
  - {target: "$..required[?@ == 'parent_id']", remove: true}
`)
	for name, c := range map[string]struct {
		replace, args, want []string
	}{
		"no false alarm":               {want: []string{fits}},
		"filtered is no news":          {args: []string{"--include", "health"}, want: []string{fits}},
		"parent_id is not always sent": {args: []string{"--overlay", optionalParent}, want: []string{"broken: query_refine: argument body.parent_id is now required"}},
		"a new required field":         {replace: []string{`["decision"]`, `["decision","reason"]`}, want: []string{"broken: scout_decide: argument body.reason is now required"}},
		"a route is new":               {replace: []string{`"paths":{`, `"paths":{"/api/weather":{"get":{}},`}, want: []string{fits, "info: GET /api/weather is not served"}},
		"a route has moved": {replace: []string{`"/api/gpu"`, `"/api/gpus"`}, want: []string{
			"broken: gpu: the route GET /gpu is gone", "warning: status: the compound is broken: the route of its part gpu is gone", "info: GET /api/gpus is not served"}},
		"a hidden route is gone": {replace: []string{`"/api/query/list"`, `"x-gone"`}, want: []string{fits}},
		"a narrower enum":        {replace: []string{`,"fortress"`, ""}, want: []string{`warning: working_mode_set: argument body.mode no longer takes "fortress"`}},
		"a supplied header":      {replace: []string{`"summary":"Get Gpu"`, `"parameters":[{"name":"X-Team","in":"header","required":true}]`}, args: []string{"--header-env", "x-team=HOME"}, want: []string{fits}},
		"another API's document": {replace: []string{`"/api/`, `"/other/`}, want: []string{"warning: not checked: /openapi.json has none of the routes"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := live(t, "/openapi.json", c.replace...)
			output, err := harness.Command(t, append([]string{"doctor", "--json", "--base-url", url + "/api"}, c.args...)...).Output()
			var report struct {
				Findings []struct{ Level, Check, Message, Advice string }
			}
			if err := json.Unmarshal(output, &report); err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, f := range report.Findings {
				if f.Level != "ok" && f.Advice == "" {
					t.Errorf("no advice: %s", f.Message)
				}
				if f.Check == "drift" || f.Level != "ok" && f.Level != "info" {
					got = append(got, f.Level+": "+strings.ReplaceAll(f.Message, url, ""))
				}
			}
			if !slices.Equal(got, c.want) || (err != nil) != strings.HasPrefix(c.want[0], "broken") {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

func TestDoctorLooksBelowTheBaseURL(t *testing.T) {
	output, err := harness.Command(t, "doctor", "--base-url", live(t, "/api/openapi.json", `"/api/`, `"/`)+"/api").Output()
	if err != nil || !strings.Contains(string(output), "the served tools fit") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestDiffHoldsABuiltInAgainstALiveDocument(t *testing.T) {
	for _, c := range [][3]string{
		{"unchanged", "", "No changes that affect the tools.\n"},
		{`["query"]`, `["query","parent_id"]`, "Breaking changes (1):\n  query: argument body.parent_id is now required\n"},
	} {
		if output, _ := harness.Command(t, "diff", "council", live(t, "/openapi.json", c[0], c[1])+"/openapi.json").Output(); string(output) != c[2] {
			t.Errorf("got %q, want %q", output, c[2])
		}
	}
}

func TestDoctorNamesAMissingBasePath(t *testing.T) {
	api := httptest.NewServer(http.NotFoundHandler())
	defer api.Close()
	spec := filepath.Join(t.TempDir(), "api.yaml")
	if err := os.WriteFile(spec, []byte("{swagger: '2.0', basePath: /api/v1, paths: {/version: {get: {}}}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	output, _ := harness.Command(t, "doctor", "--spec", spec, "--base-url", api.URL).Output()
	if !strings.Contains(string(output), "Try --base-url "+api.URL+"/api/v1\n") {
		t.Errorf("got %s", output)
	}
}
