package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/cli"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

func diffCommand(open cli.Opener) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "diff OLD NEW", Short: "Say what a change to a document does to the tools",
		Long: "Say what a change to a document does to the tools. Each side is a file, a URL or a built-in\n" +
			"API's name; overlays and filters apply to both. Exits with 1 if a change is breaking.",
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			sources, filter, err := open(args...)
			if err != nil {
				return err
			}
			report, err := diff.Documents(command.Context(), openapi.Load, sources[0], sources[1], filter)
			if err != nil {
				return err
			}
			if asJSON {
				err = json.NewEncoder(command.OutOrStdout()).Encode(report)
			} else {
				_, err = fmt.Fprint(command.OutOrStdout(), report)
			}
			if err == nil && report.Breaking {
				return &cli.ExitError{Code: 1}
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the changes as JSON")
	return command
}
