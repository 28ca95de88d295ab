package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/bridge/internal/oauth"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

type loginFlags struct {
	device, noBrowser   bool
	scheme, redirectURL string
}

func loginCommand(p *parser) *cobra.Command {
	var f loginFlags
	command := &cobra.Command{
		Use: "login [MOUNT]", Short: "Log in with OAuth, in a browser or on another device",
		Long: "Log in as --oauth-client-id, and keep the tokens for every bridge of this API and client.\n" +
			"One that is running uses them at once. Exits with 1 if the login is denied.",
		Args: cobra.MaximumNArgs(1),
		RunE: p.runOnOne(func(c config, command *cobra.Command) error {
			err := c.login(command.Context(), c.api, f, command.OutOrStdout())
			_, isDenied := errors.AsType[*oauth.DeniedError](err)
			if isDenied {
				return &ExitError{Code: 1, Err: err}
			}
			return err
		}),
	}
	flags := command.Flags()
	flags.BoolVar(&f.device, "device", false, "show a code to enter on any device")
	flags.BoolVar(&f.noBrowser, "no-browser", false, "only print the URL")
	flags.StringVar(&f.scheme, "scheme", "", "`name` of the security scheme (default: the first that offers a login)")
	flags.StringVar(&f.redirectURL, "redirect-url", "", "loopback `URL` that the client is registered with (default: http://127.0.0.1 on a free port)")
	command.MarkFlagsMutuallyExclusive("device", "redirect-url")
	return command
}

func (c config) login(ctx context.Context, api apiConfig, f loginFlags, out io.Writer) error {
	if api.credentials.oauth.clientID == "" && c.mountedAs != "" {
		return errors.New("login needs " + variableOf("oauth-client-id") + " in the mount's file")
	}
	if api.credentials.oauth.clientID == "" {
		return errors.New("login needs --oauth-client-id: the id of an application that is registered with the API's authorization server")
	}
	if api.mock {
		return errors.New("a mock needs no login")
	}
	store := api.credentials.oauth.store()
	if store.Path() == "" {
		return catalog.SetTokenStore.Errorf("there is no config folder to keep the login in")
	}
	client, err := c.loginClient(ctx, api)
	if err != nil {
		return err
	}
	base, err := client.Server("")
	if err != nil {
		return err
	}
	session, err := client.LoginSession(f.scheme)
	if err != nil {
		return err
	}
	visit := func(page, code string) { showLoginPage(out, page, code, f.noBrowser) }
	renews, err := session.Login(ctx, oauth.Prompt{Device: f.device, RedirectURL: f.redirectURL, Visit: visit})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Logged in to %s. The tokens are in %s.\n", address.Origin(base), store.Path())
	if !renews {
		fmt.Fprintln(out, "The server gave no refresh token, so the login ends when its token does. Some give one for --oauth-scope offline_access.")
	}
	return nil
}

// loginClient reads no document if the flags say everything, since the document
// may itself need the login.
func (c config) loginClient(ctx context.Context, api apiConfig) (*upstream.Client, error) {
	access, err := c.readAccess(api)
	if err != nil {
		return nil, err
	}
	cat := &catalog.Catalog{}
	if api.baseURL == "" || !access.credentials.OAuth.NamesLogin() {
		cat, _, err = c.loadAPI(ctx, api)
		if err != nil {
			return nil, err
		}
	}
	return upstream.New(cat, upstream.Config{BaseURL: api.baseURL, Credentials: access.credentials, HTTP: access.client}, nil)
}

// showLoginPage opens no browser for a code, which is meant for another device.
func showLoginPage(out io.Writer, page, code string, noBrowser bool) {
	if code != "" {
		fmt.Fprintf(out, "Open this URL on any device, and enter the code %s\n\n  %s\n\n", code, page)
		return
	}
	fmt.Fprintf(out, "Open this URL to log in:\n\n  %s\n\n", page)
	if !noBrowser {
		// Some openers return only when the browser ends. If none works, the URL is there.
		go func() { _ = browser.OpenURL(page) }()
	}
}

// loginSettings are those that a login needs, beside every --oauth flag.
var loginSettings = []string{"api", "spec", "overlay", "base-url", "env-file", "token-store", "tls-pin", "ca-cert", "client-cert", "client-key"}

// loginAdvice spells out the command, since a client's entry is not where its user looks.
func (c config) loginAdvice(scheme string) string {
	words := slices.Concat([]string{c.app.Name, "login"}, c.loginArguments())
	if scheme != "" {
		words = append(words, "--scheme", scheme)
	}
	return "Ask the user to run `" + shellLine(words) + "` in a terminal, and then try again. No restart is needed."
}

func (c config) loginArguments() []string {
	if c.mountedAs != "" {
		return setting{name: "mount", isPath: true}.asFlag(c.mountedAs)
	}
	var words []string
	for _, s := range c.settings {
		isNeeded := slices.Contains(loginSettings, s.name) || strings.HasPrefix(s.name, "oauth-")
		if !isNeeded || s.source == "" {
			continue
		}
		for _, value := range trimmed(s.values) {
			words = append(words, s.asFlag(c.hideSecret(s.name, value))...)
		}
	}
	return words
}
