package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// An environment is the process's variables, and below them an env file's.
type environment struct {
	// fromEntry holds the variables of a client's entry, which replace the process's.
	fromEntry map[string]string
	// isolated leaves the process's variables out.
	isolated bool

	file string
	// fromFile holds only the variables that have no value without it.
	fromFile map[string]string
}

// withFile reads the env file, if one is named.
func (e environment) withFile(file string) (environment, error) {
	if file == "" {
		return e, nil
	}
	variables, err := readEnvFile(file)
	if err != nil {
		return e, err
	}
	maps.DeleteFunc(variables, func(name, _ string) bool { return e.get(name) != "" })
	e.file = file
	e.fromFile = variables
	return e, nil
}

func (e environment) get(name string) string {
	value, inEntry := e.fromEntry[name]
	if !inEntry && !e.isolated {
		value = os.Getenv(name)
	}
	return cmp.Or(usable(name, value), usable(name, e.fromFile[name]))
}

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
	_, inEntry := e.fromEntry[variable]
	isUsual := strings.Trim(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
	if inProcess || inFile || inEntry || isUsual {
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
