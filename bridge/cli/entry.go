package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (s *settings) instanceName(cat *catalog.Catalog) string {
	if s.api != nil {
		return cmp.Or(s.api.Instance, strings.ReplaceAll(s.api.Name, "_", "-"))
	}
	words := strings.FieldsFunc(strings.ToLower(cat.Title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	// Clients put the name before each tool's, within 64 characters.
	for len(words) > 1 && len(strings.Join(words, "-")) > 16 {
		words = words[:len(words)-1]
	}
	return cmp.Or(strings.Join(words, "-"), "api")
}

// describeCommand writes every setting as a flag, wherever it came from.
func (s *settings) describeCommand(entry *setup.Entry) (err error) {
	entry.Secrets = s.secretVariables()
	for _, variable := range entry.Secrets {
		if err := checkVariable(variable); err != nil {
			return err
		}
	}
	for _, flag := range s.flags {
		// The API is named even by default, or a stray variable could change it.
		if s.sources[flag.Name] == "" && (flag.Name != "api" || s.api == nil) {
			continue
		}
		for _, value := range valuesOf(flag) {
			if err := s.checkWritable(flag.Name, value); err != nil {
				return err
			}
			if flag.Annotations[isPath] != nil && !strings.Contains(value, "://") {
				value, _ = filepath.Abs(value)
			}
			switch {
			case flag.Value.Type() == "bool":
				entry.Args = append(entry.Args, strings.TrimSuffix("--"+flag.Name+"="+value, "=true"))
			case flag.Value.Type() == "stringSlice" && strings.ContainsAny(value, `,"`):
				entry.Args = append(entry.Args, "--"+flag.Name, `"`+strings.ReplaceAll(value, `"`, `""`)+`"`)
			default:
				entry.Args = append(entry.Args, "--"+flag.Name, value)
			}
		}
	}
	entry.Command, err = setup.Executable()
	return err
}

// describeRemote refuses a guard, which the user would take to be in force.
func (s *settings) describeRemote(entry *setup.Entry, address string) error {
	for _, guard := range []string{"read-only", "include", "exclude", "confirm", "audit"} {
		if s.sources[guard] == "flag" {
			return fmt.Errorf("--%s has no effect with --url: set it where that instance runs", guard)
		}
	}
	entry.URL, entry.TokenVar = address, tokenVariable
	return s.checkWritable("url", address)
}

// checkWritable refuses a value that holds a known secret, and a URL with a
// user or with a parameter that is named like a secret.
func (s *settings) checkWritable(flag, value string) error {
	var secrets secret.List
	for _, variable := range append(s.secretVariables(), tokenVariable) {
		secrets = secrets.With(getenv(variable))
	}
	isSecret := secrets.Mask(value) != value
	if u, err := url.Parse(value); err == nil && catalog.IsURL(value) {
		isSecret = isSecret || u.User != nil || regexp.MustCompile(`(?i)(key|token|secret|password|sig|signature)=[^&]`).MatchString(u.RawQuery)
	}
	if isSecret {
		return fmt.Errorf("--%s holds a secret, which would be written to the file; pass it in a variable: --key-env or --header-env, or %s for --url", flag, tokenVariable)
	}
	return nil
}
