package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/cli"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

func diffCommand(open cli.Opener) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "diff OLD NEW", Short: "Say what a change to a document does to the tools",
		Long: "Say what a change to a document does to the tools. Each side is a file, a URL or a built-in\n" +
			"API's name, and --overlay applies to both. Exits with 1 if a change is breaking.",
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			sources, err := open(args...)
			if err != nil {
				return err
			}
			changes, err := compare(command.Context(), sources[0], sources[1])
			if err != nil {
				return err
			}
			breaking := len(slices.DeleteFunc(slices.Clone(changes), func(c diff.Change) bool { return !c.Breaking }))
			if asJSON {
				err = json.NewEncoder(command.OutOrStdout()).Encode(map[string]any{"breaking": breaking > 0, "changes": append([]diff.Change{}, changes...)})
			} else {
				err = printChanges(command.OutOrStdout(), changes[:breaking], changes[breaking:])
			}
			if err == nil && breaking > 0 {
				return &cli.ExitError{Code: 1}
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the changes as JSON")
	return command
}

func compare(ctx context.Context, older, newer catalog.Source) ([]diff.Change, error) {
	loadOlder := sync.OnceValues(func() (*catalog.Catalog, error) { return openapi.Load(ctx, older) })
	go loadOlder() //nolint:errcheck // read below
	var broken []diff.Change
	newer.OnMisfit = func(m catalog.Misfit) { broken = append(broken, diff.Broken(m)) }
	after, newErr := openapi.Load(ctx, newer)
	before, err := loadOlder()
	if err != nil {
		return nil, err
	} else if newErr != nil {
		return nil, newErr
	}
	// A built-in's names come from its own overlay, which a plain document of
	// the API lacks: by name, every tool would differ.
	if builtIn := older.Document != nil; builtIn && !strings.Contains(string(after.Document()), `"x-mcp"`) {
		served, err := catalog.Filter{}.Apply(before)
		return append(broken, diff.Drift(before, served, after, "")...), err
	}
	return diff.Tools(before, after, broken...), nil
}

func printChanges(out io.Writer, breaking, other []diff.Change) error {
	var text strings.Builder
	section := func(title string, changes []diff.Change) {
		if len(changes) > 0 {
			fmt.Fprintf(&text, "%s (%d):\n", title, len(changes))
		}
		for _, change := range changes {
			fmt.Fprintln(&text, " ", change)
		}
	}
	section("Breaking changes", breaking)
	section("Other changes", other)
	if text.Len() == 0 {
		text.WriteString("No changes that affect the tools.\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}
