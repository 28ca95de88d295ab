package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/cli/internal/doctor"
)

// patience is the time for loading, and again for the checks, unless --timeout is set.
const patience = 10 * time.Second

type diagnosis struct {
	OK       bool             `json:"ok"`
	Settings []setting        `json:"settings"`
	Findings []doctor.Finding `json:"findings"`
}

func (s *settings) doctorCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "doctor", Short: "Check the settings, the API, the credential and drift",
		Long: "Show the settings, make a few harmless reads, and compare the tools with the API's\n" +
			"/openapi.json. Exits with 1 if something is broken.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			d := s.diagnose(command.Context())
			d.OK = !slices.ContainsFunc(d.Findings, func(f doctor.Finding) bool { return f.Level == doctor.Broken })
			if asJSON {
				err = printJSON(command.OutOrStdout(), d, "")
			} else {
				err = d.print(command.OutOrStdout())
			}
			if err == nil && !d.OK {
				return &ExitError{Code: 1}
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the settings and findings as JSON")
	return command
}

func (s *settings) diagnose(ctx context.Context) diagnosis {
	d, limit := diagnosis{Settings: s.effective()}, patience
	if s.sources["timeout"] != "" {
		limit = s.options.Limits.Timeout
	}
	s.options.Logger = slog.New(slog.DiscardHandler) // what it would say becomes a finding
	loading, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	b, err := s.bridge(loading)
	if err != nil {
		d.Findings = []doctor.Finding{{Level: doctor.Broken, Check: "settings", Message: hints.Explain(err), Advice: "Correct this; the bridge cannot start until then."}}
		return d
	}
	defer b.Close()
	if base := b.BaseURL(); base != "" && (s.mock || s.options.BaseURL == "") {
		d.Settings = slices.DeleteFunc(d.Settings, func(x setting) bool { return x.Name == "base-url" })
		d.Settings = slices.Insert(d.Settings, 0, setting{"base-url", base, map[bool]string{true: "mock", false: "document"}[s.mock]})
	}
	checking, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	d.Findings = doctor.Patient{Bridge: b, Credentials: s.options.Credentials, Load: s.app.Load}.Examine(checking)
	return d
}

func (d diagnosis) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SETTING\tVALUE\tSOURCE")
	for _, x := range d.Settings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", x.Name, x.Value, x.Source)
	}
	fmt.Fprintln(table)
	for _, finding := range d.Findings {
		fmt.Fprintln(table, finding)
	}
	return table.Flush()
}
