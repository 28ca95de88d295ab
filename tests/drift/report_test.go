package drift_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/gen/officium"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// diagnose checks that the report fits a screen and ends with the verdict.
func diagnose(t *testing.T, verdict string, args ...string) string {
	t.Helper()
	output, ok := run(t, append([]string{"doctor"}, args...)...)
	t.Log("\n" + output)
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) > 24 || !strings.HasPrefix(lines[len(lines)-1], "Verdict: "+verdict) || ok == strings.HasPrefix(verdict, "broken") {
		t.Errorf("%d lines and success %v; want the verdict %q", len(lines), ok, verdict)
	}
	return output
}

func TestAHealthyCouncilFitsOneScreen(t *testing.T) {
	api := startCouncil(t)
	output := diagnose(t, "ok, the bridge is healthy", "--base-url", api.url+"/api")
	expectAll(t, output, " routes are not served: ", "--api council --spec "+api.url, "probed answers match", "could not compare")
	all, _ := run(t, "doctor", "--all", "--base-url", api.url+"/api")
	expectAll(t, all, "GET /api/area23/item203 is not served")
	if output := diagnose(t, "ok, the bridge is healthy", api.joined()...); strings.Contains(output, "not served") {
		t.Error("a joined route is called not served")
	}
	for _, request := range api.received() {
		if !strings.HasPrefix(request, "GET ") || strings.Contains(request, "narrate") || strings.Contains(request, "stream") {
			t.Errorf("doctor sent %s", request)
		}
	}
}

func TestDoctorFindsWhatChangedInAnAnswer(t *testing.T) {
	for _, c := range []struct{ old, now, says string }{
		{old: `"overall_status"`, now: `"overall"`, says: "overall_status is missing"},
		{old: `"used_mb":9216`, now: `"used_mb":"9 GB"`, says: "gpu: the answer does not fit its schema: used_mb must be"},
		{old: `"next_fire"`, now: `"next"`, says: "timers[].next_fire is missing"},
		{old: `"updated_at"`, now: `"changed_at"`, says: "it has changed_at but no updated_at"},
	} {
		output := diagnose(t, "ok, with", "--base-url", startCouncil(t, c.old, c.now).url+"/api")
		expectAll(t, output, c.says)
		if strings.Contains(output, "the served tools fit") {
			t.Errorf("%s passes as fit", c.now)
		}
	}
}

func TestDoctorSuggestsTheMissingBasePath(t *testing.T) {
	api := startCouncil(t)
	diagnose(t, "broken, with 2 faults. Try --base-url "+api.url+"/api", "--base-url", api.url)
}

func TestDoctorSuggestsTheOtherAPI(t *testing.T) {
	paths := tree.NewObject()
	for _, tool := range officium.Catalog().Tools {
		if tool.Method != "" {
			paths.Ensure("/api"+tool.Path).Set(strings.ToLower(tool.Method), fastAPIOperation(tool.Name, tool.Path))
		}
	}
	published := tree.Raw(`{"openapi":"3.1.0"}`).Set("paths", paths).String()
	for _, document := range []string{published, ""} {
		api := startLive(t, officium.Catalog(), document)
		diagnose(t, "broken, with 1 fault. Try --api officium", "--base-url", api.url+"/api")
		diagnose(t, "ok", "--api", "officium", "--base-url", api.url+"/api")
	}
	diagnose(t, "broken, with 1 fault. Try --api council", "--api", "officium", "--base-url", startCouncil(t).url+"/api")
}

func TestManyFaultsFitOneScreen(t *testing.T) {
	url := live(t, "/openapi.json", `"/api/p`, `"/api/x`, `"/api/s`, `"/api/y`, `"summary":"Get `, `"parameters":[{"name":"q","in":"query","required":true}],"summary":"`)
	expectAll(t, diagnose(t, "broken", "--base-url", url+"/api"), "tools have lost their routes: ", "arguments are now required: ")
}

func TestDoctorHoldsNoUnrelatedJoinedDocumentAgainstTheLiveOne(t *testing.T) {
	spec := write(t, filepath.Join(t.TempDir(), "more.yaml"), "{openapi: 3.1.0, paths: {/unpublished: {get: {}}}}")
	output := diagnose(t, "ok", "--api", "council", "--spec", spec, "--base-url", startCouncil(t).url+"/api")
	expectAll(t, output, "none of the routes of document 2")
}
