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

// dollar stands in for a "$" that begins no reference. Only ${NAME} is one, as
// a bare $ is common in passwords.
const dollar = "\uE000"

// readEnvFile returns a file's variables. One of ours is also given under its
// name in capitals.
func readEnvFile(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the env file: %w", err)
	}
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	text = strings.NewReplacer("${", "${", "$", dollar, "\r\n", "\n", "\r", "\n").Replace(text)
	written, ok := parseEnv(text)
	if !ok {
		// The parser's own message would quote the file's secrets.
		return nil, fmt.Errorf("%s: line %d is not NAME=value", path, firstBadLine(text))
	}
	variables := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		variables[name] = strings.ReplaceAll(written[name], dollar, "$")
		upper := strings.ToUpper(name)
		if strings.HasPrefix(upper, "LOGOS_") && variables[upper] == "" {
			variables[upper] = variables[name]
		}
	}
	return variables, nil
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
