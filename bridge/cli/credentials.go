package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

// A credentialConfig says where an API's secrets come from.
type credentialConfig struct {
	keyEnv, headerEnv []string
	keyCommand        string
	keyPrefix         prefixValue
	oauth             oauthConfig
	// folder is where the key command runs; by default the working directory.
	folder string
}

// A prefixValue spells no prefix as "none", since an empty setting counts as unset.
type prefixValue string

func (v *prefixValue) String() string { return string(*v) }
func (v *prefixValue) Type() string   { return "string" }

func (v *prefixValue) Set(text string) error {
	*v = prefixValue(cmp.Or(strings.TrimSpace(text), bridge.NoPrefix))
	return nil
}

// check finds the mistakes that show without any secret, so that setup writes none.
func (c credentialConfig) check() error {
	_, parameterErr := c.oauth.readParameters()
	_, commandErr := c.keySource(0)
	return errors.Join(parameterErr, commandErr)
}

// An access is what it takes to reach an API and its documents.
type access struct {
	credentials bridge.Credentials
	client      *http.Client
}

// readAccess reads an API's secrets and certificates.
func (c config) readAccess(api apiConfig) (access, error) {
	credentials, err := api.readCredentials(c.env, c.limits.Timeout)
	if err != nil {
		return access{}, err
	}
	credentials.OAuth.LoginAdvice = c.loginAdvice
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

// readCredentials reports every variable that is missing, and not only the first.
// A key command may take as long as the limit.
func (a apiConfig) readCredentials(env environment, limit time.Duration) (bridge.Credentials, error) {
	c := a.credentials
	var problems []error
	secret := func(flag, variable string) string {
		value := env.get(variable)
		if variable != "" && value == "" {
			missing := fmt.Errorf("--%s: the variable %s is not set", flag, variable)
			problems = append(problems, cmp.Or(env.checkName(variable), missing))
		}
		return value
	}
	credentials := bridge.Credentials{Keys: map[string]string{}, Headers: map[string]string{}, KeyPrefix: string(c.keyPrefix)}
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
	var oauthErr, commandErr, pinErr error
	credentials.OAuth, oauthErr = c.oauth.read(secret)
	credentials.KeySource, commandErr = c.keySource(limit)
	credentials.Pin, pinErr = a.tls.readPin()
	if credentials.Key != "" && credentials.KeySource != nil {
		problems = append(problems, errors.New("--key-env and --key-command each give the key; set only one, or name the variable's scheme as SCHEME=VARIABLE"))
	}
	return credentials, errors.Join(append(problems, oauthErr, commandErr, pinErr)...)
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
	for _, entry := range slices.Concat(c.keyEnv, c.headerEnv, []string{c.oauth.secretEnv, c.oauth.refreshEnv}) {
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
	hasKey := len(a.credentials.keyEnv) > 0 || a.credentials.keyCommand != ""
	return a.builtIn != nil && len(a.builtIn.KeyVars) > 0 && !hasKey
}

// keyVariable returns the built-in API's variable that is set, or else its first.
func (a apiConfig) keyVariable(env environment) string {
	return cmp.Or(env.firstSet(a.builtIn.KeyVars), a.builtIn.KeyVars[0])
}
