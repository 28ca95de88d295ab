package call

import (
	"testing"
	"time"
)

func TestAMountOnlyShortensATimeout(t *testing.T) {
	for _, c := range []struct{ server, mount, tool, want time.Duration }{
		{mount: time.Minute, tool: 90 * time.Second, want: time.Minute},
		{mount: 10 * time.Second, tool: 2 * time.Second, want: 2 * time.Second},
		{mount: time.Minute, want: DefaultTimeout},
		{server: 30 * time.Second, mount: time.Minute, tool: time.Second, want: 30 * time.Second},
	} {
		caller := &Caller{Limits: Limits{Timeout: c.server}}
		if got := caller.Within(Limits{Timeout: c.mount}).Timeout(c.tool); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
