package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
)

// newParser returns a parser and its flags, for settings that are not this process's own.
func (a App) newParser() (*parser, *pflag.FlagSet) {
	p := &parser{config: config{app: a}, sources: map[string]string{}}
	root := &cobra.Command{}
	p.declare(root)
	flags := root.PersistentFlags()
	flags.SetOutput(io.Discard)
	return p, flags
}

// readEntry returns what an entry's own arguments and variables say. It does not
// judge the settings that the command line replaces.
func (m *merge) readEntry(entry setup.Registered) (config, error) {
	args, assigned, err := m.app.splitCommand(entry)
	if err != nil && !m.choosesAPI() {
		return config{}, err
	}
	p, flags := m.app.newParser()
	_ = flags.Parse(args) // splitCommand has checked them.
	fromFile, err := envFileOf(entry)
	if err != nil && !m.choosesAPI() {
		return config{}, fmt.Errorf("its envFile: %w", err)
	}
	variables := map[string]string{}
	maps.Copy(variables, fromFile)
	maps.Copy(variables, entry.Env)
	maps.Copy(variables, assigned)
	p.config.env = environment{fromEntry: variables, isolated: true}

	file := cmp.Or(p.envFile, p.variable("env-file", variableOf("env-file")))
	if file != "" && !has(m.given, "env-file") {
		p.config.env, err = p.config.env.withFile(entry.Path(file))
		if err != nil {
			return config{}, err
		}
	}
	var problems []error
	for _, flag := range settingsAmong(flags) {
		problem := p.parseFlag(flag)
		if !has(m.given, flag.Name) {
			problems = append(problems, problem)
		}
	}
	problem := p.chooseAPI()
	if !m.choosesAPI() {
		problems = append(problems, problem)
	}
	p.record(settingsAmong(flags))
	return p.config, errors.Join(problems...)
}

// builtInsAmongEntries returns the built-in API that each of a client's other entries
// serves, in either scope, by its base URL. It passes over what it cannot read.
func (a App) builtInsAmongEntries(target setup.Target, except string) map[string]*API {
	found := map[string]*API{}
	for _, isUser := range []bool{false, true} {
		scope := target
		scope.User = isUser
		_, entries, _ := setup.List(scope)
		for _, listed := range entries {
			if listed.Name == except && isUser == target.User {
				continue
			}
			entry, _ := setup.Read(scope, listed.Name)
			other, err := (&merge{app: a}).readEntry(entry)
			if err == nil && other.api.builtIn != nil && other.api.baseURL != "" {
				found[strings.TrimRight(other.api.baseURL, "/")] = other.api.builtIn
			}
		}
	}
	return found
}

// envFileOf returns the variables that an editor reads from a file for the entry.
func envFileOf(entry setup.Registered) (map[string]string, error) {
	if entry.EnvFile == "" {
		return nil, nil
	}
	return readEnvFile(entry.Path(entry.EnvFile))
}

// splitCommand returns the arguments that an entry gives this program, and the
// variables that a launcher such as env or docker sets before it. Another
// program's arguments are left out. The errors quote none, as one may be a secret.
func (a App) splitCommand(entry setup.Registered) (args []string, assigned map[string]string, err error) {
	words := slices.Concat([]string{entry.Command}, entry.Args)
	assignment := regexp.MustCompile(`^([A-Z][A-Z0-9_]*)=(\S*)$`)
	choosesAPI := regexp.MustCompile(`(^|\s)(--(api|spec|mount|base-url)|\w+_(API|SPEC|MOUNT|BASE_URL))($|[\s=])`)
	assigned = map[string]string{}
	isUnread := false
	for i, word := range words {
		// The command may be this program under another name.
		mayBeProgram := i == 0 || a.isProgram(word)
		if mayBeProgram && !choosesAPI.MatchString(word) && a.takes(words[i+1:]) {
			return words[i+1:], assigned, nil
		}
		match := assignment.FindStringSubmatch(word)
		if match != nil {
			assigned[match[1]] = match[2]
			continue
		}
		isUnread = isUnread || choosesAPI.MatchString(word)
	}
	if isUnread || a.isProgram(entry.Command) {
		return nil, assigned, errors.New("its arguments cannot be read: pass --api or --spec, with every other flag that it needs")
	}
	return nil, assigned, nil
}

// isProgram reports whether a path or a package names this program.
func (a App) isProgram(word string) bool {
	name := func(file string) string {
		file, _, _ = strings.Cut(path.Base(strings.ReplaceAll(file, `\`, "/")), "@")
		return strings.TrimSuffix(file, ".exe")
	}
	return name(word) == name(a.Name) || name(word) == name(os.Args[0])
}

// takes reports whether these arguments would make this program serve over stdio.
func (a App) takes(args []string) bool {
	_, flags := a.newParser()
	if flags.Parse(args) != nil {
		return false
	}
	return flags.NArg() == 0 || slices.Equal(flags.Args(), []string{"serve"})
}
