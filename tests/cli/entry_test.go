package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/pelletier/go-toml/v2"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// A server is an entry in a client's file.
type server struct {
	Command string
	Args    []string
	Env     map[string]any
	EnvVars []string `toml:"env_vars"`
}

func parseServers(path, text string) (map[string]server, error) {
	var file struct {
		MCPServers map[string]server `toml:"mcp_servers"`
		Servers    map[string]server
	}
	unmarshal := json.Unmarshal
	if strings.HasSuffix(path, ".toml") {
		unmarshal = toml.Unmarshal
	}
	err := unmarshal([]byte(text), &file)
	if file.Servers != nil {
		return file.Servers, err
	}
	return file.MCPServers, err
}

// registered returns an entry and the variables that it gives its command.
func registered(ts *testscript.TestScript, path, name string) (server, []string) {
	servers, err := parseServers(path, ts.ReadFile(path))
	ts.Check(err)
	s := servers[name]
	lookUp := func(reference string) string {
		return ts.Getenv(strings.TrimSuffix(strings.TrimPrefix(reference, "env:"), ":-"))
	}
	var env []string
	for name, value := range s.Env {
		text, _ := value.(string)
		env = append(env, name+"="+os.Expand(text, lookUp))
	}
	for _, name := range s.EnvVars {
		env = append(env, name+"="+ts.Getenv(name))
	}
	return s, env
}

// entry FILE NAME TOOL [VARIABLE=VALUE…] starts a registered server as its client
// would, from another folder, and prints a call's result. The server has only
// the entry's variables, on top of those that are given.
func entry(ts *testscript.TestScript, _ bool, args []string) {
	s, env := registered(ts, args[0], args[1])
	t := ts.Value(testKey{}).(*testing.T)
	command := exec.Command(s.Command, s.Args...)
	command.Env = slices.Concat([]string{"HOME=" + ts.Getenv("HOME")}, args[3:], env)
	command.Dir = t.TempDir()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	ts.Check(err)
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: args[2]})
	ts.Check(err)
	fmt.Fprintln(ts.Stdout(), harness.Texts(result))
}

// launch FILE NAME TOOL [VARIABLE=VALUE…] is entry, but prints the request and sends nothing.
func launch(ts *testscript.TestScript, _ bool, args []string) {
	s, env := registered(ts, args[0], args[1])
	command := exec.Command(s.Command, slices.Concat([]string{"call", args[2], "--dry-run"}, s.Args)...)
	command.Env = slices.Concat(args[3:], env)
	command.Stdout = ts.Stdout()
	command.Stderr = ts.Stderr()
	ts.Check(command.Run())
}

func TestSetupRunsAtOnceLoseNothing(t *testing.T) {
	for client, file := range map[string]string{"claude": ".mcp.json", "codex": ".codex/config.toml"} {
		project := t.TempDir()
		settings := []string{"--read-only", "--structured", "--mock", "--watch"}
		runs := [][]string{}
		for _, setting := range settings {
			runs = append(runs, []string{"--name", "shared", setting})
		}
		for i := range 12 {
			runs = append(runs, []string{"--name", fmt.Sprint("n", i)})
		}
		var commands []*exec.Cmd
		for _, run := range runs {
			command := harness.Command(t, append([]string{"setup", client}, run...)...)
			command.Dir = project
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			commands = append(commands, command)
		}
		for _, command := range commands {
			if err := command.Wait(); err != nil {
				t.Errorf("%v: %v", command.Args, err)
			}
		}

		path := filepath.Join(project, file)
		text, _ := os.ReadFile(path)
		servers, err := parseServers(path, string(text))
		if err != nil || len(servers) != 13 {
			t.Errorf("%s has %d entries (%v)", file, len(servers), err)
		}
		for _, setting := range settings {
			if !slices.Contains(servers["shared"].Args, setting) {
				t.Errorf("%s: %s was lost from %v", file, setting, servers["shared"].Args)
			}
		}
		for _, folder := range []string{project, filepath.Dir(path)} {
			left, _ := os.ReadDir(folder)
			if len(left) != 1 {
				t.Errorf("files left: %v", left)
			}
		}
	}
}
