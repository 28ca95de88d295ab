package cli

import "slices"

// pinnedSettings say which API is called, where, as whom, and how it is served.
// With --pinned their variables do not count: a client hands every server the
// same ones. Guards and limits are not among them, so a variable can still add one.
var pinnedSettings = []string{
	"api", "spec", "mount", "overlay", "base-url", "header", "mock", "env-file", "http",
	"key-env", "key-command", "key-prefix", "header-env", "tls-pin", "ca-cert", "client-cert", "client-key",
	"oauth-client-id", "oauth-client-secret-env", "oauth-refresh-token-env", "oauth-scope", "oauth-param", "token-store",
	"oauth-issuer", "oauth-token-url", "oauth-authorization-url", "oauth-device-url",
}

// variable returns the value of one of a setting's variables, unless the setting is pinned.
func (p *parser) variable(setting, name string) string {
	c := &p.config
	value := c.env.get(name)
	if value == "" || !c.pinned || !slices.Contains(pinnedSettings, setting) {
		return value
	}
	if !slices.Contains(c.ignored, name) {
		c.ignored = append(c.ignored, name)
	}
	return ""
}
