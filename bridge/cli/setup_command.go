package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
)

// planCommand registers this program, on top of what the entry says already.
func (c config) planCommand(ctx context.Context, target setup.Target, name string, wantsHook bool) (plan, error) {
	registered, err := setup.Read(target, name)
	if err != nil {
		return plan{}, err
	}
	m, err := c.mergeWith(registered)
	if err != nil {
		return plan{}, fmt.Errorf("the entry %s: %w; setup --remove lets you start afresh", name, err)
	}
	m.registeredAt = c.app.builtInsAmongEntries(target, name)
	merged, trial, err := m.try(ctx)
	if err != nil {
		return plan{}, err
	}
	defer trial.Close()
	entry, err := merged.commandEntry(name, trial.Catalog())
	if err != nil {
		return plan{}, err
	}
	entry.Replaces = &registered
	// A reference in env would hide the value in the entry's envFile.
	supplied, _ := envFileOf(registered)
	entry.Secrets = slices.DeleteFunc(entry.Secrets, func(name string) bool { return supplied[name] != "" })
	change, err := setup.Add(target, entry)
	if err != nil {
		return plan{}, err
	}
	planned := plan{changes: []setup.Change{change}, notes: m.report(merged)}
	if trial.BaseURL() == "" {
		planned.notes = append(planned.notes, "warning: the document does not say where the API is, so no call will work; run setup again with --base-url URL")
	}
	if merged.confirm != "none" && merged.confirm != "" && !target.CanAsk() {
		planned.notes = append(planned.notes, fmt.Sprintf(
			"warning: %s cannot ask for approval, so every call that --confirm %s covers will be refused", target.Client, merged.confirm))
	}
	return planned.withHook(target, entry, trial, wantsHook)
}

// withHook adds the entry's hook. One that is there follows the entry, unless
// the user has given it another tool.
func (p plan) withHook(target setup.Target, entry setup.Entry, trial *instance, wanted bool) (plan, error) {
	command := setup.HookCommand(target, entry.Name)
	follows := strings.Contains(command, " hook session-start -") || strings.Contains(command, " hook session-start #")
	canRun := checkHook(trial.Bridge, defaultHook) == nil
	if wanted && trial.apis[0].Name != "" {
		return plan{}, errors.New("--hook is for an instance of one API; with mounts, write a hook that runs: hook session-start NAME_TOOL")
	}
	if wanted && !canRun {
		return plan{}, fmt.Errorf("--hook calls a read named %q, which is not served: declare a compound of that name in an overlay", defaultHook)
	}
	if wanted || follows && canRun {
		entry.Args = slices.Concat([]string{"hook", "session-start"}, entry.Args, []string{"--name", entry.Name})
		hook, err := setup.AddHook(target, entry)
		p.changes = append(p.changes, hook)
		return p, err
	}
	if command != "" {
		p.notes = append(p.notes, "note: the entry's hook is left as it was; --hook rewrites it, and --remove --hook deletes it")
	}
	return p, nil
}

// try starts the merged instance. It leaves out a base URL that was set for
// another API, unless the entry alone would have to say which of the two is right.
func (m *merge) try(ctx context.Context) (config, *instance, error) {
	merged, err := m.config()
	if err != nil {
		return config{}, nil, err
	}
	trial, err := merged.trial(ctx)
	stray, isStray := errors.AsType[*strayAddressError](err)
	if !isStray {
		return merged, trial, err
	}
	if has(m.kept, "base-url") && !m.choosesAPI() {
		return config{}, nil, fmt.Errorf("%s; pass --api, --spec or --base-url to say which is meant", stray.problem())
	}
	m.notes = append(m.notes, "note: "+stray.problem()+", which the entry will use")
	m.kept = without(m.kept, "base-url")
	m.given = append(without(m.given, "base-url"), setting{name: "base-url", values: []string{""}, source: fromFlag})
	return m.try(ctx)
}

// trial starts an instance, so that what is registered is known to start.
func (c config) trial(ctx context.Context) (*instance, error) {
	if _, err := os.Stat(filepath.Dir(c.audit)); err != nil {
		return nil, fmt.Errorf("--audit: %w", err)
	}
	c = c.withoutAudit()
	for i, m := range c.mounts {
		c.mounts[i].api = m.trialAPI()
	}
	running, err := c.start(ctx, c.trialAPI(), c.options())
	if err != nil {
		return nil, err
	}
	if failed := running.Unmounted(); len(failed) > 0 {
		return nil, errors.Join(failed[0].Err, running.Close())
	}
	return running, nil
}

// trialAPI does without credentials unless all are set here: the client supplies them.
func (c config) trialAPI() apiConfig {
	api := c.api
	for _, variable := range c.api.secretVariables(c.env) {
		if c.env.get(variable) == "" {
			api.credentials = credentialConfig{}
		}
	}
	return api
}
