package cli

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A setting is one effective value, safe to show.
type setting struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// effective lists the settings that have a value, and where each came from.
func (s *settings) effective() []setting {
	var all []setting
	for _, flag := range s.flags {
		var shown []string
		for _, value := range valuesOf(flag) {
			shown = append(shown, showable(flag.Name, value))
		}
		value, source := strings.Join(shown, ","), s.sources[flag.Name]
		if value != "" && (value != "false" || source != "") && (flag.Name != "api" || s.api != nil) {
			all = append(all, setting{flag.Name, value, s.describeSource(cmp.Or(source, "default"))})
		}
	}
	for _, variable := range s.secretVariables() {
		if getenv(variable) != "" {
			all = append(all, setting{"secret", secret.Masked, s.describeSource(variable)})
		}
	}
	return all
}

func (s *settings) describeSource(source string) string {
	if slices.Contains(s.fromFile, source) {
		return source + " in " + s.envFile
	}
	return source
}

// showable hides what may be a secret: one in a URL, and one that was given in
// place of its variable's name.
func showable(flag, value string) string {
	if u, err := url.Parse(value); err == nil && catalog.IsURL(value) {
		return catalog.Display(u)
	}
	_, variable := splitVariable(value)
	isURL, isVariable := catalog.IsURL(value) || strings.HasSuffix(flag, "-url"), strings.HasSuffix(flag, "-env")
	if isURL && strings.ContainsAny(value, "@?") || isVariable && value != "" && (variable == "" || checkVariable(variable) != nil) {
		return secret.Masked
	}
	return value
}
