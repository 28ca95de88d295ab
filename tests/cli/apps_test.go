package cli_test

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/logosmcp/logos-mcp/bridge/cli"
	"github.com/logosmcp/logos-mcp/openapi"
)

// TestMain gives the scripts three programs that have no built-in API.
func TestMain(m *testing.M) {
	program := func(app cli.App) func() {
		return func() { os.Exit(app.Main()) }
	}
	testscript.Main(m, map[string]func(){
		"any-spec": program(cli.App{AnySpec: true, Load: openapi.Load}),
		"no-load":  program(cli.App{AnySpec: true}),
		"empty":    program(cli.App{}),
	})
}
