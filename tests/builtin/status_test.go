package builtin_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

const maxStatus = 3000

func TestStatusIsShortAndShowsEveryContainer(t *testing.T) {
	texts, _ := start(t, council.Catalog(), bridge.Options{}).call(t, "status", "{}")
	hook, err := harness.Command(t, "hook", "session-start", "--mock").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{strings.Join(texts, "\n"), string(hook)} {
		if len(text) >= maxStatus || strings.Count(text, `"state":`) != 13 || !strings.Contains(text, `"name":"n8n","state":"exited"`) {
			t.Errorf("%d characters: %.4000s", len(text), text)
		}
		if !strings.Contains(text, "call infrastructure") {
			t.Errorf("no note points to infrastructure: %.4000s", text)
		}
	}
}

func TestTheTimersCanStillBeHad(t *testing.T) {
	f := start(t, council.Catalog(), bridge.Options{})
	for _, c := range []struct{ tool, arguments, path string }{
		{tool: "infrastructure", arguments: "{}", path: "timers.#"},
		{tool: "status", arguments: `{"_fields":"infrastructure.timers"}`, path: "infrastructure.timers.#"},
		{tool: "status", arguments: `{"_fields":"infrastructure.timers.unit"}`, path: "infrastructure.timers.#"},
	} {
		texts, _ := f.call(t, c.tool, c.arguments)
		if got := gjson.Get(texts[0], c.path).Int(); got != 151 {
			t.Errorf("%s %s has %d timers", c.tool, c.arguments, got)
		}
	}
}

func TestStatusStaysShortWithoutContainers(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if !strings.HasSuffix(r.URL.Path, "/infrastructure") {
			fmt.Fprint(w, "null")
			return
		}
		fmt.Fprintf(w, `{"containers":[],"timers":[%s{}]}`, strings.Repeat(`{"unit":"health-monitor.timer"},`, 150))
	}))
	defer api.Close()
	output, err := harness.Command(t, "call", "status", "--base-url", api.URL).Output()
	if err != nil || !strings.Contains(string(output), `"infrastructure":{"containers":[]}`) {
		t.Errorf("%v: %.500s", err, output)
	}
}
