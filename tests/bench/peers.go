package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

const rounds = 7

type contender struct {
	name    string
	argv    func(spec string) []string
	samples map[string][]float64
}

func contenders() []*contender {
	floor := filepath.Join(scratch, "floor")
	build := exec.Command("go", "build", "-o", floor, "./tests/bench/floor")
	build.Dir, build.Env = harness.Root(), append(os.Environ(), "CGO_ENABLED=0")
	check(build.Run())
	all := []*contender{
		{name: "logos-mcp", argv: func(spec string) []string { return []string{binary, "--spec", spec, "--base-url", apiURL} }},
		{name: "ivotoby", argv: func(spec string) []string {
			return []string{"node", outside("@ivotoby/openapi-mcp-server/bin/mcp-server.js"), "--api-base-url", apiURL, "--openapi-spec", spec}
		}},
		{name: "floor", argv: func(string) []string { return []string{floor, apiURL} }},
	}
	if python, err := exec.LookPath(harness.Cache("fastmcp", "bin", "python")); err == nil {
		all = append(all, &contender{name: "FastMCP", argv: func(spec string) []string {
			return []string{python, filepath.Join(harness.Root(), "tests", "bench", "peer.py"), spec, apiURL}
		}})
	}
	return all
}

var measures = []struct {
	name         string
	moreIsBetter bool
}{
	{"added µs, 1 KB", false}, {"added µs, 40 KB", false}, {"calls/s, 1 KB", true}, {"calls/s, 40 KB", true},
	{"Petstore: ms to list", false}, {"GitHub: ms to list", false}, {"GitHub: peak MB", false}, {"GitHub: list bytes", false},
}

// comparePeers takes turns, so that a slow moment hits every contender alike.
func comparePeers(out io.Writer) {
	all := contenders()
	clients := make([]*client, len(all))
	for i, c := range all {
		c.samples, clients[i] = map[string][]float64{}, start(c.argv(spec)...)
		defer clients[i].stop()
		for _, tool := range []string{"small", "large"} {
			if reply := clients[i].call(tool, "{}"); !bytes.Contains(reply, []byte("zinc plated")) {
				check(fmt.Errorf("%s gave a wrong answer: %.200s", c.name, reply))
			}
			clients[i].rate(tool, time.Second) // warms a JIT
		}
	}
	for range rounds {
		for i, c := range all {
			c.measureCalls(clients[i], "small", "1 KB")
			c.measureCalls(clients[i], "large", "40 KB")
			c.measureStarts()
		}
	}
	fmt.Fprintf(out, "median of %d\t", rounds)
	for _, c := range all {
		fmt.Fprint(out, c.name, "\t")
	}
	fmt.Fprintln(out, "ivotoby : us")
	for _, m := range measures {
		fmt.Fprint(out, m.name, "\t")
		for _, c := range all {
			fmt.Fprintf(out, "%.1f\t", median(c.samples[m.name]))
		}
		ratio := median(all[1].samples[m.name]) / median(all[0].samples[m.name])
		if m.moreIsBetter {
			ratio = 1 / ratio
		}
		fmt.Fprintf(out, "%.1fx\n", ratio)
	}
}

func (c *contender) record(measure string, value float64) {
	c.samples[measure] = append(c.samples[measure], value)
}

func (c *contender) measureCalls(session *client, tool, size string) {
	direct := timed(300, func() {
		response := must(http.Get(apiURL + "/" + tool)) //nolint:bodyclose // on the next line
		must(io.Copy(io.Discard, response.Body))
		check(response.Body.Close())
	})
	c.record("added µs, "+size, 1000*(timed(300, func() { session.call(tool, "{}") })-direct))
	c.record("calls/s, "+size, session.rate(tool, 500*time.Millisecond))
}

func (c *contender) measureStarts() {
	small := start(c.argv(petstore)...)
	small.stop()
	c.record("Petstore: ms to list", milliseconds(small.started))
	large := start(c.argv(github)...)
	c.record("GitHub: peak MB", large.stop())
	c.record("GitHub: ms to list", milliseconds(large.started))
	c.record("GitHub: list bytes", float64(len(large.list.Raw)))
}
