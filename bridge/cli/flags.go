package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
)

// Annotations on flags. A setting has a variable; a path is made absolute by setup.
const (
	isSetting = "setting"
	isPath    = "path"
)

// declare adds the settings that every command takes.
func (p *parser) declare(root *cobra.Command) {
	c := &p.config
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	limits := bridge.DefaultLimits()
	var names []string
	for _, api := range c.app.APIs {
		names = append(names, api.Name)
	}
	if len(names) > 1 {
		f.StringVar(&p.apiName, "api", "", "`name` of a built-in API: "+strings.Join(names, " or ")+" (default: by the base URL's port)")
	}
	if c.app.AnySpec {
		f.StringArrayVar(&c.api.specs, "spec", nil, "OpenAPI document to serve, a `file` or URL; repeatable, and joined to --api")
	}
	if c.app.AnySpec || len(names) > 1 {
		f.StringArrayVar(&c.mountEntries, "mount", nil, "serve the API that an env file describes, as `NAME=FILE`; repeatable")
	}
	if c.app.Load != nil {
		f.StringArrayVar(&c.api.overlays, "overlay", nil, "OpenAPI Overlay to apply, a `file` or URL; repeatable")
		f.BoolVar(&c.watch, "watch", false, "reload the document and overlays when they change")
	}
	if c.app.Mock != nil {
		f.BoolVar(&c.api.mock, "mock", false, "call a mock of the API")
	}
	f.StringVar(&c.api.baseURL, "base-url", "", "`URL` of the API (default: the document's server)")
	f.StringArrayVar(&c.api.headers, "header", nil, "send a constant with every request, as `NAME=VALUE`; repeatable")
	f.StringSliceVar(&c.api.filter.Include, "include", nil, "serve only tools that match a `pattern`: NAME, tag:TAG, /PATH or METHOD, with *")
	f.StringSliceVar(&c.api.filter.Exclude, "exclude", nil, "hide tools that match a `pattern`")
	f.BoolVar(&c.api.filter.ReadOnly, "read-only", false, "hide tools that change anything")
	f.StringVar(&c.mode, "mode", "auto", "`how` tools are listed: auto, tools or search")
	f.StringVar(&c.scripts, "scripts", "auto", "`where` scripts are offered: auto (in search mode), on or off")
	f.BoolVar(&c.structured, "structured", false, "add output schemas and structured content")
	f.StringVar(&c.files, "files", "", "`folder` that uploads come from and downloads go to")
	declareKeys(f, &c.api.credentials)
	declareOAuth(f, &c.api.credentials.oauth)
	declareTLS(f, &c.api.tls)
	f.StringVar(&c.confirm, "confirm", "none", "`calls` that a person must approve: none, destructive or writes")
	f.StringVar(&c.audit, "audit", "", "append a record of each request to this `file`")
	f.DurationVar(&c.limits.Timeout, "timeout", limits.Timeout, "wait for an answer, and silence in one")
	f.DurationVar(&c.limits.StreamTimeout, "stream-timeout", limits.StreamTimeout, "time for a stream, job, script or transfer")
	f.DurationVar(&c.limits.StreamIdle, "stream-idle", limits.StreamIdle, "silence that ends a stream")
	f.IntVar(&c.limits.MaxChars, "max-chars", limits.MaxChars, "characters in a result")
	f.IntVar(&c.limits.StreamMaxChunks, "stream-max-chunks", limits.StreamMaxChunks, "chunks in a stream")
	f.IntVar(&c.limits.StreamMaxBytes, "stream-max-bytes", limits.StreamMaxBytes, "bytes in a stream")
	f.IntVar(&c.maxRequests, "max-requests", bridge.DefaultMaxRequests, "requests at the API at once; the others wait")
	f.Var(&c.rate, "rate", "`requests` that each caller may send to the API: 10/s, 600/m or 5000/h (default: any)")
	f.StringVar(&p.envFile, "env-file", "", "read variables from this `file`")
	f.StringVar(&p.logLevel, "log-level", "info", "`level` to log from: debug, info, warn or error")
	addSettings(root.PersistentFlags(), f, "spec", "mount", "overlay", "files", "audit", "env-file", "token-store", "ca-cert", "client-cert", "client-key")
	root.PersistentFlags().BoolVar(&c.pinned, "pinned", false, "take the API, its address and its credential settings from flags alone")
	offerChoices(root, "api", names...)
	offerChoices(root, "mode", "auto", "tools", "search")
	offerChoices(root, "scripts", "auto", "on", "off")
	offerChoices(root, "confirm", "none", "destructive", "writes")
	offerChoices(root, "log-level", "debug", "info", "warn", "error")
}

