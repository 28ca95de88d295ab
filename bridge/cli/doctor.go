package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/cli/internal/doctor"
)

// patience is the time for loading, and again for the checks, unless --timeout is set.
const patience = 10 * time.Second

// screenLines is the height that the report keeps to, unless all of it is asked for.
const screenLines = 24

// wholeAnswers is a limit on results that cuts none, since a cut answer would seem to lack fields.
const wholeAnswers = 64 << 20

type diagnosis struct {
	// Name is set for a mount.
	Name     string           `json:"name,omitempty"`
	OK       bool             `json:"ok"`
	Verdict  string           `json:"verdict"`
	Settings []shownSetting   `json:"settings"`
	Findings []doctor.Finding `json:"findings"`
	Mounts   []diagnosis      `json:"mounts,omitempty"`
}

func doctorCommand(p *parser) *cobra.Command {
	var asJSON, all bool
	command := &cobra.Command{
		Use: "doctor", Short: "Check the settings, the API, the credential and drift",
		Long: "Show the settings, make harmless reads, and compare the tools with the answers and with\n" +
			"the API's /openapi.json. Exits with 1 if something is broken.",
		Args: cobra.NoArgs,
		RunE: p.run(func(c config, command *cobra.Command, _ []string) error {
			d := c.diagnose(command.Context())
			d.conclude()
			if err := d.print(command.OutOrStdout(), asJSON, all); err != nil {
				return err
			}
			if !d.OK {
				return &ExitError{Code: 1}
			}
			return nil
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the settings and findings as JSON")
	command.Flags().BoolVar(&all, "all", false, "print the default settings too, and every finding by itself")
	return command
}

func (c config) diagnose(ctx context.Context) diagnosis {
	if c.mounts != nil {
		return c.diagnoseMounts(ctx)
	}
	options := c.options()
	options.Logger = slog.New(slog.DiscardHandler) // What it would say becomes a finding.
	options.Limits.MaxChars = wholeAnswers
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
	findings := c.patient(running).Examine(checking)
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

func (c config) patient(running *instance) doctor.Patient {
	loader := running.apis[0].loader
	api := loader.api
	patient := doctor.Patient{
		Bridge:      running.Bridge,
		Credentials: loader.access.credentials,
		Load:        c.app.Load,
		CanJoin:     c.app.AnySpec,
		Filter:      api.filter,
	}
	if api.builtIn == nil {
		return patient
	}
	patient.BuiltIn = api.builtIn.Name
	for _, other := range c.app.APIs {
		if other.Name != api.builtIn.Name {
			patient.Others = append(patient.Others, doctor.Other{Name: other.Name, Catalog: other.Catalog()})
		}
	}
	return patient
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

// conclude gives each mount its verdict, and the whole one over all the findings.
func (d *diagnosis) conclude() {
	findings := slices.Clone(d.Findings)
	for i := range d.Mounts {
		d.Mounts[i].conclude()
		findings = append(findings, doctor.WithoutCauses(d.Mounts[i].Findings)...)
	}
	d.Verdict = doctor.Verdict(findings)
}

func (d diagnosis) print(out io.Writer, asJSON, all bool) error {
	if asJSON {
		return printJSON(out, d, "")
	}
	err := d.printFindings(out, all)
	for _, mount := range d.Mounts {
		fmt.Fprintf(out, "\nMOUNT %s\n", mount.Name)
		err = errors.Join(err, mount.printFindings(out, all))
	}
	fmt.Fprintf(out, "\nVerdict: %s\n", d.Verdict)
	return err
}

func (d diagnosis) printFindings(out io.Writer, all bool) error {
	settings := d.Settings
	lines := doctor.AllLines(d.Findings)
	if !all {
		isUntouched := func(s shownSetting) bool { return s.Source == "default" && s.Name != "api" }
		settings = slices.DeleteFunc(slices.Clone(settings), isUntouched)
		const frame = 4 // The heading, the verdict and two empty lines.
		lines = doctor.Lines(d.Findings, screenLines-frame-len(settings))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SETTING\tVALUE\tSOURCE")
	for _, x := range settings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", x.Name, x.Value, x.Source)
	}
	fmt.Fprintf(table, "\n%s\n", strings.Join(lines, "\n"))
	return table.Flush()
}
