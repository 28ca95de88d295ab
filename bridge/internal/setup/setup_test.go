package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	local = Entry{
		Name: "logos", Command: "/opt/my tools/logos-mcp", Args: []string{"--spec", `C:\it's "é".yaml`},
		Secrets: []string{"KEY"}, Timeout: 130 * time.Second,
	}
	remote = Entry{Name: "logos", URL: "https://bridge.example/mcp", TokenVar: "TOKEN", Timeout: 130 * time.Second}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func scratchHome(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "AppData"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		t.Setenv(name, "")
	}
	return home
}

func sample(name string) string { return read(filepath.Join("testdata", name)) }

func read(path string) string { return string(must(os.ReadFile(path))) }

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("error = %v, want one with %q and no secret", err, part)
	}
}

// project returns a target whose file holds text.
func project(t *testing.T, client, text string) Target {
	target := Target{Client: client, Dir: t.TempDir()}
	write(t, must(Remove(target, "")).Path, text)
	return target
}

func TestEveryClientAndScope(t *testing.T) {
	const command = `"command": "/opt/my tools/logos-mcp", "args": ["--spec", "C:\\it's \"é\".yaml"]`
	const address = `"https://bridge.example/mcp"`
	for _, c := range []struct{ client, project, user, projectSample, userSample, local, remote string }{
		{
			"claude", ".mcp.json", ".claude.json", "claude-project.json", "claude-user.json",
			`{"type": "stdio", ` + command + `, "env": {"KEY": "${KEY:-}"}}`,
			`{"type": "http", "url": ` + address + `, "headers": {"Authorization": "Bearer ${TOKEN:-}"}, "timeout": 130000}`,
		},
		{
			"codex", ".codex/config.toml", ".codex/config.toml", "codex.toml", "codex.toml",
			`{` + command + `, "required": true, "startup_timeout_sec": 90, "tool_timeout_sec": 130, "env_vars": ["KEY",
				"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"]}`,
			`{"url": ` + address + `, "bearer_token_env_var": "TOKEN", "tool_timeout_sec": 130}`,
		},
		{
			"gemini", ".gemini/settings.json", ".gemini/settings.json", "gemini.json", "gemini.json",
			`{` + command + `, "env": {"KEY": "${KEY}"}}`,
			`{"httpUrl": ` + address + `, "headers": {"Authorization": "Bearer ${TOKEN}"}}`,
		},
		{
			"cursor", ".cursor/mcp.json", ".cursor/mcp.json", "cursor.json", "cursor.json",
			`{"type": "stdio", ` + command + `, "env": {"KEY": "${env:KEY}"}}`,
			`{"url": ` + address + `, "headers": {"Authorization": "Bearer ${env:TOKEN}"}}`,
		},
		{
			"vscode", ".vscode/mcp.json", "Code/User/mcp.json", "vscode.json", "vscode.json",
			`{"type": "stdio", ` + command + `, "env": {"KEY": "${env:KEY}"}}`,
			`{"type": "http", "url": ` + address + `, "headers": {"Authorization": "Bearer ${env:TOKEN}"}}`,
		},
	} {
		for _, user := range []bool{false, true} {
			for _, windows := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s/user=%t/windows=%t", c.client, user, windows), func(t *testing.T) {
					home := scratchHome(t)
					if c.client == "vscode" {
						home = must(os.UserConfigDir())
					}
					target := Target{Client: c.client, User: user, Dir: t.TempDir()}
					path, original := filepath.Join(target.Dir, c.project), sample(c.projectSample)
					if user {
						path, original = filepath.Join(home, c.user), sample(c.userSample)
					}
					if windows {
						original = byteOrderMark + strings.ReplaceAll(original, "\n", "\r\n")
					}
					write(t, path, original)

					addAndCompare(t, target, path, local, c.local)
					addAndCompare(t, target, path, remote, c.remote)
					addAndCompare(t, target, path, local, c.local)
					if text := read(path); windows && strings.Count(text, "\n") != strings.Count(text, "\r\n") {
						t.Errorf("mixed line endings: %q", text)
					}
					check(t, must(Remove(target, "logos")).Apply())
					if got := read(path); got != original {
						t.Errorf("removal left:\n%s", got)
					}
					if again := must(Remove(target, "logos")); again.Changed() || again.Preview() != "" {
						t.Error("a second removal is not empty")
					}
				})
			}
		}
	}
}

