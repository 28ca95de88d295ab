package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/internal/mount"
)

// isAPISetting reports whether a setting describes one API, so that with mounts
// it belongs in their files.
func isAPISetting(name string) bool {
	isServers := slices.Contains([]string{"mount", "mock", "env-file", "http"}, name)
	return !isServers && slices.Contains(pinnedSettings, name)
}

// chooseMounts settles between --mount and the settings of a single API. If the
// mounts stand, the variables of those settings do not count.
func (p *parser) chooseMounts() error {
	c := &p.config
	if len(c.mountEntries) == 0 {
		return nil
	}
	isOverruled := p.sources["api"] == fromFlag || p.sources["spec"] == fromFlag
	if isOverruled && p.sources["mount"] != fromFlag {
		c.mountEntries = nil
		delete(p.sources, "mount")
		return nil
	}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(p.sources)) {
		if !isAPISetting(name) {
			continue
		}
		if p.sources[name] == fromFlag {
			problems = append(problems, fmt.Errorf("--%s describes one API; with --mount, set %s in that mount's file", name, variableOf(name)))
			continue
		}
		c.ignored = append(c.ignored, p.sources[name])
		delete(p.sources, name)
	}
	c.api = apiConfig{mock: c.api.mock, filter: c.api.filter}
	p.apiName = ""
	return errors.Join(problems...)
}

// readMounts refuses only what is wrong with the list itself. What is wrong in a
// file stays with its mount.
func (c config) readMounts() ([]mountConfig, error) {
	var mounts []mountConfig
	for _, entry := range c.mountEntries {
		name, file, _ := strings.Cut(entry, "=")
		if file == "" {
			return nil, errors.New("--mount takes NAME=FILE, as in git=gitea.env")
		}
		if err := mount.CheckName(name); err != nil {
			return nil, fmt.Errorf("--mount: %w", err)
		}
		if slices.ContainsFunc(mounts, func(m mountConfig) bool { return strings.EqualFold(m.name, name) }) {
			return nil, fmt.Errorf("--mount: two mounts are named %s", name)
		}
		m := mountConfig{name: name, file: file}
		m.config, m.err = c.readMountFile(name, file)
		mounts = append(mounts, m)
	}
	return mounts, nil
}

// runOnOne is run for a command that works on a single API, whose argument may name a mount.
func (p *parser) runOnOne(action func(config, *cobra.Command) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		c, err := p.config.oneAPI(argumentOr(args, 0, ""))
		if err != nil {
			return err
		}
		return action(c, command)
	}
}

// oneAPI returns the config of the mount that is named, or else of the only API.
func (c config) oneAPI(name string) (config, error) {
	if c.mounts == nil && name != "" {
		return config{}, errors.New("the argument can only name a mount, and there is no --mount")
	}
	if c.mounts == nil {
		return c, nil
	}
	var names []string
	for _, m := range c.mounts {
		isOnly := name == "" && len(c.mounts) == 1
		if isOnly || strings.EqualFold(m.name, name) {
			return m.config, m.err
		}
		names = append(names, m.name)
	}
	return config{}, fmt.Errorf("name one of the mounts as the argument: %s", strings.Join(names, ", "))
}
