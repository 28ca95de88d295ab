package drift_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func TestJoinedListsTheCuratedToolsAndSearchesTheRest(t *testing.T) {
	api := startCouncil(t)
	alone, _ := run(t, "tools", "--json")
	joined, _ := run(t, api.joined("tools", "--json")...)
	curated := tree.Raw(alone).Get("tools").Items()
	for _, tool := range curated {
		expectAll(t, joined, string(tool.Value.JSON()))
	}
	expectAll(t, joined, `"search_tools"`, `"describe_tool"`, `"call_read"`, `"call_write"`)
	if got := len(tree.Raw(joined).Get("tools").Items()); got != len(curated)+4 {
		t.Errorf("%d tools are listed, and %d without the live document", got, len(curated))
	}
	found, _ := run(t, api.joined("tools", "--search", "weather")...)
	expectAll(t, found, "weather")
	all, _ := run(t, api.joined("tools", "--mode", "tools")...)
	if strings.Contains(all, "get_health_api") || strings.Contains(all, "run_agent") {
		t.Errorf("a curated or hidden route is served twice:\n%s", all)
	}
}

func TestJoinedToolsShareTheBaseURLAndKey(t *testing.T) {
	api := startCouncil(t)
	for tool, want := range map[string]string{"health": "/api/health", "weather": "/api/weather", "root_health": "/health"} {
		run(t, api.joined("LOGOS_API_KEY=k-123456", "call", tool)...)
		if got := api.received(); !slices.Equal(got, []string{"GET " + want + " Bearer k-123456"}) {
			t.Errorf("%s sent %q", tool, got)
		}
		if output, ok := run(t, api.joined("call", tool, "--mock")...); !ok {
			t.Errorf("%s fails on the mock: %s", tool, output)
		}
	}
}

func TestJoinedKeepsGuardsAndHiding(t *testing.T) {
	api := startCouncil(t)
	for _, c := range []struct{ tool, arguments, says string }{
		{tool: "fallback", arguments: `{"rest":"api/agents/briefing/run"}`, says: "not served here"},
		{tool: "fallback", arguments: `{"rest":"api/profile/correct"}`, says: "a call of profile_correct"},
		{tool: "agent_action", arguments: `{"agent":"briefing","action":"run"}`, says: "not served here"},
		{tool: "profile_correct", arguments: `{"dimension":"a","key":"b","value":"delete"}`, says: "profile_delete"},
		{tool: "working_mode_set", arguments: `{"mode":"prod","_unchecked":true}`, says: "mode"},
	} {
		output, _ := run(t, api.joined("call", c.tool, c.arguments)...)
		expectAll(t, output, c.says)
		if sent := api.received(); sent != nil {
			t.Errorf("%s %s sent %q", c.tool, c.arguments, sent)
		}
	}
	output, _ := run(t, api.joined("call", "weather", `{"city":"Oslo","_unchecked":true}`, "--dry-run")...)
	expectAll(t, output, "/api/weather?city=Oslo")
	output, _ = run(t, api.joined("call", "agent_action", `{"agent":"briefing","action":"pause"}`, "--dry-run")...)
	expectAll(t, output, "/api/agents/briefing/pause")
}

func TestOverlaysAndFiltersReachEveryJoinedDocument(t *testing.T) {
	api := startCouncil(t)
	overlay := write(t, filepath.Join(t.TempDir(), "overlay.yaml"), `overlay: 1.0.0
actions:
  - {target: "$.paths['/api/weather'].get", update: {x-mcp: {name: forecast, pin: true}}}
  - {target: "$.paths['/gpu'].get", update: {x-mcp: {description: Mine.}}}
  - {target: "$.paths['/cost']", remove: true}
  - {target: "$.paths", update: {/extra: {get: {operationId: extra}}}}
  - target: $
    update: {x-mcp: {compounds: {morning: {parts: {health: {tool: health}, sky: {tool: forecast}}}}}}
`)
	output, _ := run(t, api.joined("tools", "--overlay", overlay, "--mode", "tools", "--exclude", "/api/area*,/engine/*")...)
	expectAll(t, output, "\nforecast ", "Mine.", "\nmorning ", "\nextra ")
	for _, gone := range []string{"cost", "get_item", "\nstatus_", "\nextra_"} {
		if strings.Contains(output, gone) {
			t.Errorf("%q is served:\n%s", gone, output)
		}
	}
	output, _ = run(t, api.joined("call", "morning", "--overlay", overlay, "--mock")...)
	expectAll(t, output, `"overall_status"`, `"sky"`)

	write(t, overlay, "{overlay: 1.0.0, actions: [{target: \"$.paths['/nowhere']\", remove: true}]}")
	output, ok := run(t, api.joined("tools", "--overlay", overlay)...)
	if ok || !strings.Contains(output, "/nowhere") {
		t.Errorf("an action that fits no document passes: %.200s", output)
	}
}

