// Package cli_test runs transcripts of the command line. Beside testscript's
// own commands they have api, certs, exits, start, size, entry and launch.
package cli_test

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

const pets = `openapi: 3.0.3
info: {title: Pet Shop, version: "1"}
paths:
  /pets:
    get: {operationId: listPets, summary: List the pets}
    delete: {operationId: clearPets, summary: Remove every pet}
`

func TestScripts(t *testing.T) {
	binary := harness.Binary(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Values[binaryKey{}], env.Values[testKey{}] = binary, t
			return os.WriteFile(filepath.Join(env.WorkDir, "pets.yaml"), []byte(pets), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"api": api, "certs": certs, "exits": exits, "fill": fill, "start": start, "size": size, "entry": entry, "launch": launch},
	})
}

type (
	binaryKey struct{}
	testKey   struct{}
)

// exits CODE ARG… runs logos-mcp and wants that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec("logos-mcp", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

// start VARIABLE ARG… leaves logos-mcp running, and keeps the first URL that it prints.
func start(ts *testscript.TestScript, _ bool, args []string) {
	command := exec.Command(ts.Value(binaryKey{}).(string), args[1:]...)
	command.Env, command.Dir = []string{"HOME=" + ts.Getenv("HOME")}, ts.MkAbs(".")
	output, err := command.StdoutPipe()
	ts.Check(err)
	command.Stderr = command.Stdout
	ts.Check(command.Start())
	ts.Defer(func() { _, _ = command.Process.Kill(), command.Wait() })
	line, err := bufio.NewReader(output).ReadString('\n')
	ts.Check(err)
	ts.Setenv(args[0], regexp.MustCompile(`http\S+`).FindString(line))
}

// fill FILE… replaces each @NAME@ in the files with that variable's value.
func fill(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text := regexp.MustCompile(`@\w+@`).ReplaceAllStringFunc(ts.ReadFile(file), func(name string) string {
			return ts.Getenv(strings.Trim(name, "@"))
		})
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o600))
	}
}

// size MIN MAX bounds the characters on stdout.
func size(ts *testscript.TestScript, _ bool, args []string) {
	least, _ := strconv.Atoi(args[0])
	most, _ := strconv.Atoi(args[1])
	if n := utf8.RuneCountInString(ts.ReadFile("stdout")); n < least || n > most {
		ts.Fatalf("stdout has %d characters", n)
	}
}
