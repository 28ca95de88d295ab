package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

func timeFeatures(out io.Writer) {
	fmt.Fprintln(out, "feature\tms\tpeak MB")
	timeStarts(out)
	timeCalls(out)
	timeScripts(out)
	timeCommands(out)
}

func timeStarts(out io.Writer) {
	// row times a fresh process up to its tool list, and the call if one is given.
	row := func(name string, runs int, call [2]string, args ...string) {
		var times, peaks []float64
		for range runs {
			c := start(append([]string{binary}, withBaseURL(args)...)...)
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
	for _, count := range []int{3, 30} {
		row(fmt.Sprintf("start: %d joined documents", count), 7, none, joined(count)...)
		row(fmt.Sprintf("start: %d mounts", count), 7, none, mounted(count)...)
	}
}

// joined returns the flags for so many copies of Petstore, each under a path of its own.
func joined(count int) []string {
	var flags []string
	for i := range count {
		moved := strings.ReplaceAll(string(must(os.ReadFile(petstore))), `    "/`, fmt.Sprintf(`    "/shop%d/`, i))
		flags = append(flags, "--spec", write(fmt.Sprintf("shop%d.json", i), moved))
	}
	return flags
}

func mounted(count int) []string {
	file := write("mount.env", "LOGOS_SPEC="+petstore+"\nLOGOS_BASE_URL="+apiURL+"\n")
	var flags []string
	for i := range count {
		flags = append(flags, "--mount", fmt.Sprintf("shop%d=%s", i, file))
	}
	return flags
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
	row("stdio: built-in read, 1 KB", 2000, "health", "{}", "--base-url", apiURL)
	row("stdio: compound of four parts", 500, "status", "{}", "--base-url", apiURL)
	row(fmt.Sprint("stdio: the same, each part ", partDelay), 11, "status", "{}", "--base-url", apiURL+"/slow")
	row("stdio: job, done at the first poll", 11, "query", `{"question":"q"}`, "--base-url", apiURL)
	row("stdio: search, GitHub", 200, "search_tools", `{"query":"merge a pull request"}`, "--spec", github, "--base-url", apiURL)
	row("stdio: search, Graph beta", 50, "search_tools", `{"query":"list my messages and then send a reply"}`, "--spec", graph, "--base-url", apiURL)
}

// withBaseURL points a bridge at the benchmark's API. A mount's file does that itself.
func withBaseURL(flags []string) []string {
	if slices.Contains(flags, "--mount") {
		return flags
	}
	return append([]string{"--base-url", apiURL}, flags...)
}

// timeScripts holds a script's cost against that of the same calls made directly.
func timeScripts(out io.Writer) {
	session := start(bridgeCommand()...)
	defer session.stop()
	row := func(name string, runs int, run func()) {
		fmt.Fprintf(out, "stdio: %s\t%.1f\t\n", name, timed(runs, run))
	}
	row("trivial script", 51, func() { session.call("call_read", `{"script":"return 1"}`) })
	row("1,000 calls, from a script", 7, func() {
		session.call("call_read", `{"script":"for (let i = 0; i < 1000; i++) await call('small')"}`)
	})
	row("1,000 calls, made directly", 7, func() {
		for range 1000 {
			session.call("small", "{}")
		}
	})
}

func timeCommands(out io.Writer) {
	row := func(name string, runs int, args ...string) {
		took := timed(runs, func() {
			program := command(append([]string{binary}, args...)...)
			program.Dir = scratch
			// A status of 1 is a verdict, such as a breaking change.
			if output, err := program.CombinedOutput(); err != nil && program.ProcessState.ExitCode() != 1 {
				check(fmt.Errorf("%s: %w: %s", name, err, output))
			}
		})
		fmt.Fprintf(out, "command line: %s\t%.1f\t\n", name, took)
	}
	row("call status --mock", 21, "call", "status", "--mock")
	row("call with a key command", 21, "call", "health", "--base-url", apiURL, "--key-command", "echo "+key)
	row("doctor, council", 7, "doctor", "--base-url", apiURL)
	row("doctor, GitHub", 3, "doctor", "--base-url", apiURL, "--spec", github)
	row("diff, GitHub with its Enterprise Cloud", 3, "diff", github, outside("@octokit/openapi/generated/ghec.json"))
	for _, size := range []int{1e6, 1e7} {
		write(".mcp.json", rows(size))
		row(fmt.Sprintf("setup in a file of %d MB", size/1e6), 3, "setup", "claude", "--base-url", apiURL)
	}
}
