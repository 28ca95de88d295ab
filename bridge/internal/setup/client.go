package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Clients lists the values of Target.Client.
var Clients = []string{"claude", "codex", "gemini", "cursor", "vscode"}

// client is one client's dialect.
type client struct {
	title   string
	file    location
	format  format
	servers string // the top-level key that holds the entries

	localType, remoteType string // values of an entry's "type"; "" for no such key
	urlKey                string
	reference             string // format of a reference to a variable; "" where variables are listed by name
	expands               string // pattern of the text that the client would take for a reference
	// resolve returns the value of such a reference, given without its $ and braces.
	resolve      func(reference string, t Target) (value string, known bool)
	noUnderscore bool
	isolates     bool // passes on only the variables that are listed, and waits only for a required server
	cannotAsk    bool // has no elicitation

	timeoutKey                  string // "" where the client has no such setting
	timeoutUnit                 time.Duration
	localTimeout, remoteTimeout time.Duration // what a call is allowed without timeoutKey
}

func clientNamed(name string) (client, error) {
	const braced = `\$\{[^}]*\}?`
	switch name {
	case "claude":
		return client{
			title: "Claude Code", format: jsonFormat{}, servers: "mcpServers",
			file:      location{".mcp.json", ".claude.json", movable("CLAUDE_CONFIG_DIR", "")},
			localType: "stdio", remoteType: "http", urlKey: "url",
			// Without the empty default, an unset variable would arrive as the reference itself.
			reference: "${%s:-}", expands: braced, resolve: resolveVariable,
			timeoutKey: "timeout", timeoutUnit: time.Millisecond,
			localTimeout: 30 * time.Minute, remoteTimeout: time.Minute,
		}, nil
	case "codex":
		return client{
			title: "Codex", format: tomlFormat{}, servers: "mcp_servers",
			file:       location{".codex/config.toml", "config.toml", movable("CODEX_HOME", ".codex")},
			urlKey:     "url",
			isolates:   true,
			timeoutKey: "tool_timeout_sec", timeoutUnit: time.Second,
			localTimeout: time.Minute, remoteTimeout: time.Minute,
		}, nil
	case "gemini":
		return client{
			title: "Gemini CLI", format: jsonFormat{}, servers: "mcpServers",
			file:      location{".gemini/settings.json", ".gemini/settings.json", movable("GEMINI_CLI_HOME", "")},
			urlKey:    "httpUrl",
			reference: "${%s}", expands: braced + `|\$\w+`, resolve: resolveVariable,
			noUnderscore: true, cannotAsk: true,
			timeoutKey: "timeout", timeoutUnit: time.Millisecond,
			localTimeout: 10 * time.Minute, remoteTimeout: 10 * time.Minute,
		}, nil
	case "cursor":
		return client{
			title: "Cursor", format: jsonFormat{}, servers: "mcpServers",
			file:      location{".cursor/mcp.json", ".cursor/mcp.json", os.UserHomeDir},
			localType: "stdio", urlKey: "url",
			reference: "${env:%s}", expands: braced, resolve: resolveInEditor,
		}, nil
	case "vscode":
		return client{
			title: "VS Code", format: jsonFormat{}, servers: "servers",
			file:      location{".vscode/mcp.json", "Code/User/mcp.json", os.UserConfigDir},
			localType: "stdio", remoteType: "http", urlKey: "url",
			// VS Code keeps servers that prompt for an ${input:…} out of Copilot's agent sessions.
			reference: "${env:%s}", expands: braced, resolve: resolveInEditor,
		}, nil
	}
	return client{}, fmt.Errorf("unknown client %q: choose one of %s", name, strings.Join(Clients, ", "))
}

// CanAsk reports whether the target's client can ask a person to approve a call.
func (t Target) CanAsk() bool {
	c, _ := clientNamed(t.Client)
	return !c.cannotAsk
}

// location is where a file lies in each scope.
type location struct {
	project, user string
	userDir       func() (string, error)
}

func (l location) resolve(t Target) (string, error) {
	if !t.User {
		return filepath.Abs(filepath.Join(t.Dir, l.project))
	}
	dir, err := l.userDir()
	if err != nil {
		return "", fmt.Errorf("finding the user's settings: %w", err)
	}
	return filepath.Abs(filepath.Join(dir, l.user))
}

// movable is a folder in the user's home, unless the variable names another.
func movable(variable, inHome string) func() (string, error) {
	return func() (string, error) {
		if dir := os.Getenv(variable); dir != "" {
			return dir, nil
		}
		home, err := os.UserHomeDir()
		return filepath.Join(home, inHome), err
	}
}
