package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func timeFeatures(out io.Writer) {
	fmt.Fprintln(out, "feature\tms\tpeak MB")
	timeStarts(out)
	timeCalls(out)
	timeScripts(out)
	timeInterfaces(out)
}

func timeStarts(out io.Writer) {
	// row times a fresh process up to its tool list, and the call if one is given.
	row := func(name string, runs int, call [2]string, args ...string) {
		var times, peaks []float64
		for range runs {
			c := start(append([]string{binary, "--base-url", apiURL}, args...)...)
			if began := time.Now(); call[0] != "" {
				c.call(call[0], call[1])
				c.started += time.Since(began)
			}
			times, peaks = append(times, milliseconds(c.started)), append(peaks, c.stop())
		}
		fmt.Fprintf(out, "%s\t%.1f\t%.0f\n", name, median(times), median(peaks))
	}
	var none [2]string
	search := [2]string{"search_tools", `{"query":"list the open issues of a user"}`}
	overlay := write("overlay.json", `{"overlay":"1.0.0","actions":[{"target":"$.paths.*.delete","update":{"x-mcp":{"hide":true}}}]}`)
	row("start: council", 21, none)
	row("start: officium", 21, none, "--api", "officium")
	row("start and call: GitHub, 13 MB", 7, [2]string{"repos_get", `{"owner":"a","repo":"b"}`}, "--spec", github)
	row("start and call: Graph beta, 47 MB", 3, [2]string{"me_user_get_user", `{}`}, "--spec", graph)
	row("start and search: GitHub", 7, search, "--spec", github)
	row("start and search: Graph beta", 3, search, "--spec", graph)
	row("start: GitHub, every tool listed", 3, none, "--spec", github, "--mode", "tools")
	row("start: GitHub with an overlay", 3, none, "--spec", github, "--overlay", overlay)
	row("start: Graph beta with an overlay", 3, none, "--spec", graph, "--overlay", overlay)
	row("start: Petstore as YAML", 21, none, "--spec", outside("@readme/oas-examples/3.0/yaml/petstore.yaml"))
	row("start: GitHub as YAML", 3, none, "--spec", asYAML(github))
}

func asYAML(path string) string {
	var plain any
	check(yaml.Unmarshal(must(os.ReadFile(path)), &plain))
	return write("document.yaml", string(must(yaml.Marshal(plain))))
}

func timeCalls(out io.Writer) {
	row := func(name string, runs int, tool, arguments string, args ...string) {
		c := start(append([]string{binary}, args...)...)
		c.call(tool, arguments)
		fmt.Fprintf(out, "%s\t%.2f\t%.0f\n", name, timed(runs, func() { c.call(tool, arguments) }), c.stop())
	}
	ours := []string{"--spec", spec, "--base-url", apiURL, "--stream-max-chunks", "10000"}
	row("stdio: built-in read, 1 KB", 2000, "health", "{}", "--base-url", apiURL)
	row("stdio: compound of four parts", 500, "status", "{}", "--base-url", apiURL)
	row(fmt.Sprint("stdio: the same, each part ", partDelay), 11, "status", "{}", "--base-url", apiURL+"/slow")
	row("stdio: job, done at the first poll", 11, "query", `{"question":"q"}`, "--base-url", apiURL)
	row("stdio: search, GitHub", 200, "search_tools", `{"query":"merge a pull request"}`, "--spec", github)
	for _, scale := range []int{1, 10} {
		row(fmt.Sprintf("stdio: stream of %d events", 1000*scale), 21, "events", fmt.Sprintf(`{"count":%d}`, 1000*scale), ours...)
		row(fmt.Sprintf("stdio: cut %d MB", 3*scale), 7, "rows", fmt.Sprintf(`{"bytes":%d}`, 3e6*scale), ours...)
		row(fmt.Sprintf("stdio: _fields on %d MB", 3*scale), 7, "rows", fmt.Sprintf(`{"bytes":%d,"_fields":"items.id"}`, 3e6*scale), ours...)
		row(fmt.Sprintf("stdio: check and send %d MB", scale), 7, "upload", rows(1e6*scale), ours...)
	}
}

func timeScripts(out io.Writer) {
	c := start(binary, "--spec", spec, "--base-url", apiURL, "--scripts", "on")
	defer c.stop()
	row := func(name string, runs int, script string) {
		arguments := `{"script":` + tree.Quote(script) + "}"
		fmt.Fprintf(out, "%s\t%.1f\t\n", name, timed(runs, func() { c.call("call_read", arguments) }))
	}
	row("stdio: trivial script", 51, "return 1")
	fmt.Fprintf(out, "stdio: 1,000 calls, made directly\t%.1f\t\n", timed(7, func() {
		for range 1000 {
			c.call("small", "{}")
		}
	}))
	row("stdio: 1,000 calls, from a script", 7, `for (let i = 0; i < 1000; i++) await call("small")`)
	for _, megabytes := range []int{1, 10} {
		row(fmt.Sprintf("stdio: script groups %d MB", megabytes), 3,
			fmt.Sprintf(`return Object.keys(Object.groupBy((await call("rows", {bytes: %de6})).items, row => row.price)).length`, megabytes))
	}
}

func timeInterfaces(out io.Writer) {
	server := command(binary, "--spec", spec, "--base-url", apiURL, "--http", "0", "--no-auth")
	log := bufio.NewReader(must(server.StderrPipe()))
	check(server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	_, endpoint, _ := strings.Cut(strings.TrimSpace(must(log.ReadString('\n'))), "url=")
	b := must(bridge.New(must(openapi.Load(context.Background(), catalog.Source{Location: spec})), bridge.Options{BaseURL: apiURL}))
	for _, size := range [][2]string{{"small", "1 KB"}, {"large", "40 KB"}} {
		fmt.Fprintf(out, "HTTP: read, %s\t%.2f\t\n", size[1], timed(1000, func() { post(endpoint, size[0]) }))
		fmt.Fprintf(out, "library: read, %s\t%.2f\t\n", size[1], timed(1000, func() {
			if result := b.Call(context.Background(), size[0], nil); result.IsError {
				check(fmt.Errorf("library: %s", result.Text))
			}
		}))
		fmt.Fprintf(out, "command line: call, %s\t%.1f\t\n", size[1], timed(21, func() {
			check(command(binary, "call", size[0], "--spec", spec, "--base-url", apiURL).Run())
		}))
	}
	fmt.Fprintf(out, "command line: call status --mock\t%.1f\t\n", timed(21, func() { check(command(binary, "call", "status", "--mock").Run()) }))
	fmt.Fprintf(out, "command line: diff, GitHub with its Enterprise Cloud\t%.1f\t\n", timed(3, func() {
		if diff := command(binary, "diff", github, outside("@octokit/openapi/generated/ghec.json")); diff.Run() != nil && diff.ProcessState.ExitCode() != 1 {
			check(fmt.Errorf("diff: %s", diff.ProcessState))
		}
	}))
}

func post(endpoint, tool string) {
	r := must(http.NewRequest(http.MethodPost, endpoint, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":`+params(tool, "{}")+"}")))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"}}
	response := must(http.DefaultClient.Do(r)) //nolint:bodyclose // on the next line
	defer response.Body.Close()
	if body := string(must(io.ReadAll(response.Body))); !strings.Contains(body, "zinc plated") {
		check(fmt.Errorf("HTTP: %.200s", body))
	}
}
