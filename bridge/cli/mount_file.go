package cli

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
)

// A mountConfig is what one mount's file says, as if for an instance of its own.
type mountConfig struct {
	name, file string
	config
	// err says why the file cannot be used.
	err error
}

// sharedSettings are those that a mount may have beside the server's.
var sharedSettings = []string{
	"mock", "include", "exclude", "read-only", "confirm", "audit",
	"timeout", "stream-timeout", "stream-idle", "max-chars", "stream-max-chunks", "stream-max-bytes",
}

// readMountFile takes nothing from the server's variables but the secrets that the file names.
func (c config) readMountFile(name, file string) (config, error) {
	env, err := environment{isolated: true}.withFile(file)
	if err != nil {
		return config{}, err
	}
	p, flags := c.app.newParser()
	p.config.env = env
	p.config.mountedAs = name + "=" + file
	settings := slices.DeleteFunc(settingsAmong(flags), func(flag *pflag.Flag) bool {
		return !isAPISetting(flag.Name) && !slices.Contains(sharedSettings, flag.Name)
	})
	var problems []error
	for _, flag := range settings {
		problems = append(problems, p.parseFlag(flag), anchor(flag, filepath.Dir(file)))
	}
	problems = append(problems, p.settle(settings))
	m := p.config
	if !m.isSet("api") && !m.isSet("spec") && !m.isSet("base-url") {
		problems = append(problems, errors.New("it names no API: set "+variableOf("spec")+" or "+variableOf("api")))
	}
	if err := errors.Join(problems...); err != nil {
		return config{}, fmt.Errorf("%s: %w", file, err)
	}
	m.api.credentials.folder = filepath.Dir(file)
	m.watch, m.logLevel = c.watch, c.logLevel
	m.api.mock = m.api.mock || c.api.mock
	m.ignored = m.idleVariables()
	m.env.fromEntry = map[string]string{}
	for _, variable := range m.borrowedSecrets() {
		m.env.fromEntry[variable] = c.env.get(variable)
	}
	return m, nil
}

// anchor makes a flag's paths relative to a folder.
func anchor(flag *pflag.Flag, folder string) error {
	s := setting{name: flag.Name, isPath: flag.Annotations[isPath] != nil}
	if !s.isPath {
		return nil
	}
	var values []string
	for _, value := range valuesOf(flag) {
		values = append(values, s.withPath(value, func(path string) string {
			if filepath.IsAbs(path) {
				return path
			}
			return filepath.Join(folder, path)
		}))
	}
	return setValues(flag, values)
}

// borrowedSecrets lists the variables that a mount's file names and does not set.
// A built-in API's own are not among them, since the process's may be another's key.
func (c config) borrowedSecrets() []string {
	named := apiConfig{credentials: c.api.credentials}.secretVariables(c.env)
	return slices.DeleteFunc(named, func(variable string) bool {
		return usable(variable, c.env.fromFile[variable]) != ""
	})
}

// idleVariables lists those of a mount's variables that look like settings and have no effect.
func (c config) idleVariables() []string {
	secrets := c.api.secretVariables(c.env)
	var idle []string
	for _, name := range slices.Sorted(maps.Keys(c.env.fromFile)) {
		upper := strings.ToUpper(name)
		looksLikeSetting := strings.HasPrefix(name, "LOGOS_") || slices.Contains(processWide, upper)
		if looksLikeSetting && !c.isSettingVariable(name) && !slices.Contains(secrets, name) {
			idle = append(idle, name)
		}
	}
	return idle
}

// guards returns the options with which a mount tightens the server's.
func (m mountConfig) guards() bridge.Options {
	options := m.options()
	limits := &options.Limits
	if !m.isSet("stream-timeout") {
		limits.StreamTimeout = 0
	}
	if !m.isSet("stream-idle") {
		limits.StreamIdle = 0
	}
	if !m.isSet("stream-max-chunks") {
		limits.StreamMaxChunks = 0
	}
	if !m.isSet("stream-max-bytes") {
		limits.StreamMaxBytes = 0
	}
	return options
}
