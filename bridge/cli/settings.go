package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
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
}

// Annotations on flags. A setting has a variable; a path is made absolute by setup.
const (
	isSetting = "setting"
	isPath    = "path"
)

func (s *settings) declare(root *cobra.Command) {
	f, o, limits := pflag.NewFlagSet("", pflag.ContinueOnError), &s.options, bridge.DefaultLimits()
	var names []string
	for _, api := range s.app.APIs {
		names = append(names, api.Name)
	}
	if len(names) > 1 {
		f.StringVar(&s.apiName, "api", "", "built-in API: "+strings.Join(names, " or ")+" (default: by the base URL's port)")
	}
	if s.app.AnySpec {
		f.StringVar(&s.spec, "spec", "", "OpenAPI document to serve, a `file` or URL")
	}
	if s.app.Load != nil {
		f.StringArrayVar(&s.overlays, "overlay", nil, "OpenAPI Overlay to apply, a `file` or URL; repeatable")
		f.BoolVar(&s.watch, "watch", false, "reload the document and overlays when they change")
	}
	if s.app.Mock != nil {
		f.BoolVar(&s.mock, "mock", false, "call a mock of the API")
	}
	f.StringVar(&o.BaseURL, "base-url", "", "`URL` of the API (default: the document's server)")
	f.StringSliceVar(&o.Filter.Include, "include", nil, "serve only tools that match a `pattern`: NAME, tag:TAG, /PATH or METHOD, with *")
	f.StringSliceVar(&o.Filter.Exclude, "exclude", nil, "hide tools that match a `pattern`")
	f.BoolVar(&o.Filter.ReadOnly, "read-only", false, "hide tools that change anything")
	f.StringVar((*string)(&o.Mode), "mode", "auto", "how tools are listed: auto, tools or search")
	f.BoolVar(&o.Structured, "structured", false, "add output schemas and structured content")
	f.StringVar(&o.Files, "files", "", "`folder` that uploads come from and downloads go to")
	s.declareCredentials(f)
	f.StringVar((*string)(&o.Confirm), "confirm", "none", "ask a person first: none, destructive or writes")
	f.StringVar(&o.Audit, "audit", "", "append a record of each request to this `file`")
	f.DurationVar(&o.Limits.Timeout, "timeout", limits.Timeout, "time for one request")
	f.DurationVar(&o.Limits.StreamTimeout, "stream-timeout", limits.StreamTimeout, "time for a stream or job")
	f.DurationVar(&o.Limits.StreamIdle, "stream-idle", limits.StreamIdle, "silence that ends a stream")
	f.IntVar(&o.Limits.MaxChars, "max-chars", limits.MaxChars, "characters in a result")
	f.IntVar(&o.Limits.StreamMaxChunks, "stream-max-chunks", limits.StreamMaxChunks, "chunks in a stream")
	f.IntVar(&o.Limits.StreamMaxBytes, "stream-max-bytes", limits.StreamMaxBytes, "bytes in a stream")
	f.StringVar(&s.envFile, "env-file", "", "read variables from this `file`")
	f.StringVar(&s.logLevel, "log-level", "info", "debug, info, warn or error")
	addSettings(root.PersistentFlags(), f, "spec", "overlay", "files", "audit", "env-file", "ca-cert", "client-cert", "client-key")
	root.PersistentFlags().SortFlags = false
	for flag, choices := range map[string][]string{"api": names, "mode": {"auto", "tools", "search"}, "confirm": {"none", "destructive", "writes"}} {
		_ = root.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

func addSettings(to, from *pflag.FlagSet, paths ...string) {
	from.SortFlags = false
	from.VisitAll(func(flag *pflag.Flag) {
		flag.Annotations = map[string][]string{isSetting: {}}
		if slices.Contains(paths, flag.Name) {
			flag.Annotations[isPath] = []string{}
		}
		to.AddFlag(flag)
	})
}

func variableOf(flag string) string {
	return "LOGOS_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// resolve fills in from the environment what the flags leave open.
func (s *settings) resolve(command *cobra.Command) error {
	if err := loadEnvFile(cmp.Or(s.envFile, getenv(variableOf("env-file")))); err != nil {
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
	var level slog.Level
	if err := errors.Join(append(problems, level.UnmarshalText([]byte(s.logLevel)), s.chooseAPI())...); err != nil {
		return err
	}
	o := &s.options
	o.Name, o.Version = s.app.Name, s.app.Version
	o.Mode, o.Confirm = bridge.Mode(strings.ToLower(string(o.Mode))), bridge.Confirm(strings.ToLower(string(o.Confirm)))
	o.Logger = slog.New(slog.NewTextHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
	if s.sources["timeout"] == "" {
		o.Limits.Timeout = 0 // so that a tool's own time-out counts
	}
	return nil
}

func (s *settings) resolveFlag(flag *pflag.Flag) error {
	name := "--" + flag.Name
	if variable := variableOf(flag.Name); flag.Changed {
		s.sources[flag.Name] = "flag"
	} else if value := getenv(variable); value != "" {
		name, s.sources[flag.Name] = variable, variable
		values := []string{value}
		if flag.Value.Type() == "stringArray" {
			values = strings.Split(value, ",")
		}
		for _, value := range values {
			if err := flag.Value.Set(strings.TrimSpace(value)); err != nil {
				kind := map[string]string{"duration": "a duration such as 15s or 300ms", "int": "a whole number", "bool": "true or false"}[flag.Value.Type()]
				return fmt.Errorf("%s: %q is not %s", variable, value, cmp.Or(kind, "a list"))
			}
		}
	}
	if kind, value := flag.Value.Type(), flag.Value.String(); s.sources[flag.Name] != "" && (kind == "int" || kind == "duration") && (value == "0" || value == "0s" || value[0] == '-') {
		return fmt.Errorf("%s must be more than zero", name)
	}
	return nil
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

// A setting is one effective value, safe to show.
type setting struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// effective lists the settings that have a value, and where each came from.
func (s *settings) effective() []setting {
	var all []setting
	for _, flag := range s.flags {
		shown := slices.Clone(valuesOf(flag))
		for i, value := range shown {
			if u, err := url.Parse(value); err == nil && catalog.IsURL(value) {
				shown[i] = upstream.Display(u)
			}
		}
		if value := strings.Join(shown, ","); value != "" && value != "false" && (flag.Name != "api" || s.api != nil) {
			all = append(all, setting{flag.Name, value, cmp.Or(s.sources[flag.Name], "default")})
		}
	}
	for _, variable := range s.secretVariables() {
		if getenv(variable) != "" {
			all = append(all, setting{"secret", upstream.Masked, variable})
		}
	}
	return all
}

func valuesOf(flag *pflag.Flag) []string {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}
