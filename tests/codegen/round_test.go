package codegen

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts builds programs in a new module. It uses the modules that this
// one has already downloaded, and no network.
func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("it links several programs")
	}
	clone, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, filepath.Join(clone, "cmd", "logos-mcp")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "CLONE="+clone, "HOME="+env.WorkDir, "GOCACHE="+buildCache, "GOMODCACHE="+moduleCache,
				"GOPROXY=off", "PATH="+bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// mock SPEC runs logos-mcp mock, and sets $LOGOS_BASE_URL to what it prints.
			"mock": func(ts *testscript.TestScript, _ bool, args []string) {
				mock := exec.Command(filepath.Join(bin, "logos-mcp"), "mock", "--spec", ts.MkAbs(args[0]))
				mock.Env = []string{"HOME=" + ts.Getenv("HOME")}
				stdout, err := mock.StdoutPipe()
				ts.Check(err)
				ts.Check(mock.Start())
				ts.Defer(func() { _, _ = mock.Process.Kill(), mock.Wait() })
				url, err := bufio.NewReader(stdout).ReadString('\n')
				ts.Check(err)
				ts.Setenv("LOGOS_BASE_URL", strings.TrimSpace(url))
			},
		},
	})
}
