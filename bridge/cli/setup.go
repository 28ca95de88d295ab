package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
)

type setupFlags struct {
	name, scope, url, auth     string
	dryRun, remove, list, hook bool
}

// A plan is what setup will change, and what the user should know of it.
type plan struct {
	changes []setup.Change
	notes   []string
}

func setupCommand(p *parser) *cobra.Command {
	var f setupFlags
	command := &cobra.Command{
		Use: "setup " + strings.Join(setup.Clients, "|"), Short: "Register this instance with an MCP client",
		Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs), ValidArgs: setup.Clients,
		RunE: p.run(func(c config, command *cobra.Command, args []string) error {
			if err := f.check(); err != nil {
				return err
			}
			target := setup.Target{Client: args[0], User: f.scope == "user"}
			if f.list {
				return listServers(command.OutOrStdout(), target)
			}
			for {
				// If another run changes the entry meanwhile, this one builds on that.
				err := c.runSetup(command, target, f)
				if !errors.Is(err, setup.ErrEntryChanged) {
					return err
				}
			}
		}),
	}
	flags := command.Flags()
	flags.StringVar(&f.name, "name", "", "`name` to register under (default: from the API)")
	flags.StringVar(&f.scope, "scope", "project", "project or user")
	flags.StringVar(&f.url, "url", "", "register a remote instance's `URL` instead")
	flags.StringVar(&f.auth, "auth", "", "`what` that instance wants: token, oauth or none (default: ask it)")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the entry and write nothing")
	flags.BoolVar(&f.remove, "remove", false, "remove the entry and its hook")
	flags.BoolVar(&f.list, "list", false, "list the registered servers")
	flags.BoolVar(&f.hook, "hook", false, "also install Claude Code's SessionStart hook")
	command.MarkFlagsMutuallyExclusive("remove", "list", "url")
	command.MarkFlagsMutuallyExclusive("hook", "list", "url")
	offerChoices(command, "auth", authToken, authOAuth, authNone)
	return command
}

func (f setupFlags) check() error {
	switch {
	case f.scope != "project" && f.scope != "user":
		return fmt.Errorf("--scope %q is not project or user", f.scope)
	case f.auth != "" && f.url == "":
		return errors.New("--auth needs --url")
	case !slices.Contains([]string{"", authToken, authOAuth, authNone}, f.auth):
		return errors.New("--auth takes token, oauth or none")
	}
	return nil
}

func (c config) runSetup(command *cobra.Command, target setup.Target, f setupFlags) error {
	planned, err := c.plan(command.Context(), target, f)
	if err != nil {
		return err
	}
	if err := apply(command.OutOrStdout(), planned.changes, f.dryRun); err != nil {
		return err
	}
	for _, note := range planned.notes {
		fmt.Fprintln(command.ErrOrStderr(), note)
	}
	return nil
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
func (c config) plan(ctx context.Context, target setup.Target, f setupFlags) (plan, error) {
	name, err := c.entryName(ctx, f.name)
	if err != nil && f.remove {
		return plan{}, fmt.Errorf("%w; give the entry's --name instead, which --list shows", err)
	}
	if err != nil {
		return plan{}, err
	}
	if f.remove {
		changes, err := removal(target, name, f.hook)
		return plan{changes: changes}, err
	}
	if f.url != "" {
		return c.planRemote(ctx, target, name, f)
	}
	return c.planCommand(ctx, target, name, f.hook)
}

// entryName loads a document only if the name must come from it.
func (c config) entryName(ctx context.Context, given string) (string, error) {
	if given != "" {
		return given, nil
	}
	if c.mounts != nil {
		var names []string
		for _, m := range c.mounts {
			names = append(names, m.name)
		}
		return nameFrom(strings.Join(names, " ")), nil
	}
	if c.api.builtIn != nil {
		return c.api.instanceName(nil), nil
	}
	cat, _, err := c.loadAPI(ctx, c.trialAPI())
	if err != nil {
		return "", err
	}
	return c.api.instanceName(cat), nil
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

// apply stops at the first failure, so that no hook is written without its entry.
func apply(out io.Writer, changes []setup.Change, dryRun bool) error {
	for _, change := range changes {
		switch {
		case !change.Changed():
			fmt.Fprintln(out, "unchanged:", change.Path)
		case dryRun:
			fmt.Fprintf(out, "would change: %s\n%s", change.Path, change.Preview())
		default:
			if err := change.Apply(); err != nil {
				return err
			}
			fmt.Fprintln(out, "changed:", change.Path)
		}
	}
	return nil
}
