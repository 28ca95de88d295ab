// Package cli is the command line of a bridge binary:
//
//	func main() {
//		os.Exit(cli.App{Name: "shop", APIs: []cli.API{{Name: "shop", Catalog: shop.Catalog}}}.Main())
//	}
//
// It has the commands serve, tools, call, doctor, setup, hook, login and logout.
// Each setting is a flag and a LOGOS_* variable.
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
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An App is one bridge binary.
type App struct {
	// Name defaults to the executable's.
	Name string
	// Version defaults to the main module's.
	Version string
	// APIs are built in. The first is the default. With AnySpec there may be none.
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
	a.Name = cmp.Or(a.Name, filepath.Base(os.Args[0]))
	a.Version = cmp.Or(a.Version, moduleVersion(), "devel")
	command, err := a.command().ExecuteC()
	if err == nil {
		return 0
	}
	exit, ok := errors.AsType[*ExitError](err)
	if !ok {
		exit = &ExitError{Code: 2, Err: err}
	}
	if exit.Err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", a.Name, hints.Explain(exit.Err))
	}
	if topName(command) == "hook" {
		return 0 // A broken hook must not hold up the session.
	}
	return exit.Code
}

func moduleVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	return strings.Trim(info.Main.Version, "()")
}

// topName returns the name of the command right below the root that this one is,
// or belongs to.
func topName(command *cobra.Command) string {
	if !command.HasParent() {
		return ""
	}
	return cmp.Or(topName(command.Parent()), command.Name())
}

func (a App) command() *cobra.Command {
	p := &parser{config: config{app: a}}
	root := serveCommand(p)
	root.Use = a.Name
	root.Version = a.Version
	root.Short = "Serve an HTTP API as MCP tools"
	root.Long = root.Short + ". With no command, it serves.\nEach setting is also a variable: --base-url is LOGOS_BASE_URL. Flags win."
	root.Example = a.examples()
	root.SetUsageFunc(printUsage)
	root.Args = nil
	root.SilenceUsage = true
	root.SilenceErrors = true
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		switch topName(command) {
		case "help", "completion", cobra.ShellCompRequestCmd:
			return nil // Help must work most of all when a setting is wrong.
		}
		return p.parse(command.Flags())
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	p.declare(root)
	root.AddCommand(serveCommand(p), toolsCommand(p), callCommand(p), doctorCommand(p), setupCommand(p), hookCommand(p))
	root.AddCommand(loginCommand(p), logoutCommand(p))
	if a.Mock != nil {
		root.AddCommand(mockCommand(p))
	}
	if a.Commands != nil {
		// The config is read when a command opens something, which is after parsing.
		open := func(locations ...string) ([]catalog.Source, catalog.Filter, error) {
			return p.config.open(locations...)
		}
		root.AddCommand(a.Commands(open)...)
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
