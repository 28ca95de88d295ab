package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A parser makes the config. The flags write into it, and parse completes it
// before any command runs.
type parser struct {
	config config
	// These flags are not kept as they were written.
	apiName, envFile, logLevel string
	// sources holds the source of each setting that is set.
	sources map[string]string
}

// run makes a cobra action of a function that needs the config.
func (p *parser) run(action func(config, *cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		return action(p.config, command, args)
	}
}

func variableOf(flag string) string {
	return "LOGOS_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// parse fills in from the environment what the running command's flags leave open.
func (p *parser) parse(all *pflag.FlagSet) error {
	if err := p.readEnvironment(); err != nil {
		return err
	}
	p.sources = map[string]string{}
	return errors.Join(p.config.env.export(), p.settle(settingsAmong(all)))
}

// readEnvironment adds the env file, if one is named, to the config's environment.
func (p *parser) readEnvironment() error {
	file := p.envFile
	if file == "" {
		file = p.variable("env-file", variableOf("env-file"))
	}
	env, err := p.config.env.withFile(file)
	p.config.env = env
	return err
}

// settle gives every setting that has no source yet its final value.
func (p *parser) settle(flags []*pflag.Flag) error {
	c := &p.config
	var problems []error
	for _, flag := range flags {
		problems = append(problems, p.parseFlag(flag))
	}
	if c.logLevel.UnmarshalText([]byte(p.logLevel)) != nil {
		problems = append(problems, fmt.Errorf("--log-level %q is not debug, info, warn or error", p.logLevel))
	}
	_, headerProblem := c.api.constantHeaders()
	problems = append(problems, p.chooseAPI(), headerProblem, c.api.credentials.check())
	var mountProblem error
	c.mounts, mountProblem = c.readMounts()
	problems = append(problems, mountProblem)
	c.mode = strings.ToLower(c.mode)
	c.scripts = strings.ToLower(c.scripts)
	c.confirm = strings.ToLower(c.confirm)
	p.record(flags)
	return errors.Join(problems...)
}

// record keeps each setting's value as text, with its source.
func (p *parser) record(flags []*pflag.Flag) {
	for _, flag := range flags {
		p.config.settings = append(p.config.settings, setting{
			name:   flag.Name,
			kind:   flag.Value.Type(),
			values: valuesOf(flag),
			source: p.sources[flag.Name],
			isPath: flag.Annotations[isPath] != nil,
		})
	}
}

func (p *parser) parseFlag(flag *pflag.Flag) error {
	if p.sources[flag.Name] != "" {
		return nil
	}
	if flag.Changed {
		p.sources[flag.Name] = fromFlag
		return checkFlag(flag, "--"+flag.Name)
	}
	variable := variableOf(flag.Name)
	text := p.variable(flag.Name, variable)
	if text == "" {
		return nil
	}
	p.sources[flag.Name] = variable
	if err := setFromVariable(flag, variable, text); err != nil {
		return err
	}
	return checkFlag(flag, variable)
}

func setFromVariable(flag *pflag.Flag, variable, text string) error {
	kind := flag.Value.Type()
	if flag.Name == "spec" {
		return flag.Value.(pflag.SliceValue).Replace(splitSpecs(text))
	}
	if kind == "stringArray" {
		// Such a flag is repeated, which a variable cannot be.
		return flag.Value.(pflag.SliceValue).Replace(strings.Split(text, ","))
	}
	if flag.Value.Set(text) == nil {
		return nil
	}
	switch kind {
	case "duration":
		return fmt.Errorf("%s: %q is not a duration such as 15s or 300ms", variable, text)
	case "int":
		return fmt.Errorf("%s: %q is not a whole number", variable, text)
	case "bool":
		return fmt.Errorf("%s: %q is not true or false", variable, text)
	}
	// A list is not quoted, as it may hold a secret by mistake.
	return fmt.Errorf("%s is not a list with commas between its items", variable)
}

// checkFlag tidies a list, and refuses a value that cannot be meant.
func checkFlag(flag *pflag.Flag, givenAs string) error {
	if flag.Name == "spec" {
		return checkSpecs(valuesOf(flag))
	}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.Replace(trimmed(list.GetSlice()))
	}
	value := flag.Value.String()
	isLimit := flag.Value.Type() == "int" || flag.Value.Type() == "duration"
	if isLimit && (value == "0" || value == "0s" || value[0] == '-') {
		return fmt.Errorf("%s must be more than zero", givenAs)
	}
	return nil
}

// trimmed drops the spaces around items and the items that are empty.
func trimmed(items []string) []string {
	var kept []string
	for _, item := range items {
		item = strings.TrimSpace(item)
		if item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

// chooseAPI settles between --spec and the built-in APIs. It is no error to have
// neither, since some commands need no API.
func (p *parser) chooseAPI() error {
	if err := p.chooseMounts(); err != nil || len(p.config.mountEntries) > 0 {
		return err
	}
	app, api := p.config.app, &p.config.api
	// The two are joined only if they are given in the same way. Otherwise the flag wins.
	specByFlag := p.sources["spec"] == fromFlag
	apiByFlag := p.sources["api"] == fromFlag
	if specByFlag && !apiByFlag && len(api.specs) > 0 {
		p.apiName = ""
		delete(p.sources, "api")
	}
	if apiByFlag && !specByFlag && p.apiName != "" {
		api.specs = nil
		delete(p.sources, "spec")
	}
	if len(api.specs) > 0 && p.apiName == "" || len(app.APIs) == 0 {
		return nil
	}
	api.builtIn = app.builtIn(cmp.Or(p.apiName, app.APIs[0].Name))
	if api.builtIn == nil {
		return fmt.Errorf("--api %q: there is no such built-in API; --help lists them", p.apiName)
	}
	variable := p.config.env.firstSet(api.builtIn.BaseURLVars)
	if p.sources["base-url"] == "" && p.variable("base-url", variable) != "" {
		api.baseURL = p.config.env.get(variable)
		p.sources["base-url"] = variable
	}
	if p.apiName == "" {
		api.builtIn = cmp.Or(app.builtInOnPortOf(api.baseURL), api.builtIn)
	}
	p.apiName = api.builtIn.Name
	return nil
}

func (a App) builtIn(name string) *API {
	for i, api := range a.APIs {
		if strings.EqualFold(api.Name, name) {
			return &a.APIs[i]
		}
	}
	return nil
}
