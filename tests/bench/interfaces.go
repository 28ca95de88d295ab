package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A task is a call whose usual size is 1.
type task struct {
	name, tool string
	arguments  func(size int) string
}

func tasks() []task {
	scaled := func(format string, usual int) func(int) string {
		return func(size int) string { return fmt.Sprintf(format, usual*size) }
	}
	script := func(source string, usual int) func(int) string {
		return scaled(`{"tools":["store"],"script":`+tree.Quote(source)+"}", usual)
	}
	file := func(size int) string {
		return `{"file":{"filename":"rows.json","text":` + tree.Quote(rows(1e6*size)) + "}}"
	}
	return []task{
		{name: "read 4 KB", tool: "rows", arguments: scaled(`{"bytes":%d}`, 4e3)},
		{name: "cut 3 MB", tool: "rows", arguments: scaled(`{"bytes":%d}`, 3e6)},
		{name: "pick fields of 3 MB", tool: "rows", arguments: scaled(`{"bytes":%d,"_fields":"items.id"}`, 3e6)},
		{name: "drop a pattern from 3 MB", tool: "rows", arguments: scaled(`{"bytes":%d,"_fields":"-**.*ed"}`, 3e6)},
		{name: "mask each row of 3 MB", tool: "rows", arguments: scaled(`{"bytes":%d,"form":"leaky"}`, 3e6)},
		{name: "3 MB of JSON Lines", tool: "rows", arguments: scaled(`{"bytes":%d,"form":"lines"}`, 3e6)},
		{name: "hold a write's 3 MB", tool: "store", arguments: scaled(`{"bytes":%d}`, 3e6)},
		{name: "stream of 1,000 events", tool: "events", arguments: scaled(`{"count":%d}`, 1000)},
		{name: "check and send 1 MB", tool: "upload", arguments: func(size int) string { return rows(1e6 * size) }},
		{name: "upload a file of 1 MB", tool: "attach", arguments: file},
		{name: "script of 100 reads", tool: "call_write", arguments: script(`for (let i = 0; i < %d; i++) await call("small")`, 100)},
		{name: "script of 10 writes", tool: "call_write", arguments: script(`for (let i = 0; i < %d; i++) await call("store", {bytes: 1000})`, 10)},
		{name: "script over 10 pages", tool: "call_write", arguments: script(`return (await items("pages", {count: %d})).length`, 10)},
		{name: "script groups 1 MB", tool: "call_write", arguments: script(
			`return Object.keys(Object.groupBy((await call("rows", {bytes: %d})).items, row => row.price)).length`, 1e6)},
	}
}

// bridgeCommand returns the words that start a bridge with every feature that the tasks use.
func bridgeCommand(more ...string) []string {
	flags := []string{"--spec", spec, "--base-url", apiURL, "--key-env", "BENCH_KEY", "--scripts", "on", "--stream-max-chunks", "10000"}
	return append(append([]string{binary}, more...), flags...)
}

// timeInterfaces times each task at its usual size and at ten times that, through each interface.
func timeInterfaces(out io.Writer) {
	server, endpoint := startHTTP()
	defer stop(server)
	library := newLibrary()
	defer library.Close()
	fmt.Fprintln(out, "ms\tsize\tstdio\tHTTP\tcommand line\tlibrary\tstdio: peak MB")
	for _, t := range tasks() {
		for _, size := range []int{1, 10} {
			arguments := t.arguments(size)
			session := start(bridgeCommand()...)
			fmt.Fprintf(out, "%s\t%dx\t", t.name, size)
			for _, run := range []func(){
				func() { session.call(t.tool, arguments) },
				func() { post(endpoint, t.tool, arguments) },
				func() { callByCommand(t.tool, arguments) },
				func() { callByLibrary(library, t.tool, arguments) },
			} {
				run()
				fmt.Fprintf(out, "%.2f\t", timed(7, run))
			}
			fmt.Fprintf(out, "%.0f\n", session.stop())
		}
	}
}

func startHTTP() (server *exec.Cmd, endpoint string) {
	server = command(bridgeCommand("--http", "0", "--no-auth")...)
	log := bufio.NewReader(must(server.StderrPipe()))
	check(server.Start())
	_, endpoint, _ = strings.Cut(strings.TrimSpace(must(log.ReadString('\n'))), "url=")
	return server, endpoint
}

func post(endpoint, tool, arguments string) {
	message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":` + params(tool, arguments) + "}"
	r := must(http.NewRequest(http.MethodPost, endpoint, strings.NewReader(message)))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"}}
	response := must(http.DefaultClient.Do(r)) //nolint:bodyclose // on the next line
	defer response.Body.Close()
	body := string(must(io.ReadAll(response.Body)))
	if !strings.Contains(body, `"content"`) || strings.Contains(body, `"isError":true`) {
		check(fmt.Errorf("HTTP: %.300s", body))
	}
}

func callByCommand(tool, arguments string) {
	program := command(bridgeCommand("call", tool, "-")...)
	program.Stdin = strings.NewReader(arguments)
	var log strings.Builder
	program.Stderr = &log
	if err := program.Run(); err != nil {
		check(fmt.Errorf("command line: %w: %.300s", err, log.String()))
	}
}

func newLibrary() *bridge.Bridge {
	return must(bridge.New(must(openapi.Load(context.Background(), catalog.Source{Location: spec})), bridge.Options{
		BaseURL:     apiURL,
		Credentials: bridge.Credentials{Key: key},
		Scripts:     bridge.ScriptsOn,
		Limits:      bridge.Limits{StreamMaxChunks: 10_000},
	}))
}

func callByLibrary(b *bridge.Bridge, tool, arguments string) {
	if result := b.Call(context.Background(), tool, []byte(arguments)); result.IsError {
		check(fmt.Errorf("library: %s", result.Text))
	}
}
