// Package builtin_test drives the logos tools through a real MCP client.
package builtin_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/gen/officium"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

//go:generate go test -count 1 -run TestToolListsMatchTheirSnapshots . -update

var update = flag.Bool("update", false, "rewrite the snapshots")

var apis = map[string]func() *catalog.Catalog{"council": council.Catalog, "officium": officium.Catalog}

type fixture struct {
	*mocktest.API
	bridge   *bridge.Bridge
	session  *mcp.ClientSession
	progress chan string
}

func start(t *testing.T, cat *catalog.Catalog, options bridge.Options) *fixture {
	t.Helper()
	f := &fixture{API: mocktest.New(t, cat), progress: make(chan string, 10_000)}
	options.BaseURL, options.HTTPClient = f.URL(), f.Client()
	var err error
	if f.bridge, err = bridge.New(cat, options); err != nil {
		t.Fatal(err)
	}
	f.session = harness.Session(t, f.bridge.Server(), f.progress)
	return f
}

func (f *fixture) call(t *testing.T, name, arguments string) (texts []string, isError bool) {
	t.Helper()
	result, err := f.session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments), Meta: mcp.Meta{"progressToken": 1}})
	if err != nil {
		t.Fatalf("%s: protocol error: %v", name, err)
	}
	return harness.Texts(result), result.IsError
}

// sent lists the requests as "METHOD /path?query body", without the base path.
func (f *fixture) sent() []string {
	var lines []string
	for _, r := range f.Requests() {
		target := strings.TrimSuffix(strings.TrimPrefix(r.Path, "/api")+"?"+r.Query.Encode(), "?")
		lines = append(lines, strings.TrimSpace(r.Method+" "+target+" "+r.Body))
	}
	return lines
}

// An exchange is a call's arguments and the requests that it must make.
type exchange struct {
	arguments string
	requests  []string
}

func sends(arguments string, requests ...string) exchange { return exchange{arguments, requests} }

func gets(paths ...string) exchange {
	e := exchange{arguments: "{}"}
	for _, path := range paths {
		e.requests = append(e.requests, "GET "+path)
	}
	return e
}

const (
	fact = `"dimension":"values","key":"pace"`
	poll = "GET /query/iq-0a1b2c3d"
)

var shared = map[string]exchange{
	"health": gets("/health"), "briefing": gets("/briefing"), "goals": gets("/goals"), "nudges": gets("/nudges"),
	"agents": gets("/agents"), "profile": gets("/profile"), "scout_decisions": gets("/scout/decisions"),
	"working_mode": gets("/working-mode"), "cycle_mode": gets("/working-mode"),
	"profile_dimension": sends(`{"dimension":"work_patterns"}`, "GET /profile/work_patterns"),
	"nudge_act":         sends(`{"source_id":"drift:items"}`, "POST /nudges/drift:items/act"),
	"nudge_dismiss":     sends(`{"source_id":"goal:Ship v1.2 é?#%"}`, "POST /nudges/goal:Ship%20v1.2%20%C3%A9%3F%23%25/dismiss"),
	"working_mode_set":  sends(`{"mode":"rnd"}`, `PUT /working-mode {"mode":"rnd"}`),
	"cycle_mode_set":    sends(`{"mode":"research"}`, `PUT /working-mode {"mode":"research"}`),
	"profile_correct":   sends(`{`+fact+`,"value":"deleted"}`, `POST /profile/correct {`+fact+`,"value":"deleted"}`),
	"scout_decide":      sends(`{"component":"cloud-llm","decision":"adopted"}`, `POST /scout/cloud-llm/decide {"decision":"adopted","notes":""}`),
}

var own = map[string]map[string]exchange{
	"council": {
		"health_history": gets("/health/history"), "scout": gets("/scout"), "drift": gets("/drift"), "cost": gets("/cost"),
		"gpu": gets("/gpu"), "infrastructure": gets("/infrastructure"), "profile_pending": gets("/profile/facts/pending"),
		"accommodations": gets("/accommodations"), "copilot": gets("/copilot"), "readiness": gets("/readiness"),
		"workspace": gets("/workspace"), "manual": gets("/manual"),
		"status":                gets("/gpu", "/health", "/infrastructure", "/working-mode"),
		"daily_summary":         gets("/briefing", "/drift", "/goals", "/nudges"),
		"chronicle":             sends(`{"until":"2026-05-12T14:30:00+02:00","source":null,"limit":"9"}`, "GET /chronicle?limit=9&since=-1h&until=2026-05-12T14%3A30%3A00%2B02%3A00"),
		"chronicle_narrate":     sends(`{"question":"a & b?"}`, "GET /chronicle/narrate?question=a+%26+b%3F&since=-1h"),
		"profile_delete":        sends(`{`+fact+`}`, `POST /profile/delete {`+fact+`}`),
		"profile_flush":         sends(`{}`, "POST /profile/facts/flush"),
		"accommodation_confirm": sends(`{"accommodation_id":"time_anchor"}`, "POST /accommodations/time_anchor/confirm"),
		"accommodation_disable": sends(`{"accommodation_id":"time_anchor"}`, "POST /accommodations/time_anchor/disable"),
		"query_result":          sends(`{"query_id":"iq-0a1b2c3d"}`, poll),
		"query":                 sends(`{"question":"why?"}`, poll, `POST /query/run {"query":"why?"}`),
		"query_refine": sends(`{"question":"and?","prior_result":"p","agent_type":"knowledge"}`,
			poll, `POST /query/refine {"query":"and?","prior_result":"p","agent_type":"knowledge","parent_id":""}`),
	},
	"officium": {
		"management": gets("/management"), "team_health": gets("/team/health"), "okrs": gets("/okrs"), "incidents": gets("/incidents"),
		"smart_goals": gets("/smart-goals"), "postmortem_actions": gets("/postmortem-actions"),
		"review_cycles": gets("/review-cycles"), "status_reports": gets("/status-reports"),
		"status":        gets("/health", "/incidents", "/working-mode"),
		"daily_summary": gets("/briefing", "/goals", "/nudges", "/okrs"),
	},
}

