package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/keycommand"
	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
)

// keySource returns nil if there is no key command.
func (c credentialConfig) keySource(limit time.Duration) (*bridge.KeySource, error) {
	if c.keyCommand == "" {
		return nil, nil
	}
	args, err := keycommand.Split(c.keyCommand)
	if err != nil {
		return nil, fmt.Errorf("--key-command: %w", err)
	}
	return bridge.NewKeySource(keycommand.Command{Args: args, Folder: c.folder, Limit: limit}.Run), nil
}

// programOf shows a key command without its arguments, which may hold a secret.
func programOf(line string) string {
	args, err := keycommand.Split(line)
	switch {
	case line == "":
		return ""
	case err != nil || holdsKey(args[0]):
		return secret.Masked
	case len(args) > 1:
		return args[0] + " …"
	}
	return args[0]
}

// holdsKey reports a key command that plainly has a key written in it.
func holdsKey(line string) bool {
	args, _ := keycommand.Split(line)
	printsItsArgument := len(args) > 1 && (args[0] == "echo" || args[0] == "printf")
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(` ='"`, r) })
	return printsItsArgument || slices.ContainsFunc(words, func(word string) bool { return secret.IsCredential("", word) })
}

// withAbsoluteProgram makes a key command such as ./token.sh work from any folder.
func withAbsoluteProgram(line string) string {
	args, err := keycommand.Split(line)
	if err != nil || filepath.IsAbs(args[0]) || filepath.Base(args[0]) == args[0] {
		return line
	}
	args[0], _ = filepath.Abs(args[0])
	return shellLine(args)
}

// shellLine quotes words so that a shell, and keycommand.Split, read them back.
func shellLine(words []string) string {
	var quoted []string
	for _, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n\"'\\$`&|;<>()[]{}*?!#~") {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted = append(quoted, word)
	}
	return strings.Join(quoted, " ")
}
