package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// expand fills in the references of a text as the client would here. One that has no value
// here stays, in the form ${NAME}.
func (c client) expand(text string, t Target) string {
	if c.expands == "" {
		return text
	}
	return regexp.MustCompile(c.expands).ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.Trim(reference, "${}")
		value, known := c.resolve(name, t)
		if !known {
			return "${" + name + "}"
		}
		return value
	})
}

// resolveVariable reads NAME and NAME:-DEFAULT.
func resolveVariable(reference string, _ Target) (value string, known bool) {
	name, fallback, hasFallback := strings.Cut(reference, ":-")
	value = cmp.Or(os.Getenv(name), fallback)
	return value, value != "" || hasFallback
}

// resolveInEditor reads the references of VS Code and Cursor.
func resolveInEditor(reference string, t Target) (value string, known bool) {
	name, isVariable := strings.CutPrefix(reference, "env:")
	switch {
	case isVariable:
		value = os.Getenv(name)
	case name == "userHome":
		value, _ = os.UserHomeDir()
	case name == "pathSeparator" || name == "/":
		value = string(filepath.Separator)
	case name == "workspaceFolder" && !t.User:
		value, _ = filepath.Abs(t.Dir)
	}
	return value, value != ""
}
