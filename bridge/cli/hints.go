package cli

import (
	"maps"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// hints says how the command line changes each setting that the library's
// errors point to.
var hints = catalog.Hints{
	catalog.SetBaseURL:        "Start the bridge with --base-url URL.",
	catalog.SetCredential:     "Start the bridge with --key-env VAR or --header-env HEADER=VAR.",
	catalog.SetSecretHeader:   "Start the bridge with --header-env HEADER=VAR to send a credential with every request.",
	catalog.SetTokenURL:       "Start the bridge with --oauth-token-url URL, or with --oauth-issuer URL for an OpenID provider.",
	catalog.SetScheme:         "If the key is right, choose another scheme with --key-env SCHEME=VAR, or send a whole header with --header-env HEADER=VAR.",
	catalog.SetKeyPrefix:      "If the key needs a word before it, such as Bearer or Token, set that with --key-prefix WORD.",
	catalog.SetClientSecret:   "Start the bridge with --oauth-client-secret-env VAR, or name where to log in with --oauth-issuer or --oauth-authorization-url.",
	catalog.SetRefreshToken:   "Put a new one in the variable that --oauth-refresh-token-env names, and restart.",
	catalog.SetLogin:          "Run the login command, with --base-url and the same --oauth flags.",
	catalog.SetLoginURL:       "Name the server with --oauth-issuer URL, or with --oauth-token-url and either --oauth-authorization-url or --oauth-device-url.",
	catalog.SetTokenStore:     "Another file can be named with --token-store FILE.",
	catalog.SetCertificates:   "If it asks for your certificate, name that with --client-cert FILE.",
	catalog.SetAuthority:      "If you trust it, name it or its authority with --ca-cert FILE; a pin holds for the API's origin alone.",
	catalog.SetPin:            "If that is the certificate that you expect, trust it with --tls-pin SHA256.",
	catalog.SetPinOrAuthority: "If that is the certificate that you expect, trust it with --tls-pin SHA256, or its authority with --ca-cert FILE.",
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

// hints says where an API's flags go when there are mounts.
func (c config) hints() catalog.Hints {
	if c.mounts == nil {
		return hints
	}
	all := maps.Clone(hints)
	for setting, hint := range hints {
		for word := range strings.FieldsSeq(hint) {
			name, isFlag := strings.CutPrefix(strings.TrimRight(word, ".,"), "--")
			if isFlag && isAPISetting(name) {
				all[setting] = hint + " A mount's file says that as " + variableOf(name) + "."
				break
			}
		}
	}
	return all
}
