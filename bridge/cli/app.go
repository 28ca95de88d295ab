// Package cli is the command line of a bridge binary:
//
//	func main() {
//		os.Exit(cli.App{Name: "shop", APIs: []cli.API{{Name: "shop", Catalog: shop.Catalog}}}.Main())
//	}
//
// It has the commands serve, tools, call, doctor, setup and hook. Each setting
// is a flag and a LOGOS_* variable.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An App is one bridge binary.
type App struct {
	Name string
	// Version defaults to the main module's.
	Version string
	// APIs are built in. The first is the default.
	APIs []API
	// Load compiles a document, for --overlay and for doctor's drift check.
	Load func(context.Context, catalog.Source) (*catalog.Catalog, error)
	// AnySpec adds --spec, which needs Load.
	AnySpec bool
	// Mock, if set, adds --mock and the mock command. It returns a mock API and
	// the path under which that serves.
	Mock func(*catalog.Catalog) (handler http.Handler, basePath string, err error)
	// Commands returns further commands. They can read any document as --spec
	// would, or a built-in API by name, with the overlays and credentials set.
	Commands func(open Opener) []*cobra.Command
}

// An Opener returns the source of each file, URL or built-in API's name, and the
// filter that the settings make. Only a built-in's source has its Document set.
type Opener func(locations ...string) ([]catalog.Source, catalog.Filter, error)

// An API is a catalog that is built into the binary.
type API struct {
	Name    string
	Catalog func() *catalog.Catalog
	// Instance is the name that setup registers it under; by default Name.
	Instance string
	// KeyVars and BaseURLVars are variables that supply this API's key and base
	// URL when no setting does. The first that is set counts.
	KeyVars, BaseURLVars []string
}

// An ExitError ends the program with a status, and a message if Err is set.
type ExitError struct {
	Code int
	Err  error
}

func (e *ExitError) Error() string {
	return cmp.Or(e.Err, fmt.Errorf("exit status %d", e.Code)).Error()
}
func (e *ExitError) Unwrap() error { return e.Err }

// Main runs the command line in os.Args and returns the exit status: 1 if a
// tool or a check failed, and 2 if the command could not run.
func (a App) Main() int {
	// net/http logs stray bytes from the API there, which may hold a secret.
	log.SetOutput(io.Discard)
	root := a.command()
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	exit, ok := errors.AsType[*ExitError](err)
	if !ok {
		exit = &ExitError{2, err}
	}
	if exit.Err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", a.Name, hints.Explain(exit.Err))
	}
	if strings.HasPrefix(command.CommandPath(), a.Name+" hook") {
		return 0 // a broken hook must not hold up the session
	}
	return exit.Code
}

func (a App) command() *cobra.Command {
	if info, ok := debug.ReadBuildInfo(); ok && a.Version == "" {
		a.Version = strings.Trim(info.Main.Version, "()")
	}
	a.Version = cmp.Or(a.Version, "devel")
	s := &settings{app: a}
	root := s.serveCommand()
	root.Use, root.Version, root.Short = a.Name, a.Version, "Serve an HTTP API as MCP tools"
	root.Long = root.Short + ". With no command, it serves.\nEach setting is also a variable: --base-url is LOGOS_BASE_URL. Flags win."
	root.Args, root.SilenceUsage, root.SilenceErrors = nil, true, true
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		// Help must work most of all when a setting is wrong.
		if path := strings.Fields(command.CommandPath()); len(path) > 1 && slices.Contains([]string{"help", "completion", cobra.ShellCompRequestCmd}, path[1]) {
			return nil
		}
		return s.resolve(command)
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	s.declare(root)
	root.AddCommand(s.serveCommand(), s.toolsCommand(), s.callCommand(), s.doctorCommand(), s.setupCommand(), s.hookCommand())
	if a.Mock != nil {
		root.AddCommand(s.mockCommand())
	}
	if a.Commands != nil {
		root.AddCommand(a.Commands(s.open)...)
	}
	for _, command := range root.Commands() {
		command.Args = withUsage(command.Args)
	}
	return root
}

// withUsage makes a complaint about the arguments say what they should be.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	if check == nil {
		return nil
	}
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return fmt.Errorf("%w; usage: %s", err, command.UseLine())
		}
		return nil
	}
}
