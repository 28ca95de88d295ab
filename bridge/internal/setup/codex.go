package setup

import (
	"slices"
	"time"
)

// networkVariables choose Go's proxy and certificate authorities. Codex passes on only the variables that an entry lists.
var networkVariables = []string{
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR",
}

// startKeys make Codex wait for a server to start.
var startKeys = []string{"required", "startup_timeout_sec", "startup_timeout_ms"}

// startTimeout covers the minute that a document may take to arrive, and its compilation.
const startTimeout = 90 * time.Second

// listVariable adds a name to env_vars, whose items are names or tables that hold one.
func listVariable(d *document, at keyPath, name string) {
	listed := get[array](d, at.to("env_vars"))
	for _, item := range listed {
		table, _ := item.(object)
		if item == name || table["name"] == name {
			return
		}
	}
	d.set(at.to("env_vars"), slices.Concat(listed, array{name}))
}

// awaitStart makes Codex wait for the server. It gives one that is not required about a second, whatever the time-out.
func awaitStart(d *document, at keyPath) {
	if get[any](d, at.to("required")) == nil {
		d.set(at.to("required"), true)
	}
	seconds, milliseconds := at.to("startup_timeout_sec"), at.to("startup_timeout_ms")
	if get[any](d, seconds) == nil && get[any](d, milliseconds) != nil {
		raiseTimeout(d, milliseconds, time.Millisecond, 0, startTimeout)
		return
	}
	raiseTimeout(d, seconds, time.Second, 0, startTimeout)
}