func TestEveryToolSendsItsRequest(t *testing.T) {
	for api, build := range apis {
		wanted := maps.Clone(shared)
		maps.Copy(wanted, own[api])
		var listed []string
		for tool, err := range start(t, build(), bridge.Options{}).session.Tools(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			listed = append(listed, tool.Name)
		}
		// The snapshots hold the whole list, so a new tool needs no entry here.
		for name, want := range wanted {
			if !slices.Contains(listed, name) {
				t.Errorf("%s does not list %s", api, name)
			}
			t.Run(api+"/"+name, func(t *testing.T) {
				t.Parallel()
				cat, bound := countBindings(build())
				f := start(t, cat, bridge.Options{Credentials: bridge.Credentials{Key: "k-123"}})
				if texts, isError := f.call(t, name, want.arguments); isError || strings.Contains(texts[0], `{"error"`) || len(texts[0]) < 2 {
					t.Fatalf("result: %q", texts)
				}
				if got := slices.Compact(slices.Sorted(slices.Values(f.sent()))); !slices.Equal(got, want.requests) {
					t.Errorf("sent %q, want %q", got, want.requests)
				}
				if got := f.Requests()[0].Header.Get("Authorization"); got != "Bearer k-123" {
					t.Errorf("Authorization: %q", got)
				}
				if len(bound) != len(f.Requests()) {
					t.Errorf("the typed client built %d of %d requests", len(bound), len(f.Requests()))
				}
			})
		}
	}
}

// countBindings notes each request that the typed client builds exactly.
func countBindings(cat *catalog.Catalog) (*catalog.Catalog, chan struct{}) {
	bound := make(chan struct{}, 100)
	for _, tool := range cat.Tools {
		if detail := *tool.Detail(); detail.Bind != nil {
			bind := detail.Bind
			detail.Bind = func(c *catalog.Call) (*http.Request, error) {
				r, err := bind(c)
				if err == nil && !c.Inexact {
					bound <- struct{}{}
				}
				return r, err
			}
			tool.Detail = catalog.Ready(&detail)
		}
	}
	return cat, bound
}

// Names, descriptions and schemas are public API.
func TestToolListsMatchTheirSnapshots(t *testing.T) {
	for api, build := range apis {
		var got bytes.Buffer
		encoder := json.NewEncoder(&got)
		encoder.SetEscapeHTML(false)
		for _, tool := range start(t, build(), bridge.Options{}).bridge.Listed() {
			if err := encoder.Encode(tool); err != nil {
				t.Fatal(err)
			}
		}
		path := "testdata/" + api + ".jsonl"
		if *update {
			if err := os.WriteFile(path, got.Bytes(), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(path); !bytes.Equal(got.Bytes(), want) {
			t.Errorf("%s's tools differ from %s; if that is meant, run make generate", api, path)
		}
	}
}

func TestBadArgumentsSendNothing(t *testing.T) {
	for _, c := range []struct{ api, tool, arguments, says string }{
		{"council", "helth", `{}`, `did you mean "health"`},
		{"council", "query_cancel", `{"query_id":"a"}`, "there is no tool"},
		{"council", "health", `[1]`, "must be a JSON object"},
		{"council", "chronicle", `{"sorce":"engine","limit":0}`, "did you mean \"source\"?\n- limit: must be at least 1"},
		{"council", "chronicle", `{"since":"-1d"}`, "since: "},
		{"council", "chronicle", `{"since":"-"}`, "since: "},
		{"council", "profile_dimension", `{}`, "dimension: is required"},
		{"council", "profile_dimension", `{"dimension":"a.b"}`, "dimension: "},
		{"council", "profile_dimension", `{"dimension":"ok\n"}`, "dimension: "},
		{"council", "nudge_act", `{"source_id":".."}`, `".." segment`},
		{"council", "nudge_act", `{"source_id":""}`, "source_id: "},
		{"council", "nudge_act", `{"source_id":"a/b"}`, "source_id: "},
		{"council", "nudge_act", `{"source_id":"a\u0000"}`, "control character"},
		{"council", "working_mode_set", `{"mode":"prod"}`, `"research", "rnd", "fortress"`},
		{"council", "scout_decide", `{"component":"a","decision":"maybe"}`, "adopted"},
		{"council", "profile_correct", `{` + fact + `,"value":"dELEte"}`, "profile_delete"},
		{"council", "profile_correct", `{` + fact + `,"value":"d\u0065lete"}`, "profile_delete"},
		{"council", "profile_correct", `{` + fact + `,"value":"delete","value":"x"}`, "duplicate"},
		{"officium", "profile_correct", `{` + fact + `,"value":"DELETE"}`, "value: "},
		{"officium", "cycle_mode_set", `{"mode":"fortress"}`, `"research", "rnd", not`},
		{"officium", "gpu", `{}`, "there is no tool"},
	} {
		f := start(t, apis[c.api](), bridge.Options{})
		texts, isError := f.call(t, c.tool, c.arguments)
		if !isError || !strings.HasPrefix(texts[0], "Error: ") || !strings.Contains(texts[0], c.says) || len(f.sent()) > 0 {
			t.Errorf("%s %s: %q after %q, want an error with %q", c.tool, c.arguments, texts, f.sent(), c.says)
		}
	}
}
