package builtin_test

import (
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
	f := start(t, council.Catalog(), bridge.Options{Limits: bridge.Limits{MaxChars: 60_000}})
	for _, c := range []struct{ tool, arguments, path string }{
		{tool: "infrastructure", arguments: "{}", path: "timers.#"},
		{tool: "status", arguments: `{"_fields":"*"}`, path: "infrastructure.timers.#"},
		{tool: "status", arguments: `{"_fields":"infrastructure.timers.unit"}`, path: "infrastructure.timers.#"},
	} {
		texts, _ := f.call(t, c.tool, c.arguments)
		if got := gjson.Get(texts[0], c.path).Int(); got != 151 {
			t.Errorf("%s %s has %d timers", c.tool, c.arguments, got)
		}
	}
}
