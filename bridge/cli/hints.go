package cli

import "github.com/logosmcp/logos-mcp/openapi/catalog"

// hints says how the command line changes each setting that the library's
// errors point to.
var hints = catalog.Hints{
	catalog.SetBaseURL:        "Start the bridge with --base-url URL.",
	catalog.SetCredential:     "Start the bridge with --key-env VAR or --header-env HEADER=VAR.",
	catalog.SetSecretHeader:   "Start the bridge with --header-env HEADER=VAR to send a credential with every request.",
	catalog.SetTokenURL:       "Start the bridge with --oauth-token-url URL.",
	catalog.SetCertificates:   "Name the API's authority with --ca-cert, and your certificate with --client-cert if it asks for one.",
	catalog.SetFiles:          "Start the bridge with --files DIR.",
	catalog.SetConfirm:        "The bridge's --confirm says which calls need approval.",
	catalog.SetInclude:        "Choose the tools to serve with --include PATTERN.",
	catalog.SetExclude:        "Choose the tools to hide with --exclude PATTERN.",
	catalog.SetOverlay:        "Pass an overlay with --overlay FILE.",
	catalog.SetForwardHeaders: "Name the header to forward as in --forward-header X-Api-Authorization=Authorization.",
	catalog.SetCallers:        "Say who may call with " + tokenVariable + " or --oidc-issuer, or else with --no-auth on a loopback address.",
	catalog.SetAllowHosts:     "Add a name of this server with --allow-host NAME.",
	catalog.SetAllowOrigins:   "Add an origin whose pages you trust with --allow-origin ORIGIN.",
}
