package setup

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestHooks(t *testing.T) {
	for _, user := range []bool{false, true} {
		dir := scratchHome(t)
		target := Target{Client: "claude", User: user, Dir: t.TempDir()}
		if !user {
			dir = target.Dir
		}
		path, original := filepath.Join(dir, ".claude", "settings.json"), sample("claude-settings.json")
		write(t, path, original)

		hook := func(name, command string) Change {
			return must(AddHook(target, Entry{Name: name, Command: command, Args: []string{"hook", "session-start"}}))
		}
		check(t, hook("logos", "/old").Apply())
		check(t, hook("logos-officium", "/other").Apply())
		write(t, path, strings.Replace(read(path), `"timeout": 5`, `"timeout": 20`, 1))
		check(t, hook("logos", "/new").Apply())
		if again := hook("logos", "/new"); again.Changed() || strings.Contains(again.Preview(), "SECRET") {
			t.Errorf("second run: changed = %t, preview:\n%s", again.Changed(), again.Preview())
		}
		want := parse("", `[
			{"matcher": "startup", "hooks": [{"type": "command", "command": "git status --short"}]},
			{"hooks": [{"type": "command", "command": "/new hook session-start # logos-mcp:logos", "timeout": 20}]},
			{"hooks": [{"type": "command", "command": "/other hook session-start # logos-mcp:logos-officium", "timeout": 5}]}
		]`, jsonFormat{}).root
		if !same(get[any](parse(path, read(path), jsonFormat{}), sessionStart), want) {
			t.Errorf("settings:\n%s", read(path))
		}

		check(t, must(RemoveHook(target, "logos")).Apply())
		check(t, must(RemoveHook(target, "logos-officium")).Apply())
		if got := read(path); got != original {
			t.Errorf("removal left:\n%s", got)
		}
	}
}

func TestRemoveHookFromSharedGroup(t *testing.T) {
	target := Target{Client: "claude", Dir: t.TempDir()}
	path := filepath.Join(target.Dir, ".claude", "settings.json")
	write(t, path, `{"hooks": {"SessionStart": [{"hooks": [{"command": "a # logos-mcp:a"}, {"command": "b"}]}]}}`)
	check(t, must(RemoveHook(target, "a")).Apply())
	if got := read(path); got != `{"hooks": {"SessionStart": [{"hooks": [{"command": "b"}]}]}}` {
		t.Errorf("removal left %s", got)
	}
}

func TestRefusedHooks(t *testing.T) {
	_, err := AddHook(Target{Client: "codex", Dir: t.TempDir()}, local)
	wantError(t, err, "for claude, not codex")
	target := Target{Client: "claude", Dir: t.TempDir()}
	_, err = AddHook(target, remote)
	wantError(t, err, "needs a command")
	_, err = AddHook(target, Entry{Name: "a\nb", Command: "x"})
	wantError(t, err, "letters, digits")
	write(t, filepath.Join(target.Dir, ".claude", "settings.json"), "{\"hooks\": {\n\"SessionStart\": {}}}")
	_, err = AddHook(target, local)
	wantError(t, err, "settings.json:2: hooks.SessionStart must be an array")
}

func TestHookArgumentsSurviveTheShell(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("no POSIX shell")
	}
	args := []string{"", "a b", "it's", `"q"`, "$HOME", "${CLAUDE_PROJECT_DIR}", "`echo a`", "$(echo a)", "*", "~", "#", `\`, "a;b", "--x=~", "é"}
	change := must(AddHook(Target{Client: "claude", Dir: t.TempDir()}, Entry{Name: "a", Command: "printf", Args: append([]string{`%s\n`}, args...)}))
	check(t, change.Apply())
	line := get[string](parse("", read(change.Path), jsonFormat{}), sessionStart.to(0, "hooks", 0, "command"))
	if got := string(must(exec.CommandContext(t.Context(), shell, "-c", line).Output())); got != strings.Join(args, "\n")+"\n" || strings.Contains(line, "${") {
		t.Errorf("%s printed:\n%s", line, got)
	}
}