func declareKeys(f *pflag.FlagSet, c *credentialConfig) {
	f.StringSliceVar(&c.keyEnv, "key-env", nil, "`variable` that holds the API key; SCHEME=VARIABLE for one of several")
	f.StringVar(&c.keyCommand, "key-command", "", "`command` that prints the API key; it runs again after a 401")
	f.Var(&c.keyPrefix, "key-prefix", "`word` to send before the key, or none (default: the scheme's)")
	f.StringSliceVar(&c.headerEnv, "header-env", nil, "send a header with every request, as `HEADER=VARIABLE`")
}

func declareOAuth(f *pflag.FlagSet, c *oauthConfig) {
	f.StringVar(&c.clientID, "oauth-client-id", "", "OAuth2 client `id`")
	f.StringVar(&c.secretEnv, "oauth-client-secret-env", "", "`variable` that holds the client secret")
	f.StringVar(&c.refreshEnv, "oauth-refresh-token-env", "", "`variable` that holds a refresh token")
	f.StringVar(&c.issuer, "oauth-issuer", "", "`URL` of an OpenID provider that names the three endpoints")
	f.StringVar(&c.tokenURL, "oauth-token-url", "", "token endpoint's `URL` (default: the document's)")
	f.StringVar(&c.authorizationURL, "oauth-authorization-url", "", "`URL` at which a login in the browser begins (default: the document's)")
	f.StringVar(&c.deviceURL, "oauth-device-url", "", "`URL` at which the device flow begins (default: the document's)")
	f.StringSliceVar(&c.scopes, "oauth-scope", nil, "`scope` to ask for")
	f.StringArrayVar(&c.parameters, "oauth-param", nil, "further parameter such as audience, as `NAME=VALUE`; repeatable")
	f.StringVar(&c.storePath, "token-store", "", "`file` that keeps logins (default: logos-mcp/tokens.json in the user's config folder)")
}

func declareTLS(f *pflag.FlagSet, tls *tlsConfig) {
	f.StringVar(&tls.pin, "tls-pin", "", "trust only the API's certificate with this `SHA256`, in hex")
	f.StringVar(&tls.caFile, "ca-cert", "", "PEM `file` of further certificate authorities")
	f.StringVar(&tls.certFile, "client-cert", "", "PEM `file` of a client certificate")
	f.StringVar(&tls.keyFile, "client-key", "", "PEM `file` of its key (default: the same file)")
}

// offerChoices completes a flag's value, if this program has the flag.
func offerChoices(root *cobra.Command, flag string, choices ...string) {
	_ = root.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addSettings marks flags as settings and adds them, in the order of their declaration.
func addSettings(to, from *pflag.FlagSet, paths ...string) {
	from.SortFlags = false
	to.SortFlags = false
	from.VisitAll(func(flag *pflag.Flag) {
		flag.Annotations = map[string][]string{isSetting: {}}
		if slices.Contains(paths, flag.Name) {
			flag.Annotations[isPath] = []string{}
		}
		to.AddFlag(flag)
	})
}

func settingsAmong(flags *pflag.FlagSet) []*pflag.Flag {
	var settings []*pflag.Flag
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[isSetting] != nil {
			settings = append(settings, flag)
		}
	})
	return settings
}

func valuesOf(flag *pflag.Flag) []string {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}
