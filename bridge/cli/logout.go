package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func logoutCommand(p *parser) *cobra.Command {
	return &cobra.Command{
		Use: "logout [MOUNT]", Short: "Remove the API's stored logins",
		Long: "Remove the API's tokens from this machine: those of --oauth-client-id, or else all.\n" +
			"The authorization server is not told.",
		Args: cobra.MaximumNArgs(1),
		RunE: p.runOnOne(func(c config, command *cobra.Command) error {
			return c.logout(command.Context(), c.api, command.OutOrStdout())
		}),
	}
}

func (c config) logout(ctx context.Context, api apiConfig, out io.Writer) error {
	origin, err := c.originOf(ctx, api)
	if err != nil {
		return err
	}
	settings := api.credentials.oauth
	client := oauth.Config{ClientID: settings.clientID, TokenURL: settings.tokenURL, Store: settings.store()}
	removed, err := oauth.Logout(ctx, client, origin)
	if err != nil {
		return err
	}
	if removed == 0 {
		fmt.Fprintf(out, "There was no login to %s.\n", origin)
		return nil
	}
	fmt.Fprintf(out, "Logged out of %s.\n", origin)
	return nil
}

// originOf reads the document only if there is no base URL.
func (c config) originOf(ctx context.Context, api apiConfig) (string, error) {
	cat := &catalog.Catalog{}
	if api.baseURL == "" {
		var err error
		cat, _, err = c.loadAPI(ctx, api)
		if err != nil {
			return "", err
		}
	}
	base, err := url.Parse(strings.TrimSpace(cmp.Or(api.baseURL, cat.Server)))
	if err != nil || base.Host == "" {
		return "", catalog.SetBaseURL.Errorf("it is not known where the API is")
	}
	return address.Origin(base), nil
}