func TestTheKeyGoesToNoOtherDocumentsHost(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the key was sent")
		}
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer elsewhere.Close()
	local := write(t, filepath.Join(t.TempDir(), "api.yaml"), "{openapi: 3.1.0, servers: [{url: 'http://api.invalid'}], paths: {}}")
	run(t, "LOGOS_API_KEY=k-123456", "tools", "--api", "council", "--spec", elsewhere.URL)
	run(t, "KEY=k-123456", "tools", "--key-env", "KEY", "--spec", local, "--spec", elsewhere.URL)
}

func TestAProtectedDocumentAtTheAPIGetsTheKey(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, "{openapi: 3.1.0, paths: {/toys: {get: {}}}}")
	}))
	defer api.Close()
	local := write(t, filepath.Join(t.TempDir(), "api.yaml"), "{openapi: 3.1.0, servers: [{url: '"+api.URL+"'}], paths: {}}")
	output, _ := run(t, "KEY=k-123456", "tools", "--key-env", "KEY", "--spec", local, "--spec", api.URL)
	expectAll(t, output, "get_toys")
}

func TestTheDocumentResourceDescribesTheJoinedTools(t *testing.T) {
	session := harness.Connect(t, &mcp.CommandTransport{Command: harness.Command(t, startCouncil(t).joined()...)}, nil)
	read, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "bridge://openapi.json"})
	if err != nil {
		t.Fatal(err)
	}
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(read.Contents[0].Text)})
	if err != nil {
		t.Fatal(err)
	}
	operations := slices.DeleteFunc(slices.Clone(cat.Tools), func(t *catalog.Tool) bool { return t.Method == "" || t.AliasOf != "" })
	const hiddenOperations = 9
	if slices.ContainsFunc(operations, func(t *catalog.Tool) bool { return t.Hidden }) {
		t.Error("the document has a hidden operation")
	}
	if len(operations) != liveOperations-hiddenOperations || cat.Tool("weather").Path != "/weather" || cat.Tool("health").Path != "/health" {
		t.Errorf("the document has %d operations", len(operations))
	}
}

func TestWatchFollowsAJoinedDocument(t *testing.T) {
	spec := write(t, filepath.Join(t.TempDir(), "more.yaml"), "{openapi: 3.1.0, paths: {/api/weather: {get: {}}}}")
	command := harness.Command(t, "--api", "council", "--spec", spec, "--watch", "--mock")
	session := harness.Connect(t, &mcp.CommandTransport{Command: command}, nil)
	write(t, spec, "{openapi: 3.1.0, paths: {/api/tides: {get: {operationId: tides}}}}")
	for range 100 {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "tides"})
		if err == nil && !result.IsError {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Error("the new tool never came")
}

func TestDiffLooksPastWhereTheBasePathIsWritten(t *testing.T) {
	curated := filepath.Join(harness.Root(), "api", "council", "openapi.yaml")
	published := write(t, filepath.Join(t.TempDir(), "live.json"), string(curatedDocument(t).JSON()))
	for _, sides := range [][]string{{curated, published}, {published, curated}} {
		output, _ := run(t, "diff", "--json", sides[0], sides[1])
		expectAll(t, output, `"kind":"renamed"`)
		for _, kind := range []string{"removed", "added", "moved"} {
			if strings.Contains(output, `"kind":"`+kind+`"`) {
				t.Errorf("something is %s: %.2000s", kind, output)
			}
		}
	}
}

func TestARuleOnALosingRouteIsAWarning(t *testing.T) {
	overlay := write(t, filepath.Join(t.TempDir(), "overlay.yaml"), `overlay: 1.0.0
actions:
  - {target: "$.paths['/api/gpu'].get", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/api/cost']", remove: true}
  - {target: "$.paths['/api/working-mode'].put", update: {x-mcp: {arguments: {mode: {schema: {enum: [rnd]}}}}}}
`)
	output, _ := run(t, startCouncil(t).joined("tools", "--overlay", overlay)...)
	expectAll(t, output, "GET /api/gpu is hidden in vain", "GET /api/cost is removed in vain", "PUT /api/working-mode is guarded in vain")
}
