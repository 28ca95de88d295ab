package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// callMargin lets our own time-out answer before the client gives up.
const callMargin = 30 * time.Second

func (a apiConfig) instanceName(cat *catalog.Catalog) string {
	if a.builtIn != nil {
		return cmp.Or(a.builtIn.Instance, strings.ReplaceAll(a.builtIn.Name, "_", "-"))
	}
	words := strings.FieldsFunc(strings.ToLower(cat.Title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	// Clients put the name before each tool's, within 64 characters.
	for len(words) > 1 && len(strings.Join(words, "-")) > 16 {
		words = words[:len(words)-1]
	}
	return cmp.Or(strings.Join(words, "-"), "api")
}

func (c config) clientTimeout() time.Duration {
	return max(c.limits.StreamTimeout, c.limits.Timeout) + callMargin
}

// commandEntry writes every setting as a flag, wherever it came from, and pins them.
func (c config) commandEntry(name string, cat *catalog.Catalog) (setup.Entry, error) {
	secrets := c.api.secretVariables(c.env)
	for _, variable := range secrets {
		if err := c.env.checkName(variable); err != nil {
			return setup.Entry{}, err
		}
	}
	var args []string
	for _, s := range c.settings {
		for _, value := range c.valuesToWrite(s, cat) {
			if err := c.checkWritable(s.name, value); err != nil {
				return setup.Entry{}, err
			}
			args = append(args, s.asFlag(value)...)
		}
	}
	args = append(args, "--pinned")
	executable, err := setup.Executable()
	return setup.Entry{Name: name, Command: executable, Args: args, Secrets: secrets, Timeout: c.clientTimeout()}, err
}

// valuesToWrite leaves defaults out, but for a built-in API and its address: an
// entry is to show where it leads.
func (c config) valuesToWrite(s setting, cat *catalog.Catalog) []string {
	isBuiltIn := c.api.builtIn != nil
	switch {
	case s.name == "api" && isBuiltIn:
		return s.values
	case s.name == "base-url" && c.api.baseURL == "" && isBuiltIn && c.api.hasFixedAddress(cat):
		return []string{cat.Server}
	case s.source == "":
		return nil
	}
	return trimmed(s.values) // An empty value is how a flag unsets a setting.
}

// hasFixedAddress reports whether naming the catalog's server as the base URL
// would change nothing. An overlay may move it, and a base URL replaces an
// operation's own server.
func (a apiConfig) hasFixedAddress(cat *catalog.Catalog) bool {
	servers := serversOf(cat)
	return !a.mock && len(a.overlays) == 0 && len(servers) == 1 && servers[0] == cat.Server
}

func (s setting) namesFile(value string) bool {
	return s.isPath && value != "" && !strings.Contains(value, "://")
}

// asFlag returns the arguments that give the setting this value from any folder.
func (s setting) asFlag(value string) []string {
	flag := "--" + s.name
	if s.name == "key-command" {
		value = withAbsoluteProgram(value)
	}
	if s.namesFile(value) {
		value, _ = filepath.Abs(value)
	}
	switch {
	case s.kind == "bool":
		return []string{strings.TrimSuffix(flag+"="+value, "=true")}
	case s.kind == "stringSlice" && strings.ContainsAny(value, `,"`):
		return []string{flag, `"` + strings.ReplaceAll(value, `"`, `""`) + `"`}
	}
	return []string{flag, value}
}

// checkWritable refuses a value that holds a secret.
func (c config) checkWritable(flag, value string) error {
	var secrets secret.List
	for _, variable := range append(c.api.secretVariables(c.env), tokenVariable) {
		secrets = secrets.With(c.env.get(variable))
	}
	if secrets.Mask(value) != value || isSecretURL(value) || flag == "key-command" && holdsKey(value) {
		return fmt.Errorf("--%s holds a secret, which would be written to the file; pass it in a variable: --key-env or --header-env, or %s for --url", flag, tokenVariable)
	}
	return nil
}

// isSecretURL reports whether a URL has a user, or a parameter that is named like a secret.
func isSecretURL(value string) bool {
	u, err := url.Parse(value)
	if err != nil || !catalog.IsURL(value) {
		return false
	}
	return u.User != nil || regexp.MustCompile(`(?i)(key|token|secret|password|sig|signature)=[^&]`).MatchString(u.RawQuery)
}
