package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// An environment is the process's variables, and below them an env file's.
type environment struct {
	file string
	// fromFile holds only the variables that the process lacks.
	fromFile map[string]string
}

// readEnvironment reads the env file, if one is named.
func readEnvironment(file string) (environment, error) {
	if file == "" {
		return environment{}, nil
	}
	variables, err := readEnvFile(file)
	if err != nil {
		return environment{}, err
	}
	env := environment{file: file, fromFile: map[string]string{}}
	for name, value := range variables {
		if getenv(name) == "" {
			env.fromFile[name] = value
		}
	}
	return env, nil
}

func (e environment) get(name string) string {
	return cmp.Or(usable(name, e.fromFile[name]), getenv(name))
}

// getenv reads the process's variables alone.
func getenv(name string) string { return usable(name, os.Getenv(name)) }

// usable trims a variable's value. A reference that a client has left unexpanded
// counts as no value.
func usable(name, value string) string {
	value = strings.TrimSpace(value)
	if value == "${"+name+"}" || value == "$"+name || value == "${env:"+name+"}" {
		return ""
	}
	return value
}

// firstSet returns the first of the variables that has a value, or "".
func (e environment) firstSet(variables []string) string {
	for _, variable := range variables {
		if e.get(variable) != "" {
			return variable
		}
	}
	return ""
}

// describe adds the env file to the name of a variable that comes from it.
func (e environment) describe(source string) string {
	if _, ok := e.fromFile[source]; ok {
		return source + " in " + e.file
	}
	return source
}

// checkName refuses what does not look like a variable's name. It never repeats
// what it was given, which may be the secret itself.
func (e environment) checkName(variable string) error {
	_, inProcess := os.LookupEnv(variable)
	_, inFile := e.fromFile[variable]
	isUsual := strings.Trim(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
	if inProcess || inFile || isUsual {
		return nil
	}
	return errors.New("a credential flag takes the name of a variable, such as API_TOKEN, and not its value")
}

// processWide lists the variables that are read from the process itself, by the
// standard library and by setup's search for a client's files.
var processWide = []string{
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "GODEBUG", "TZ",
	"HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME",
}

// export gives the process those of the file's variables that have no other way
// to take effect.
func (e environment) export() error {
	for name, value := range e.fromFile {
		if !slices.Contains(processWide, strings.ToUpper(name)) {
			continue
		}
		if err := os.Setenv(name, value); err != nil {
			return fmt.Errorf("%s: %s: %w", e.file, name, err)
		}
	}
	return nil
}
