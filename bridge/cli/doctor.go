package cli

import (
	"cmp"
	"context"
	"errors"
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
	// Name is set for a mount.
	Name     string           `json:"name,omitempty"`
	OK       bool             `json:"ok"`
	Settings []shownSetting   `json:"settings"`
	Findings []doctor.Finding `json:"findings"`
	Mounts   []diagnosis      `json:"mounts,omitempty"`
}

func doctorCommand(p *parser) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "doctor", Short: "Check the settings, the API, the credential and drift",
		Long: "Show the settings, make a few harmless reads, and compare the tools with the API's\n" +
			"/openapi.json. Exits with 1 if something is broken.",
		Args: cobra.NoArgs,
		RunE: p.run(func(c config, command *cobra.Command, _ []string) error {
			d := c.diagnose(command.Context())
			if err := d.print(command.OutOrStdout(), asJSON); err != nil {
				return err
			}
			if !d.OK {
				return &ExitError{Code: 1}
			}
			return nil
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the settings and findings as JSON")
	return command
}

func (c config) diagnose(ctx context.Context) diagnosis {
	if c.mounts != nil {
		return c.diagnoseMounts(ctx)
	}
	options := c.options()
	options.Logger = slog.New(slog.DiscardHandler) // What it would say becomes a finding.
	limit := cmp.Or(options.Limits.Timeout, patience)
	loading, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	running, err := c.start(loading, c.api, options)
	if err != nil {
		finding := c.cannotStart(err, "the bridge cannot start")
		return diagnosis{Settings: c.shownSettings(), Findings: []doctor.Finding{finding}}
	}
	defer running.Close()
	checking, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	patient := doctor.Patient{Bridge: running.Bridge, Credentials: running.apis[0].loader.access.credentials, Load: c.app.Load}
	findings := patient.Examine(checking)
	broken := slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Level == doctor.Broken })
	return diagnosis{OK: !broken, Settings: c.shownWithBaseURL(running.BaseURL()), Findings: findings}
}

func (c config) cannotStart(err error, outcome string) doctor.Finding {
	return doctor.Finding{
		Level:   doctor.Broken,
		Check:   "settings",
		Message: c.hints().Explain(err),
		Advice:  "Correct this; " + outcome + " until then.",
	}
}

// shownWithBaseURL puts first a base URL that the mock or the document has chosen.
func (c config) shownWithBaseURL(baseURL string) []shownSetting {
	shown := c.shownSettings()
	chosen := shownSetting{Name: "base-url", Value: baseURL, Source: "document"}
	if c.api.mock {
		chosen.Source = "mock"
	} else if baseURL == "" || c.api.baseURL != "" {
		return shown
	}
	shown = slices.DeleteFunc(shown, func(s shownSetting) bool { return s.Name == chosen.Name })
	return slices.Insert(shown, 0, chosen)
}

func (d diagnosis) print(out io.Writer, asJSON bool) error {
	if asJSON {
		return printJSON(out, d, "")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SETTING\tVALUE\tSOURCE")
	for _, x := range d.Settings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", x.Name, x.Value, x.Source)
	}
	fmt.Fprintln(table)
	for _, finding := range d.Findings {
		fmt.Fprintln(table, finding)
	}
	err := table.Flush()
	for _, mount := range d.Mounts {
		fmt.Fprintf(out, "\nMOUNT %s\n", mount.Name)
		err = errors.Join(err, mount.print(out, false))
	}
	return err
}
