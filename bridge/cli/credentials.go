package cli

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
)

// oauthSettings names the variables that hold OAuth's secrets.
type oauthSettings struct{ secretEnv, refreshEnv string }

func (s *settings) declareCredentials(f *pflag.FlagSet) {
	oauth := &s.options.Credentials.OAuth
	f.StringSliceVar(&s.keyEnv, "key-env", nil, "`variable` that holds the API key; SCHEME=VARIABLE for one of several")
	f.StringSliceVar(&s.headerEnv, "header-env", nil, "send a header with every request, as `HEADER=VARIABLE`")
	f.StringVar(&oauth.ClientID, "oauth-client-id", "", "OAuth2 client `id`")
	f.StringVar(&s.oauth.secretEnv, "oauth-client-secret-env", "", "`variable` that holds the client secret")
	f.StringVar(&s.oauth.refreshEnv, "oauth-refresh-token-env", "", "`variable` that holds a refresh token")
	f.StringVar(&oauth.TokenURL, "oauth-token-url", "", "token endpoint's `URL` (default: the document's)")
	f.StringSliceVar(&oauth.Scopes, "oauth-scope", nil, "`scope` to ask for")
	f.StringVar(&s.caFile, "ca-cert", "", "PEM `file` of further certificate authorities")
	f.StringVar(&s.cert, "client-cert", "", "PEM `file` of a client certificate")
	f.StringVar(&s.key, "client-key", "", "PEM `file` of its key (default: the same file)")
}

// splitVariable reads "LABEL=VARIABLE" or "VARIABLE".
func splitVariable(entry string) (label, variable string) {
	if label, variable, ok := strings.Cut(entry, "="); ok {
		return strings.TrimSpace(label), strings.TrimSpace(variable)
	}
	return "", strings.TrimSpace(entry)
}

// secretVariables lists the variables from which credentials are read.
func (s *settings) secretVariables() []string {
	var variables []string
	for _, entry := range slices.Concat(s.keyEnv, s.headerEnv, []string{s.oauth.secretEnv, s.oauth.refreshEnv}) {
		if _, variable := splitVariable(entry); variable != "" && !slices.Contains(variables, variable) {
			variables = append(variables, variable)
		}
	}
	if s.usesKeyVars() {
		variables = append(variables, cmp.Or(firstSet(s.api.KeyVars), s.api.KeyVars[0]))
	}
	return variables
}

func (s *settings) usesKeyVars() bool {
	return s.api != nil && len(s.api.KeyVars) > 0 && len(s.keyEnv) == 0
}

// checkVariable never repeats what it was given, which may be the secret itself.
func checkVariable(variable string) error {
	legal := !strings.ContainsFunc(variable, func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r < 'A' || r > 'Z') })
	if _, exists := os.LookupEnv(variable); !legal && !exists {
		return errors.New("a credential flag takes the name of a variable, such as API_TOKEN, and not its value")
	}
	return nil
}

func (s *settings) credentials() (bridge.Credentials, error) {
	c := bridge.Credentials{Keys: map[string]string{}, Headers: map[string]string{}, OAuth: s.options.Credentials.OAuth}
	var problems []error
	read := func(flag, variable string) string {
		if variable != "" && getenv(variable) == "" {
			problems = append(problems, cmp.Or(checkVariable(variable), fmt.Errorf("--%s: the variable %s is not set", flag, variable)))
		}
		return getenv(variable)
	}
	for _, entry := range s.keyEnv {
		if scheme, variable := splitVariable(entry); scheme != "" && variable != "" {
			c.Keys[scheme] = read("key-env", variable)
		} else if c.Key == "" {
			c.Key = read("key-env", entry)
		} else {
			problems = append(problems, errors.New("--key-env: with several keys, name the scheme of each, as SCHEME=VARIABLE"))
		}
	}
	for _, entry := range s.headerEnv {
		header, variable := splitVariable(entry)
		if header == "" || variable == "" || strings.ContainsAny(header, ": ") {
			return c, errors.New("--header-env takes HEADER=VARIABLE, as in X-Api-Key=MY_KEY")
		}
		c.Headers[header] = read("header-env", variable)
	}
	c.OAuth.ClientSecret, c.OAuth.RefreshToken = read("oauth-client-secret-env", s.oauth.secretEnv), read("oauth-refresh-token-env", s.oauth.refreshEnv)
	if (c.OAuth.ClientID == "") != (s.oauth == oauthSettings{}) {
		problems = append(problems, errors.New("OAuth needs --oauth-client-id with --oauth-client-secret-env or --oauth-refresh-token-env"))
	}
	if s.usesKeyVars() {
		c.Key, c.Hint = getenv(firstSet(s.api.KeyVars)), "No credential is set: set "+s.api.KeyVars[0]+"."
	} else if apis := s.app.APIs; len(apis) > 0 && firstSet(apis[0].KeyVars) != "" {
		c.Hint = firstSet(apis[0].KeyVars) + " serves only the built-in APIs and was not sent: start the bridge with --key-env VAR or --header-env HEADER=VAR."
	}
	return c, errors.Join(problems...)
}

func (s *settings) httpClient() (*http.Client, error) {
	transport := upstream.NewTransport()
	transport.TLSClientConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	if s.caFile != "" {
		pem, err := os.ReadFile(s.caFile)
		if err != nil {
			return nil, fmt.Errorf("--ca-cert: %w", err)
		}
		roots, _ := x509.SystemCertPool()
		if roots = cmp.Or(roots, x509.NewCertPool()); !roots.AppendCertsFromPEM([]byte(strings.TrimPrefix(string(pem), "\uFEFF"))) {
			return nil, fmt.Errorf("--ca-cert: %s holds no PEM certificate", s.caFile)
		}
		transport.TLSClientConfig.RootCAs = roots
	}
	if s.cert != "" || s.key != "" {
		pair, err := tls.LoadX509KeyPair(s.cert, cmp.Or(s.key, s.cert))
		if err != nil {
			return nil, fmt.Errorf("--client-cert and --client-key: %w", err)
		}
		transport.TLSClientConfig.Certificates = []tls.Certificate{pair}
	}
	return &http.Client{Transport: transport}, nil
}
