package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/watch"
)

// settings holds what the flags and variables say.
type settings struct {
	app     App
	options bridge.Options
	http    httpSettings

	apiName, spec     string
	overlays          []string
	mock, watch       bool
	keyEnv, headerEnv []string
	oauth             oauthSettings
	caFile, cert, key string
	envFile, logLevel string

	// api is the chosen built-in, or nil with --spec.
	api *API
	// flags are the running command's settings, and sources says where each
	// that is set came from: "flag", or a variable's name.
	flags   []*pflag.Flag
	sources map[string]string
	level   *slog.LevelVar
	// fromFile lists the variables that --env-file has set.
	fromFile []string

	// remote fetches documents, and mockAPI answers for --mock.
	remote  *watch.Remote
	mockAPI *mockAPI
}

func variableOf(flag string) string {
	return "LOGOS_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// resolve fills in from the environment what the flags leave open.
func (s *settings) resolve(command *cobra.Command) (err error) {
	if s.fromFile, err = loadEnvFile(cmp.Or(s.envFile, getenv(variableOf("env-file")))); err != nil {
		return err
	}
	s.sources = map[string]string{}
	var problems []error
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[isSetting] != nil {
			s.flags = append(s.flags, flag)
			problems = append(problems, s.resolveFlag(flag))
		}
	})
	if s.level = new(slog.LevelVar); s.level.UnmarshalText([]byte(s.logLevel)) != nil {
		problems = append(problems, fmt.Errorf("--log-level %q is not debug, info, warn or error", s.logLevel))
	}
	if err := errors.Join(append(problems, s.chooseAPI())...); err != nil {
		return err
	}
	o := &s.options
	o.Name, o.Version = s.app.Name, s.app.Version
	o.Mode, o.Confirm = bridge.Mode(strings.ToLower(string(o.Mode))), bridge.Confirm(strings.ToLower(string(o.Confirm)))
	o.Logger = slog.New(slog.NewTextHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: s.level}))
	return nil
}

func (s *settings) resolveFlag(flag *pflag.Flag) error {
	name, variable, kind := "--"+flag.Name, variableOf(flag.Name), flag.Value.Type()
	switch text := getenv(variable); {
	case flag.Changed:
		s.sources[flag.Name] = "flag"
	case text == "":
		return nil
	case flag.Value.Set(text) != nil:
		wanted := map[string]string{"duration": "a duration such as 15s or 300ms", "int": "a whole number", "bool": "true or false"}[kind]
		if wanted == "" { // a list is not quoted, as it may hold a secret by mistake
			return fmt.Errorf("%s is not a list with commas between its items", variable)
		}
		return fmt.Errorf("%s: %q is not %s", variable, text, wanted)
	default:
		name, s.sources[flag.Name] = variable, variable
	}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		items := list.GetSlice()
		if kind == "stringArray" && !flag.Changed {
			items = strings.Split(items[0], ",")
		}
		return list.Replace(trimmed(items))
	}
	switch value := flag.Value.String(); {
	case (kind == "int" || kind == "duration") && (value == "0" || value == "0s" || value[0] == '-'):
		return fmt.Errorf("%s must be more than zero", name)
	case flag.Name == "spec" && value == "": // or an unset shell variable would serve a built-in
		return errors.New("--spec is empty: it takes a file or a URL")
	}
	return nil
}

// trimmed drops the spaces around items and the items that are empty.
func trimmed(items []string) (kept []string) {
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

// chooseAPI settles between --spec and the built-in APIs.
func (s *settings) chooseAPI() error {
	if s.spec != "" && s.apiName != "" {
		switch specByFlag := s.sources["spec"] == "flag"; {
		case specByFlag == (s.sources["api"] == "flag"):
			return errors.New("--api and --spec each choose the API; set only one")
		case specByFlag:
			delete(s.sources, "api")
		default:
			s.spec = ""
			delete(s.sources, "spec")
		}
	}
	if s.spec != "" {
		return nil
	}
	if s.api = s.builtIn(cmp.Or(s.apiName, s.app.APIs[0].Name)); s.api == nil {
		return fmt.Errorf("--api %q: there is no such built-in API; --help lists them", s.apiName)
	}
	if variable := firstSet(s.api.BaseURLVars); s.options.BaseURL == "" && variable != "" {
		s.options.BaseURL, s.sources["base-url"] = getenv(variable), variable
	}
	for i, api := range s.app.APIs {
		if port := portOf(s.options.BaseURL); s.apiName == "" && i > 0 && port != "" && port == portOf(api.Catalog().Server) {
			s.api = &s.app.APIs[i]
		}
	}
	s.apiName = s.api.Name
	return nil
}

func (s *settings) builtIn(name string) *API {
	for i, api := range s.app.APIs {
		if strings.EqualFold(api.Name, name) {
			return &s.app.APIs[i]
		}
	}
	return nil
}

func portOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Port()
}
