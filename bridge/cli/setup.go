package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
)

// callMargin lets our own time-out answer before the client gives up.
const callMargin = 30 * time.Second

type setupFlags struct {
	name, scope, url           string
	dryRun, remove, list, hook bool
}

func (s *settings) setupCommand() *cobra.Command {
	var f setupFlags
	command := &cobra.Command{
		Use: "setup " + strings.Join(setup.Clients, "|"), Short: "Register this instance with an MCP client",
		Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs), ValidArgs: setup.Clients,
		RunE: func(command *cobra.Command, args []string) error {
			if f.scope != "project" && f.scope != "user" {
				return fmt.Errorf("--scope %q is not project or user", f.scope)
			}
			target, out := setup.Target{Client: args[0], User: f.scope == "user"}, command.OutOrStdout()
			if f.list {
				return listServers(out, target)
			}
			changes, err := s.plan(command, target, f)
			if err != nil {
				return err
			}
			return apply(out, changes, f.dryRun)
		},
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
func (s *settings) plan(command *cobra.Command, target setup.Target, f setupFlags) ([]setup.Change, error) {
	limits := s.options.Limits
	entry := setup.Entry{Name: f.name, Timeout: max(limits.StreamTimeout, limits.Timeout) + callMargin}
	var b *bridge.Bridge
	if f.name == "" || !f.remove && f.url == "" {
		var err error
		if b, err = s.trial(command); err != nil && f.remove {
			return nil, fmt.Errorf("%w; give the entry's --name instead, which --list shows", err)
		} else if err != nil {
			return nil, err
		}
		entry.Name = cmp.Or(f.name, s.instanceName(b.Catalog()))
	}
	switch {
	case f.remove:
		return removal(target, entry.Name, f.hook)
	case f.url != "":
		if err := s.describeRemote(&entry, f.url); err != nil {
			return nil, err
		}
		change, err := setup.Add(target, entry)
		return []setup.Change{change}, err
	}
	if err := s.describeCommand(&entry); err != nil {
		return nil, err
	}
	change, err := setup.Add(target, entry)
	if err != nil || !f.hook {
		return []setup.Change{change}, err
	}
	if checkHook(b, defaultHook) != nil {
		return nil, fmt.Errorf("--hook calls a read named %q, which is not served: declare a compound of that name in an overlay", defaultHook)
	}
	entry.Args = append([]string{"hook", "session-start"}, entry.Args...)
	hook, err := setup.AddHook(target, entry)
	return []setup.Change{change, hook}, err
}

// trial builds the bridge, so that what is registered is known to start. The
// secrets need not be set here: the client supplies them.
func (s *settings) trial(command *cobra.Command) (*bridge.Bridge, error) {
	trial := *s
	trial.options.Audit = "" // or a dry run would create the file
	if _, err := os.Stat(filepath.Dir(s.options.Audit)); err != nil {
		return nil, fmt.Errorf("--audit: %w", err)
	}
	if slices.ContainsFunc(s.secretVariables(), func(v string) bool { return getenv(v) == "" }) {
		trial.keyEnv, trial.headerEnv, trial.oauth, trial.options.Credentials = nil, nil, oauthSettings{}, bridge.Credentials{}
	}
	return trial.bridge(command.Context())
}

func removal(target setup.Target, name string, onlyHook bool) ([]setup.Change, error) {
	var changes []setup.Change
	if !onlyHook {
		change, err := setup.Remove(target, name)
		if changes = append(changes, change); err != nil || target.Client != "claude" {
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
			if problems = append(problems, err); err == nil {
				fmt.Fprintln(out, "changed:", change.Path)
			}
		}
	}
	return errors.Join(problems...)
}
