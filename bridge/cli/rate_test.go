package cli

import (
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

func TestRateFlag(t *testing.T) {
	for text, want := range map[string]bridge.Rate{
		"10":     {Requests: 10, Per: time.Second},
		"600/m":  {Requests: 600, Per: time.Minute},
		"5000/h": {Requests: 5000, Per: time.Hour},
	} {
		var flag rateFlag
		if err := flag.Set(text); err != nil || flag.Rate != want {
			t.Errorf("%s gives %v, %v", text, flag.Rate, err)
		}
	}
	for _, text := range []string{"-1", "0.5", "10/d", "/s", "fast"} {
		if new(rateFlag).Set(text) == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}
