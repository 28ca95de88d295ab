package cli

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// getenv takes as unset a reference that a client has left unexpanded.
func getenv(name string) string {
	value := strings.TrimSpace(os.Getenv(name))
	if value == "${"+name+"}" || value == "$"+name || value == "${env:"+name+"}" {
		return ""
	}
	return value
}

// firstSet returns the first of the variables that has a value, or "".
func firstSet(variables []string) string {
	for _, variable := range variables {
		if getenv(variable) != "" {
			return variable
		}
	}
	return ""
}

// dollar stands in for a "$" that begins no reference. Only ${NAME} is one, as
// a bare $ is common in passwords.
const dollar = "\uE000"

// loadEnvFile sets the file's variables, except those that have a value, and
// returns their names.
func loadEnvFile(path string) (set []string, err error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--env-file: %w", err)
	}
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	text = strings.NewReplacer("${", "${", "$", dollar, "\r\n", "\n", "\r", "\n").Replace(text)
	variables, ok := parseEnv(text)
	if !ok {
		// The parser's own message would quote the file's secrets.
		return nil, fmt.Errorf("%s: line %d is not NAME=value", path, firstBadLine(text))
	}
	for _, written := range slices.Sorted(maps.Keys(variables)) {
		names := []string{written}
		if upper := strings.ToUpper(written); strings.HasPrefix(upper, "LOGOS_") {
			names = append(names, upper)
		}
		for _, name := range names {
			if getenv(name) != "" {
				continue
			}
			if err := os.Setenv(name, strings.ReplaceAll(variables[written], dollar, "$")); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", path, name, err)
			}
			set = append(set, name)
		}
	}
	return set, nil
}

// parseEnv also refuses what the parser would take as a name with spaces in it,
// such as "set NAME".
func parseEnv(text string) (variables map[string]string, ok bool) {
	variables, err := godotenv.Unmarshal(text)
	for name := range variables {
		if len(strings.Fields(name)) != 1 {
			return nil, false
		}
	}
	return variables, err == nil
}

// firstBadLine returns the line after the longest beginning that parses. A
// quoted value may span lines, so they cannot be judged one by one.
func firstBadLine(text string) int {
	const longestValue = 200 // lines
	lines, good := strings.SplitAfter(text, "\n"), 0
	for end := 1; end <= len(lines) && end-good <= longestValue; end++ {
		if _, ok := parseEnv(strings.Join(lines[good:end], "")); ok {
			good = end
		}
	}
	return good + 1
}
