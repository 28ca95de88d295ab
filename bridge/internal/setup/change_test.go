//go:build unix

package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNewUserFileIsPrivate(t *testing.T) {
	scratchHome(t)
	for _, client := range Clients {
		change := must(Add(Target{Client: client, User: true}, local))
		check(t, change.Apply())
		if mode := must(os.Stat(change.Path)).Mode(); mode != 0o600 || read(change.Path) != change.Preview() {
			t.Errorf("%s: mode %v, text:\n%s", client, mode, read(change.Path))
		}
	}
}

func TestLinkAndModeStay(t *testing.T) {
	target := Target{Client: "claude", Dir: t.TempDir()}
	link, file := filepath.Join(target.Dir, ".mcp.json"), filepath.Join(target.Dir, "dotfiles", "mcp.json")
	check(t, os.Symlink("dotfiles/mcp.json", link))
	wantError(t, must(Add(target, local)).Apply(), "broken link")

	write(t, file, "")
	check(t, os.Chmod(file, 0o660))
	change := must(Add(target, local))
	check(t, change.Apply())
	if must(os.Readlink(link)) != "dotfiles/mcp.json" || must(os.Stat(file)).Mode() != 0o660 || read(file) != change.Preview() {
		t.Errorf("mode %v, text:\n%s", must(os.Stat(file)).Mode(), read(file))
	}
	if left := must(os.ReadDir(filepath.Dir(file))); len(left) != 1 {
		t.Errorf("files left: %v", left)
	}
}

func TestAnotherWritersKeysStay(t *testing.T) {
	change := must(Add(project(t, "claude", "{}"), local))
	write(t, change.Path, `{"a": 1}`)
	check(t, change.Apply())
	got := read(change.Path)
	if !strings.HasPrefix(got, `{"a": 1, "mcpServers": {"logos": `) {
		t.Errorf("file = %s", got)
	}
}

func TestOnlyRegularFiles(t *testing.T) {
	target := Target{Client: "claude", Dir: t.TempDir()}
	check(t, os.Mkdir(filepath.Join(target.Dir, ".mcp.json"), 0o755))
	_, err := Add(target, local)
	wantError(t, err, "not a regular file")
}

func TestRemovalCreatesNothing(t *testing.T) {
	dir := t.TempDir()
	check(t, must(Remove(Target{Client: "codex", Dir: dir}, "logos")).Apply())
	if left := must(os.ReadDir(dir)); len(left) != 0 {
		t.Errorf("created %v", left)
	}
}
