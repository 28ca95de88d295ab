package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
)

type setupFlags struct {
	name, scope, url           string
	dryRun, remove, list, hook bool
}

func setupCommand(p *parser) *cobra.Command {
	var f setupFlags
	command := &cobra.Command{
		Use: "setup " + strings.Join(setup.Clients, "|"), Short: "Register this instance with an MCP client",
		Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs), ValidArgs: setup.Clients,
		RunE: p.run(func(c config, command *cobra.Command, args []string) error {
			if f.scope != "project" && f.scope != "user" {
				return fmt.Errorf("--scope %q is not project or user", f.scope)
			}
			target := setup.Target{Client: args[0], User: f.scope == "user"}
			out := command.OutOrStdout()
			if f.list {
				return listServers(out, target)
			}
			changes, err := c.plan(command.Context(), target, f)
			if err != nil {
				return err
			}
			return apply(out, changes, f.dryRun)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&f.name, "name", "", "`name` to register under (default: from the API)")
	flags.StringVar(&f.scope, "scope", "project", "project or user")
	flags.StringVar(&f.url, "url", "", "register a remote instance's `URL` instead")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the entry and write nothing")
	flags.BoolVar(&f.remove, "remove", false, "remove the entry and its hook")
	flags.BoolVar(&f.list, "list", false, "list the registered servers")
	flags.BoolVar(&f.hook, "hook", false, "also install Claude Code's SessionStart hook")
	command.MarkFlagsMutuallyExclusive("remove", "list", "url")
	command.MarkFlagsMutuallyExclusive("hook", "list", "url")
	return command
}

func listServers(out io.Writer, target setup.Target) error {
	path, entries, err := setup.List(target)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s: %d registered\n", path, len(entries))
	for _, e := range entries {
		fmt.Fprintf(out, "%s\t%s\n", e.Name, cmp.Or(e.URL, e.Command))
	}
	return nil
}

// plan works out every change before any is made.
func (c config) plan(ctx context.Context, target setup.Target, f setupFlags) ([]setup.Change, error) {
	if !f.remove && f.url == "" {
		return c.planCommand(ctx, target, f)
	}
	name, err := c.entryName(ctx, f.name)
	if err != nil && f.remove {
		return nil, fmt.Errorf("%w; give the entry's --name instead, which --list shows", err)
	}
	if err != nil {
		return nil, err
	}
	if f.remove {
		return removal(target, name, f.hook)
	}
	entry, err := c.remoteEntry(name, f.url)
	if err != nil {
		return nil, err
	}
	change, err := setup.Add(target, entry)
	return []setup.Change{change}, err
}

// planCommand registers this program, and its hook if that is asked for.
func (c config) planCommand(ctx context.Context, target setup.Target, f setupFlags) ([]setup.Change, error) {
	trial, err := c.trial(ctx)
	if err != nil {
		return nil, err
	}
	defer trial.Close()
	entry, err := c.commandEntry(cmp.Or(f.name, c.api.instanceName(trial.Catalog())))
	if err != nil {
		return nil, err
	}
	change, err := setup.Add(target, entry)
	if err != nil || !f.hook {
		return []setup.Change{change}, err
	}
	if checkHook(trial.Bridge, defaultHook) != nil {
		return nil, fmt.Errorf("--hook calls a read named %q, which is not served: declare a compound of that name in an overlay", defaultHook)
	}
	entry.Args = append([]string{"hook", "session-start"}, entry.Args...)
	hook, err := setup.AddHook(target, entry)
	return []setup.Change{change, hook}, err
}

// entryName loads the API only if no name is given.
func (c config) entryName(ctx context.Context, given string) (string, error) {
	if given != "" {
		return given, nil
	}
	trial, err := c.trial(ctx)
	if err != nil {
		return "", err
	}
	defer trial.Close()
	return c.api.instanceName(trial.Catalog()), nil
}

// trial starts an instance, so that what is registered is known to start. The
// secrets need not be set here: the client supplies them.
func (c config) trial(ctx context.Context) (*instance, error) {
	if _, err := os.Stat(filepath.Dir(c.audit)); err != nil {
		return nil, fmt.Errorf("--audit: %w", err)
	}
	options := c.options()
	options.Audit = "" // A dry run must not create the file.
	api := c.api
	for _, variable := range c.api.secretVariables(c.env) {
		if c.env.get(variable) == "" {
			api.credentials = credentialConfig{}
		}
	}
	return c.start(ctx, api, options)
}

func removal(target setup.Target, name string, onlyHook bool) ([]setup.Change, error) {
	var changes []setup.Change
	if !onlyHook {
		change, err := setup.Remove(target, name)
		changes = append(changes, change)
		if err != nil || target.Client != "claude" {
			return changes, err
		}
	}
	hook, err := setup.RemoveHook(target, name)
	if hook.Changed() || onlyHook {
		changes = append(changes, hook)
	}
	return changes, err
}

func apply(out io.Writer, changes []setup.Change, dryRun bool) error {
	var problems []error
	for _, change := range changes {
		switch {
		case !change.Changed():
			fmt.Fprintln(out, "unchanged:", change.Path)
		case dryRun:
			fmt.Fprintf(out, "would change: %s\n%s", change.Path, change.Preview())
		default:
			err := change.Apply()
			problems = append(problems, err)
			if err == nil {
				fmt.Fprintln(out, "changed:", change.Path)
			}
		}
	}
	return errors.Join(problems...)
}
