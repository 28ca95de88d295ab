package setup

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEditedText(t *testing.T) {
	small := Entry{Name: "s", Command: "new", Secrets: []string{"KEY"}, Timeout: 90 * time.Second}
	far := Entry{Name: "s", URL: "https://b.example/mcp"}
	open := Entry{Name: "s", URL: far.URL, UnwantedTokenVar: "T"}
	const network = "'HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'http_proxy', 'https_proxy', 'no_proxy', 'SSL_CERT_FILE', 'SSL_CERT_DIR'"
	const newTOML = "[mcp_servers.s]\ncommand = 'new'\nargs = []\nenv_vars = ['KEY', " + network + "]\nrequired = true\nstartup_timeout_sec = 90\ntool_timeout_sec = 90\n"
	const newJSON = "{\n  \"mcpServers\": {\n    \"s\": {\n      \"url\": \"https://b.example/mcp\"\n    }\n  }\n}\n"
	for _, c := range []struct {
		name, client string
		entry        Entry // the zero value removes
		text, want   string
	}{
		{"empty JSON", "cursor", far, "", newJSON},
		{"only a comment", "cursor", far, "// mine", "// mine\n" + newJSON},
		{
			"tabs and a last comment", "cursor", far,
			"{\n\t\"a\": 1 // one\n} // end",
			"{\n\t\"a\": 1, // one\n\t\"mcpServers\": {\n\t\t\"s\": {\n\t\t\t\"url\": \"https://b.example/mcp\"\n\t\t}\n\t}\n} // end",
		},
		{
			"the user's keys, secret and longer time-out", "gemini", small,
			`{"mcpServers": {"s": {"timeout": 1e6, "command": /* c */ "old", "env": {"KEY": "mine", "X": "1"}, "includeTools": ["a"]}}}`,
			`{"mcpServers": {"s": {"timeout": 1e6, "command": /* c */ "new", "env": {"KEY": "mine", "X": "1"}, "includeTools": ["a"], "args": []}}}`,
		},
		{
			"a shorter time-out and a stale URL", "gemini", small,
			`{"mcpServers": {"s": {"type": "sse", "url": "u", "timeout": 5000}}}`,
			`{"mcpServers": {"s": {"timeout": 90000, "command": "new", "args": [], "env": {"KEY": "${KEY}"}}}}`,
		},
		{
			"headers stay with their origin", "cursor", Entry{Name: "s", URL: far.URL, TokenVar: "T"},
			`{"mcpServers": {"s": {"url": "https://b.example/old", "headers": {"X-Key": "k", "authorization": "old"}}}}`,
			`{"mcpServers": {"s": {"url": "https://b.example/mcp", "headers": {"X-Key": "k", "authorization": "old"}}}}`,
		},
		{
			"an unwanted token goes", "cursor", open,
			`{"mcpServers": {"s": {"url": "https://b.example/mcp", "headers": {"Authorization": "Bearer ${env:T}"}}}}`,
			`{"mcpServers": {"s": {"url": "https://b.example/mcp"}}}`,
		},
		{
			"an unwanted token goes from TOML", "codex", open,
			"[mcp_servers.s]\nurl = 'https://b.example/mcp'\nbearer_token_env_var = 'T'\nrequired = true\n",
			"[mcp_servers.s]\nurl = 'https://b.example/mcp'\nrequired = true\n",
		},
		{
			"the user's own token stays", "cursor", open,
			`{"mcpServers": {"s": {"url": "https://b.example/old", "headers": {"Authorization": "Bearer ${env:MINE}"}}}}`,
			`{"mcpServers": {"s": {"url": "https://b.example/mcp", "headers": {"Authorization": "Bearer ${env:MINE}"}}}}`,
		},
		{
			"the user's own start and listed variable", "codex", small,
			"[mcp_servers.s]\nrequired = false\nstartup_timeout_ms = 5000\nenv_vars = [{name = 'KEY'}]\n",
			"[mcp_servers.s]\nrequired = false\nstartup_timeout_ms = 90000\nenv_vars = [{name = 'KEY'}, " + network + "]\n" +
				"command = 'new'\nargs = []\ntool_timeout_sec = 90\n",
		},
		{
			"headers do not follow to another origin", "cursor", far,
			`{"mcpServers": {"s": {"url": "https://a.example/mcp", "headers": {"X-Key": "k"}}}}`,
			`{"mcpServers": {"s": {"url": "https://b.example/mcp"}}}`,
		},
		{"duplicates go", "cursor", Entry{}, `{"mcpServers": {"s": {}, "a": {}, "s": {}}}`, `{"mcpServers": {"a": {}}}`},
		{"the only entry goes", "cursor", Entry{}, newJSON, "{\n  \"mcpServers\": {}\n}\n"},
		{
			"comments beside an entry stay", "cursor", Entry{},
			"{\"mcpServers\": {\n  // one\n  \"s\": {},\n  // two\n  \"a\": {}\n}}",
			"{\"mcpServers\": {\n  // one\n  // two\n  \"a\": {}\n}}",
		},
		{"mixed line endings", "cursor", Entry{}, "{\"mcpServers\": {\n\"a\": {},\r\n\"s\": {}\n}}", "{\"mcpServers\": {\n\"a\": {}\n}}"},
		{"empty TOML", "codex", small, "", newTOML},
		{"no last line ending", "codex", small, "a = nan", "a = nan\n\n" + newTOML},
		{
			"the user's keys in TOML", "codex", small,
			"[mcp_servers.\"s\"] # mine\n  command = \"old\" # why\n  env_vars = [\"X\"]\n  tool_timeout_sec = 600.0\n\n[mcp_servers.s.env]\nA = \"1\"\n",
			"[mcp_servers.\"s\"] # mine\n  command = 'new' # why\n  env_vars = ['X', 'KEY', " + network + "]\n  tool_timeout_sec = 600.0\n" +
				"  args = []\n  required = true\n  startup_timeout_sec = 90\n\n[mcp_servers.s.env]\nA = \"1\"\n",
		},
		{
			"a stale sub-table", "codex", far,
			"[mcp_servers.s]\ncommand = 'old'\nenabled = true\n\n[mcp_servers.s.env]\nA = '1'\n\n# next\n[tui]\n",
			"[mcp_servers.s]\nenabled = true\nurl = 'https://b.example/mcp'\n\n# next\n[tui]\n",
		},
		{"dotted keys", "codex", far, "mcp_servers.s.command = 'old'\n[tui]\n", "mcp_servers.s.url = 'https://b.example/mcp'\n[tui]\n"},
		{
			"an inline entry", "codex", far,
			"[mcp_servers]\ns = { command = 'old', enabled = true, env = { A = '1' } } # mine\n",
			"[mcp_servers]\ns = { enabled = true, url = 'https://b.example/mcp' } # mine\n",
		},
		{"inline servers", "codex", far, "mcp_servers = { a = {} }\n", "mcp_servers = { s.url = 'https://b.example/mcp', a = {} }\n"},
		{"an inline entry goes", "codex", Entry{}, "mcp_servers = { a = {}, s.url = 'u', s.enabled = true }\n", "mcp_servers = { a = {} }\n"},
		{"a split entry goes", "codex", Entry{}, "[mcp_servers.s]\n# mine\nurl = 'u'\n[tui]\n[mcp_servers.s.tools.a]\nb = 1\n", "[tui]\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			target := project(t, c.client, c.text)
			change, err := Remove(target, "s")
			if c.entry.Name != "" {
				change, err = Add(target, c.entry)
			}
			check(t, err)
			check(t, change.Apply())
			if got := read(change.Path); got != c.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}

// FuzzEdit holds any file to the contract: a refusal names the line; otherwise the argument arrives as given,
// a second run changes nothing, and removal leaves the rest.
func FuzzEdit(f *testing.F) {
	for i, name := range []string{"claude-project.json", "codex.toml", "gemini.json", "cursor.json", "vscode.json"} {
		f.Add(uint8(i), sample(name), `a "b" \c`, i%2 == 0)
	}
	f.Add(uint8(0), "{\"mcpServers\":{\"logos\":{\"url\":\"u\" /*a*/ , // b\r\n\"env\":{/**/},},/*c*/}}", "$A", false)
	f.Add(uint8(1), "mcp_servers = {logos = {url = 'u', env.A = '1'}, b = {}}", "'''", false)
	f.Add(uint8(1), "[mcp_servers]\r\nlogos.command = 'c' # d\r\n[mcp_servers.logos.env]\r\n", "", true)
	f.Fuzz(func(t *testing.T, which uint8, text, arg string, far bool) {
		c, e := must(clientNamed(Clients[int(which)%len(Clients)])), local
		if e.Args = []string{arg}; far {
			e = remote
		}
		if c.checkLiteral(arg) != nil {
			return
		}
		doc := parse("file", text, c.format)
		before, at := doc.root, keyPath{c.servers, e.Name}
		get[object](doc, at)
		foreign := doc.err == nil && get[any](doc, at) == nil
		if c.register(doc, e); doc.err != nil {
			if foreign || !strings.HasPrefix(doc.err.Error(), "file:") || strings.HasPrefix(doc.err.Error(), "file:0") {
				t.Fatal(doc.err)
			}
			return
		}

		again := parse("file", doc.text, c.format)
		if c.register(again, e); again.err != nil || again.text != doc.text {
			t.Fatalf("second run: %v\n%s", again.err, again.text)
		}
		if got := get[array](again, at.to("args")); !far && !slices.Equal(got, array{arg}) {
			t.Fatalf("args = %q", got)
		}
		if foreign && !isSubsequence(strings.TrimPrefix(text, byteOrderMark), doc.text) {
			t.Fatalf("bytes were lost:\n%s", doc.text)
		}
		if again.remove(at); again.err != nil || !same(again.root, with(before, at, nil)) {
			t.Fatalf("removal: %v\n%s", again.err, again.text)
		}
	})
}

func isSubsequence(part, whole string) bool {
	for i := range len(whole) {
		if part != "" && part[0] == whole[i] {
			part = part[1:]
		}
	}
	return part == ""
}
