package cli

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// fromFlag is the source of a setting that was given on the command line.
const fromFlag = "flag"

// A setting is the final value of a flag that also has a variable.
type setting struct {
	name string
	// kind is the flag's type, as pflag names it.
	kind   string
	values []string
	// source is fromFlag, a variable's name, or "" for the default.
	source string
	isPath bool
}

func (s setting) isList() bool { return s.kind == "stringSlice" || s.kind == "stringArray" }

// A shownSetting is a setting without its secrets.
type shownSetting struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

func (c config) sourceOf(name string) string {
	for _, s := range c.settings {
		if s.name == name {
			return s.source
		}
	}
	return ""
}

func (c config) isSet(name string) bool { return c.sourceOf(name) != "" }

// shownSettings lists the settings that have a value, and where each came from.
func (c config) shownSettings() []shownSetting {
	var all []shownSetting
	for _, s := range c.settings {
		var values []string
		for _, value := range s.values {
			values = append(values, c.hideSecret(s.name, value))
		}
		value := strings.Join(values, ",")
		if value == "" || value == "false" && s.source == "" {
			continue
		}
		all = append(all, shownSetting{Name: s.name, Value: value, Source: c.env.describe(cmp.Or(s.source, "default"))})
	}
	for _, variable := range c.api.secretVariables(c.env) {
		if c.env.get(variable) != "" {
			all = append(all, shownSetting{Name: "secret", Value: secret.Masked, Source: c.env.describe(variable)})
		}
	}
	return all
}

// hideSecret hides what may be a secret: one in a URL, and one that was given
// in place of its variable's name.
func (c config) hideSecret(name, value string) string {
	if name == "key-command" {
		return programOf(value)
	}
	u, err := url.Parse(value)
	if err == nil && catalog.IsURL(value) {
		return catalog.Display(u)
	}
	meantAsURL := catalog.IsURL(value) || strings.HasSuffix(name, "-url")
	if meantAsURL && strings.ContainsAny(value, "@?") {
		return secret.Masked
	}
	if value == "" || !strings.HasSuffix(name, "-env") {
		return value
	}
	_, variable := splitVariable(value)
	if variable == "" || c.env.checkName(variable) != nil {
		return secret.Masked
	}
	return value
}
