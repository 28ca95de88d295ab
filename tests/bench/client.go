package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// A client speaks MCP to a server process, and does as little else as it can.
type client struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	id      int
	// started is the time from exec to the tool list, and list is that list.
	started time.Duration
	list    gjson.Result
}

func command(argv ...string) *exec.Cmd {
	c := exec.Command(argv[0], argv[1:]...)
	c.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + scratch, "FASTMCP_CHECK_FOR_UPDATES=off", "FASTMCP_LOG_LEVEL=ERROR", "VERBOSE=false", "BENCH_KEY=" + key}
	return c
}

func start(argv ...string) *client {
	c := &client{command: command(argv...)}
	c.in = must(c.command.StdinPipe())
	c.out = bufio.NewReaderSize(must(c.command.StdoutPipe()), 16<<20)
	began := time.Now()
	check(c.command.Start())
	c.send("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	c.receive()
	must(io.WriteString(c.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"))
	c.send("tools/list", "{}")
	list := c.receive()
	c.started, c.list = time.Since(began), gjson.GetBytes(list, "result")
	return c
}

func (c *client) send(method, params string) {
	c.id++
	must(io.WriteString(c.in, `{"jsonrpc":"2.0","id":`+strconv.Itoa(c.id)+`,"method":"`+method+`","params":`+params+"}\n"))
}

// receive returns the next reply, which is valid until the one after.
func (c *client) receive() []byte {
	for {
		line := must(c.out.ReadSlice('\n'))
		ends := append(bytes.Clone(line[:min(len(line), 60)]), line[max(0, len(line)-60):]...)
		if bytes.Contains(ends, []byte(`"isError":true`)) || bytes.Contains(ends, []byte(`"error":{`)) {
			check(fmt.Errorf("%s failed: %.300s", c.command.Path, line))
		}
		if !bytes.Contains(ends, []byte(`"method":`)) {
			return line
		}
	}
}

func params(tool, arguments string) string {
	return `{"name":"` + tool + `","arguments":` + arguments + "}"
}

func (c *client) call(tool, arguments string) []byte {
	c.send("tools/call", params(tool, arguments))
	return c.receive()
}

// callAtOnce sends every call without waiting for a reply.
func (c *client) callAtOnce(count int, tool, arguments string) {
	var sender sync.WaitGroup
	sender.Go(func() {
		for range count {
			c.send("tools/call", params(tool, arguments))
		}
	})
	for range count {
		c.receive()
	}
	sender.Wait()
}

// rate returns calls a second, with 16 in flight.
func (c *client) rate(tool string, length time.Duration) float64 {
	const inFlight = 16
	began, done := time.Now(), 0
	for range inFlight {
		c.send("tools/call", params(tool, "{}"))
	}
	for ; time.Since(began) < length; done++ {
		c.receive()
		c.send("tools/call", params(tool, "{}"))
	}
	for range inFlight {
		c.receive()
	}
	return float64(done+inFlight) / time.Since(began).Seconds()
}

func (c *client) stop() float64 { return stop(c.command) }

// stop ends a process and returns its peak resident memory in MB, on Linux.
func stop(program *exec.Cmd) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", program.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	kilobytes, _ := strconv.ParseFloat(append(strings.Fields(peak), "0")[0], 64)
	_ = program.Process.Kill()
	_ = program.Wait()
	return kilobytes * 1024 / 1e6
}
