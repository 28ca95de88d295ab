//go:build external

package docs_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/sjson"

	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/mock"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// prelude fits the commands to a test. A server runs on a free port until it
// says where it is, a login until it prints its URL, and make only plans, since this test is one of its steps.
const prelude = `set -e
make() { command make -C "$CLONE" -n "$@" >/dev/null; }
go() { case "$*" in *" ./cmd/logos-mcp "* | *" ./cmd/..."*) command go -C "$CLONE" "$@" ;; *) command go "$@" ;; esac; }
logos-mcp() {
	case "$*" in
	*--http* | *--listen*)
		coproc server { exec logos-mcp $(sed -E 's/(--http|--listen) [0-9]+/\1 0/' <<<"$*") 2>&1; }
		read -r line <&"${server[0]}" && kill "$server_PID"
		wait || true
		[[ $line == *http://127.0.0.1:* ]] || { echo "$line" && return 1; } ;;
	login*)
		coproc login { exec logos-mcp "$@" --no-browser 2>&1; }
		grep -q code_challenge <&"${login[0]}" || return 1
		kill "$login_PID"
		wait || true ;;
	diff* | doctor*) command logos-mcp "$@" || [ $? = 1 ] ;;
	*) command logos-mcp "$@" ;;
	esac
}
`

// TestCommands runs each sh and console block. In a console block's output, "…"
// stands for any text.
func TestCommands(t *testing.T) {
	api := driftedCouncil(t)
	for _, page := range pages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			for _, block := range blocks(read(t, page)) {
				script, want := block[2], "…"
				if block[1] == "console" {
					prompt := regexp.MustCompile(`(?m)^\$ (.*\n)`)
					script, want = "", strings.ReplaceAll(prompt.ReplaceAllString(block[2], ""), "http://localhost:8051", api)
					for _, command := range prompt.FindAllStringSubmatch(block[2], -1) {
						script += command[1]
					}
				} else if block[1] != "sh" {
					continue
				}
				command := shell(t, prelude+strings.ReplaceAll(script, "http://localhost:8051", api), api)
				writeFiles(t, read(t, page), command.Dir)
				output, err := command.CombinedOutput()
				words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
				pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(words(want)), "…", ".*") + "$"
				if err != nil || !regexp.MustCompile(pattern).MatchString(words(string(output))) {
					t.Errorf("%s\ngave (%v):\n%s", block[2], err, output)
				}
			}
		})
	}
}

// writeFiles saves each block that opens with its file's name in a comment.
func writeFiles(t *testing.T, page, folder string) {
	for _, block := range blocks(page) {
		name := regexp.MustCompile(`^# (\w+\.(?:yaml|env))\n`).FindStringSubmatch(block[2])
		if name == nil {
			continue
		}
		if err := os.WriteFile(filepath.Join(folder, name[1]), []byte(block[2]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// shell returns bash in a new project folder, beside a link to the clone.
func shell(t *testing.T, script, api string) *exec.Cmd {
	home := t.TempDir()
	project, testdata := filepath.Join(home, "project"), filepath.Join(harness.Root(), "tests", "docs", "testdata")
	if err := os.Mkdir(project, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{
		"../logos-mcp": harness.Root(), "api.github.com.json": harness.Cache("npm/node_modules/@octokit/openapi/generated/api.github.com.json"),
		"pets.yaml": testdata + "/pets.yaml", "shop.yaml": testdata + "/pets.yaml",
		"new.yaml": testdata + "/new.yaml",
	} {
		if err := os.Symlink(target, filepath.Join(project, name)); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command("bash", "-c", script)
	command.Dir, command.Env = project, harness.GoEnv(t, home)
	command.Env = append(command.Env, "CLONE="+harness.Root(), "PATH="+filepath.Dir(harness.Binary(t))+":"+os.Getenv("PATH"),
		"COCKPIT_BASE_URL="+api+"/api", "LOGOS_API_KEY=a-logos-key", "LOGOS_HTTP_TOKEN=a-token", "SHOP_KEY=key")
	return command
}

// driftedCouncil serves the mock, with the live document that docs/drift.md shows.
func driftedCouncil(t *testing.T) string {
	handler, err := mock.New(council.Catalog())
	if err != nil {
		t.Fatal(err)
	}
	live := string(council.Catalog().Document())
	for path, value := range map[string]string{
		"paths./weather": `{"get":{}}`,
		`paths./scout/\{component\}/decide.post.requestBody.content.application/json.schema`: `{"required":["decision","reason"],"properties":{"decision":{},"notes":{},"reason":{}}}`,
	} {
		if live, err = sjson.SetRaw(live, path, value); err != nil {
			t.Fatal(err)
		}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	})
	mux.HandleFunc("/openapi.json", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(live)) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}
