// Command logos-mcp-gen writes a Go package for an OpenAPI document: a typed
// client, a catalog of MCP tools, and the bindings between the two.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/cli"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/codegen"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

var errStale = errors.New("out of date; run the same command without --check")

// hints says how this command changes the settings that errors point to.
var hints = cli.DocumentHints(catalog.Hints{
	catalog.SetInclude: "Choose the tools to keep with --include PATTERN.",
	catalog.SetExclude: "Choose the tools to leave out with --exclude PATTERN.",
	catalog.SetOverlay: "Pass an overlay with --overlay FILE.",
	codegen.SetFolder:  "Move it, or choose another --out.",
	codegen.SetPackage: "Name that package with --package, or choose another --out.",
})

// run returns 1 when --check finds stale files, and 2 on any failure.
func run(args []string, stdout, stderr io.Writer) int {
	cmd := command()
	cmd.SetArgs(args)
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	err := cmd.Execute()
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "logos-mcp-gen:", hints.Explain(err))
	if errors.Is(err, errStale) {
		return 1
	}
	return 2
}

func command() *cobra.Command {
	var (
		options codegen.Options
		access  cli.DocumentFlags
		dir     string
		check   bool
		quiet   bool
	)
	cmd := &cobra.Command{
		Use:   "logos-mcp-gen --spec FILE|URL --out DIR",
		Short: "Generate a typed Go client and MCP tools from an OpenAPI document",
		Example: `  logos-mcp-gen --spec petstore.yaml --out petstore
  logos-mcp-gen --spec github.json --include tag:issues --out cmd/issues-mcp --main`,
		Args:          cobra.NoArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if options.Source.Location == "" || dir == "" {
				return errors.New("--spec and --out are required; see --help")
			}
			absolute, err := filepath.Abs(dir)
			if err != nil {
				return err
			}
			options.Name = filepath.Base(absolute)
			options.Source.Fetch, err = access.Fetch(options.Source.Location)
			if err != nil {
				return err
			}
			out, err := codegen.Generate(cmd.Context(), options)
			if err != nil {
				return err
			}
			if quiet {
				out.Warnings = nil
			}
			for _, warning := range out.Warnings {
				cmd.PrintErrln("warning:", warning)
			}
			if !check {
				return out.Write(dir)
			}
			stale, err := out.Stale(dir)
			if len(stale) > 0 {
				return fmt.Errorf("%s: %w", strings.Join(stale, ", "), errStale)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&options.Source.Location, "spec", "", "the OpenAPI document, a `FILE` or URL")
	flags.StringVar(&dir, "out", "", "write the package into `DIR`")
	flags.StringArrayVar(&options.Source.Overlays, "overlay", nil, "apply the overlay `FILE`; repeatable")
	flags.StringSliceVar(&options.Filter.Include, "include", nil, "keep only tools that match `PATTERN`: a name glob, tag:NAME, /path glob or METHOD; repeatable")
	flags.StringSliceVar(&options.Filter.Exclude, "exclude", nil, "leave out tools that match `PATTERN`; repeatable")
	flags.StringVar(&options.Package, "package", "", "the package's `NAME` (default: the directory's)")
	flags.BoolVar(&options.Main, "main", false, "make the package a command that serves the API")
	flags.BoolVar(&check, "check", false, "write nothing, and exit 1 if the package is out of date")
	access.Declare(flags)
	flags.BoolVar(&quiet, "quiet", false, "print no warnings")
	return cmd
}
