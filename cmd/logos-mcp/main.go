// Command logos-mcp serves the logos APIs, or any OpenAPI document, as MCP tools.
package main

import (
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/cli"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/gen/officium"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock"
)

// version is stamped in by the release build.
var version string

func main() {
	// hapax-mcp's users have these set.
	keyVars, baseURLVars := []string{"LOGOS_API_KEY", "COCKPIT_API_KEY"}, []string{"COCKPIT_BASE_URL"}
	os.Exit(cli.App{
		Name: "logos-mcp", Version: version,
		APIs: []cli.API{
			{Name: "council", Instance: "logos", Catalog: council.Catalog, KeyVars: keyVars, BaseURLVars: baseURLVars},
			{Name: "officium", Instance: "logos-officium", Catalog: officium.Catalog, KeyVars: keyVars, BaseURLVars: baseURLVars},
		},
		Load: openapi.Load, AnySpec: true,
		Mock: func(cat *catalog.Catalog) (http.Handler, string, error) {
			handler, err := mock.New(cat)
			return handler, mock.BasePath(cat), err
		},
		Commands: func(open cli.Opener) []*cobra.Command { return []*cobra.Command{diffCommand(open)} },
	}.Main())
}
