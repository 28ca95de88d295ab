package cli

import (
	"fmt"
	"os"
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

// loadEnvFile sets the file's variables, except those that have a value.
func loadEnvFile(path string) error {
	if path == "" {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("--env-file: %w", err)
	}
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	// Only ${NAME} is a reference: a bare $ is common in passwords.
	const dollar = "\uE000"
	text = strings.NewReplacer("${", "${", "$", dollar, "\r\n", "\n", "\r", "\n").Replace(text)
	variables, err := godotenv.Unmarshal(text)
	if _, nameless := variables[""]; err != nil || nameless {
		// The parser's own message would quote the file's secrets.
		return fmt.Errorf("%s: line %d is not NAME=value", path, firstBadLine(text))
	}
	for name, value := range variables {
		if strings.HasPrefix(strings.ToUpper(name), "LOGOS_") && getenv(strings.ToUpper(name)) == "" {
			_ = os.Setenv(strings.ToUpper(name), strings.ReplaceAll(value, dollar, "$"))
		}
		if getenv(name) == "" {
			if err := os.Setenv(name, strings.ReplaceAll(value, dollar, "$")); err != nil {
				return fmt.Errorf("%s: %s: %w", path, name, err)
			}
		}
	}
	return nil
}

func firstBadLine(text string) int {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if _, err := godotenv.Unmarshal(line + "\n"); err != nil {
			return i + 1
		}
	}
	return len(lines)
}
