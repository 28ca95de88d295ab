package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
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
	return nameFrom(cat.Title)
}

func nameFrom(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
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
	secrets := c.secretVariables()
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

// secretVariables lists the variables in which an instance expects its secrets.
func (c config) secretVariables() []string {
	variables := c.api.secretVariables(c.env)
	for _, m := range c.mounts {
		variables = append(variables, m.borrowedSecrets()...)
	}
	if c.mounts != nil {
		slices.Sort(variables)
	}
	return slices.Compact(variables)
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

// withPath changes the file that a value names, if it names one.
func (s setting) withPath(value string, change func(path string) string) string {
	label, path := "", value
	if name, file, found := strings.Cut(value, "="); found && s.name == "mount" {
		label, path = name+"=", file
	}
	if !s.isPath || path == "" || strings.Contains(path, "://") {
		return value
	}
	return label + change(path)
}

func absolute(path string) string {
	path, _ = filepath.Abs(path)
	return path
}

// asFlag returns the arguments that give the setting this value from any folder.
func (s setting) asFlag(value string) []string {
	flag := "--" + s.name
	if s.name == "key-command" {
		value = withAbsoluteProgram(value)
	}
	value = s.withPath(value, absolute)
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
	for _, variable := range append(c.secretVariables(), tokenVariable) {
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