func addAndCompare(t *testing.T, target Target, path string, e Entry, wantJSON string) {
	t.Helper()
	before := read(path)
	change := must(Add(target, e))
	if change.Path != path || read(path) != before {
		t.Fatalf("planned for %s, want %s untouched", change.Path, path)
	}
	check(t, change.Apply())
	if must(Add(target, e)).Changed() {
		t.Error("a second run changes the file")
	}

	c := must(clientNamed(target.Client))
	at, want := keyPath{c.servers, e.Name}, parse("", wantJSON, jsonFormat{}).root
	if got := parse("", change.Preview(), c.format).root; !reflect.DeepEqual(got, with(nil, at, want)) {
		t.Errorf("preview:\n%s\nwant only %s", change.Preview(), wantJSON)
	}
	got := get[object](parse(path, read(path), c.format), at)
	if target.Client == "claude" && e.URL == "" {
		delete(got, "timeout") // left by a remote entry, and long enough
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("entry = %v, want %v", got, want)
	}

	_, listed, err := List(target)
	check(t, err)
	names := func(name string) bool {
		return slices.ContainsFunc(listed, func(l Listed) bool { return l.Name == name })
	}
	if !names("files") || !names(e.Name) || strings.Contains(fmt.Sprint(listed), "SECRET") {
		t.Errorf("listed %v", listed)
	}
}

func TestList(t *testing.T) {
	program := filepath.Join(t.TempDir(), "my tool.exe")
	check(t, os.WriteFile(program, nil, 0o755))
	_, got, err := List(project(t, "gemini", `{"mcpServers": {
		"e": {"command": " TOKEN=SECRET run"},
		"f": {"command": "npx\u00a0SECRET"},
		"d": {"url": "${HOST}/SECRET"},
		"c": {"url": "https://me:SECRET@example.com/s/SECRET"},
		"b": {"httpUrl": "http://localhost:8080/mcp?key=SECRET"},
		"a": {"command": `+encodeJSON(program)+`, "args": ["SECRET"]}}}`))
	want := []Listed{
		{Name: "a", Command: program}, {Name: "b", URL: "http://localhost:8080/mcp"},
		{Name: "c", URL: "https://example.com/…"}, {Name: "d", URL: "…"}, {Name: "e", Command: "TOKEN …"},
		{Name: "f", Command: "npx …"},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("List = %v, %v; want %v", got, err, want)
	}
}

func TestMovedSettings(t *testing.T) {
	scratchHome(t)
	for _, c := range []struct{ client, variable, file string }{
		{"claude", "CLAUDE_CONFIG_DIR", ".claude.json"},
		{"codex", "CODEX_HOME", "config.toml"},
		{"gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"},
	} {
		dir := t.TempDir()
		t.Setenv(c.variable, dir)
		path, entries, err := List(Target{Client: c.client, User: true})
		if want := filepath.Join(dir, c.file); path != want || entries != nil || err != nil {
			t.Errorf("List = %s, %v, %v; want %s", path, entries, err, want)
		}
	}
}

