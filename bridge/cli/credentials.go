package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge"
)

// A credentialConfig names the variables that hold an API's secrets.
type credentialConfig struct {
	keyEnv, headerEnv []string

	clientID, tokenURL    string
	secretEnv, refreshEnv string
	scopes                []string
}

// An access is what it takes to reach an API and its documents.
type access struct {
	credentials bridge.Credentials
	client      *http.Client
}

// readAccess reads an API's secrets and certificates.
func (c config) readAccess(api apiConfig) (access, error) {
	credentials, err := api.credentials.read(c.env)
	if err != nil {
		return access{}, err
	}
	if api.usesKeyVars() {
		credentials.Key = c.env.get(api.keyVariable(c.env))
		credentials.Hint = "No credential is set: set " + api.builtIn.KeyVars[0] + "."
	} else if len(c.app.APIs) > 0 {
		credentials.Hint = unsentKeyHint(c.env.firstSet(c.app.APIs[0].KeyVars))
	}
	client, err := api.tls.newClient()
	return access{credentials: credentials, client: client}, err
}

func unsentKeyHint(variable string) string {
	if variable == "" {
		return ""
	}
	return variable + " serves only the built-in APIs and was not sent: start the bridge with --key-env VAR or --header-env HEADER=VAR."
}

// read reports every variable that is missing, and not only the first.
func (c credentialConfig) read(env environment) (bridge.Credentials, error) {
	var problems []error
	secret := func(flag, variable string) string {
		value := env.get(variable)
		if variable != "" && value == "" {
			missing := fmt.Errorf("--%s: the variable %s is not set", flag, variable)
			problems = append(problems, cmp.Or(env.checkName(variable), missing))
		}
		return value
	}
	credentials := bridge.Credentials{Keys: map[string]string{}, Headers: map[string]string{}}
	for _, entry := range c.keyEnv {
		scheme, variable := splitVariable(entry)
		switch {
		case scheme != "" && variable != "":
			credentials.Keys[scheme] = secret("key-env", variable)
		case credentials.Key == "":
			credentials.Key = secret("key-env", entry)
		default:
			problems = append(problems, errors.New("--key-env: with several keys, name the scheme of each, as SCHEME=VARIABLE"))
		}
	}
	for _, entry := range c.headerEnv {
		header, variable := splitVariable(entry)
		if header == "" || variable == "" || strings.ContainsAny(header, ": ") {
			return bridge.Credentials{}, errors.New("--header-env takes HEADER=VARIABLE, as in X-Api-Key=MY_KEY")
		}
		credentials.Headers[header] = secret("header-env", variable)
	}
	credentials.OAuth = bridge.OAuth{
		ClientID:     c.clientID,
		ClientSecret: secret("oauth-client-secret-env", c.secretEnv),
		RefreshToken: secret("oauth-refresh-token-env", c.refreshEnv),
		TokenURL:     c.tokenURL,
		Scopes:       c.scopes,
	}
	hasGrant := c.secretEnv != "" || c.refreshEnv != ""
	if hasGrant != (c.clientID != "") {
		problems = append(problems, errors.New("OAuth needs --oauth-client-id with --oauth-client-secret-env or --oauth-refresh-token-env"))
	}
	return credentials, errors.Join(problems...)
}

// splitVariable reads "LABEL=VARIABLE" or "VARIABLE".
func splitVariable(entry string) (label, variable string) {
	if label, variable, ok := strings.Cut(entry, "="); ok {
		return strings.TrimSpace(label), strings.TrimSpace(variable)
	}
	return "", strings.TrimSpace(entry)
}

// secretVariables lists the variables from which credentials are read.
func (a apiConfig) secretVariables(env environment) []string {
	c := a.credentials
	var variables []string
	for _, entry := range slices.Concat(c.keyEnv, c.headerEnv, []string{c.secretEnv, c.refreshEnv}) {
		_, variable := splitVariable(entry)
		if variable != "" && !slices.Contains(variables, variable) {
			variables = append(variables, variable)
		}
	}
	if a.usesKeyVars() {
		variables = append(variables, a.keyVariable(env))
	}
	return variables
}

func (a apiConfig) usesKeyVars() bool {
	return a.builtIn != nil && len(a.builtIn.KeyVars) > 0 && len(a.credentials.keyEnv) == 0
}

// keyVariable returns the built-in API's variable that is set, or else its first.
func (a apiConfig) keyVariable(env environment) string {
	return cmp.Or(env.firstSet(a.builtIn.KeyVars), a.builtIn.KeyVars[0])
}