func TestRefusedEntries(t *testing.T) {
	withArg := func(arg string) Entry { return Entry{Name: "a", Command: "x", Args: []string{arg}} }
	for _, c := range []struct {
		client string
		entry  Entry
		want   string // "" if accepted
	}{
		{"zed", local, "choose one of claude, codex"},
		{"claude", Entry{Name: "a.b", Command: "x"}, "letters, digits"},
		{"claude", Entry{Name: "a_b", Command: "x"}, ""},
		{"gemini", Entry{Name: "a_b", Command: "x"}, `use "a-b"`},
		{"claude", Entry{Name: "a"}, "either a command or a URL"},
		{"claude", Entry{Name: "a", URL: "localhost:8080"}, "http://HOST/PATH"},
		{"claude", Entry{Name: "a", URL: "https://me:SECRET@example.com"}, "password"},
		{"claude", Entry{Name: "a", URL: "https://example.com", TokenVar: "sk-SECRET"}, "name of its variable"},
		{"codex", Entry{Name: "a", Command: "x", Secrets: []string{"KEY=SECRET"}}, "name of its variable"},
		{"gemini", Entry{Name: "a", URL: "https://example.com/$mcp"}, "would expand the $mcp"},
		{"gemini", withArg("/$HOME"), "would expand the $HOME"},
		{"gemini", withArg("^get.*$"), ""},
		{"claude", withArg("/$HOME"), ""},
		{"claude", withArg("${HOME}"), "no escape"},
		{"cursor", withArg("${userHome}"), "no escape"},
		{"vscode", withArg("${command:x}"), "no escape"},
		{"codex", withArg("${HOME}"), ""},
		{"codex", withArg("caf\xe9"), "not UTF-8"},
	} {
		_, err := Add(Target{Client: c.client, Dir: t.TempDir()}, c.entry)
		if c.want == "" {
			check(t, err)
		} else {
			wantError(t, err, c.want)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	for _, c := range []struct{ client, text, want string }{
		{"claude", "{\n  \"a\": 1\n  \"b\": 2\n}", ".mcp.json:3: invalid JSON"},
		{"claude", "{\n  \"a\": SECRET\n}", ":2: invalid JSON: a value lacks a quote"},
		{"claude", "{\n  \"a\": 1,\n", ":2: invalid JSON"},
		{"claude", "\xff\xfe{\x00}\x00", ":1: not UTF-8"},
		{"vscode", "// mine\r{}\r", ":1: invalid JSON"},
		{"claude", "\n[]", ":2: the top level must be an object, not an array"},
		{"claude", "{\n\"mcpServers\": null}", ":2: mcpServers must be an object, not null"},
		{"vscode", "{\"servers\": {\n\n\"logos\": \"SECRET\"}}", ":3: servers.logos must be an object, not a string"},
		{"cursor", "{\"mcpServers\": {\"logos\": {\n\"env\": []}}}", ":2: mcpServers.logos.env must be an object"},
		{"codex", "a = 1\nb = \"SECRET\n", "config.toml:2: invalid TOML"},
		{"codex", "[mcp_servers.a]\n\n[mcp_servers.a]\n", ":3: invalid TOML"},
		{"codex", "a = 1\n[[mcp_servers]]\n", ":2: mcp_servers must be an object, not an array"},
		{"codex", "[mcp_servers.logos]\ntool_timeout_sec = '5'\n", ":2: mcp_servers.logos.tool_timeout_sec must be a number"},
		{"codex", "\n[mcp_servers.logos.args]\na = 1\n", ":2: mcp_servers.logos.args is written in a form"},
	} {
		_, err := Add(project(t, c.client, c.text), local)
		wantError(t, err, c.want)
	}
}

func TestExecutable(t *testing.T) {
	if path := must(Executable()); !filepath.IsAbs(path) {
		t.Errorf("Executable = %s", path)
	}
	for path, want := range map[string]bool{
		"/tmp/go-build123/b001/exe/logos-mcp":                    true,
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/logos-mcp": true,
		"/home/me/go-build/exe/logos-mcp":                        false,
		"/home/me/go/bin/logos-mcp":                              false,
	} {
		if builtByGoRun(path) != want {
			t.Errorf("builtByGoRun(%s) = %t", path, !want)
		}
	}
}
