//go:build unix

package cli_test

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// Go and Python clients give the bridge a pipe, and Node ones a socket.
var stdinKinds = map[string]func() ([2]int, error){
	"pipe": func() (ends [2]int, err error) {
		err = unix.Pipe(ends[:])
		return ends, err
	},
	"socket": func() ([2]int, error) { return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0) },
}

// The mode of stdin is shared with whoever else has it open, as this test does.
func TestStdinStaysBlocking(t *testing.T) {
	endings := map[string]syscall.Signal{"end of input": 0, "SIGTERM": unix.SIGTERM, "SIGKILL": unix.SIGKILL, "crash": unix.SIGABRT}
	for kind, open := range stdinKinds {
		for ending, signal := range endings {
			t.Run(kind+"/"+ending, func(t *testing.T) {
				ends, err := open()
				check(t, err)
				unix.CloseOnExec(ends[1])
				stdin := os.NewFile(uintptr(ends[0]), "stdin")
				defer stdin.Close()
				client := os.NewFile(uintptr(ends[1]), "client")
				defer client.Close()

				command := harness.Command(t, "--mock")
				command.Stdin = stdin
				stdout, err := command.StdoutPipe()
				check(t, err)
				check(t, command.Start())
				watchdog := time.AfterFunc(30*time.Second, func() { _ = command.Process.Kill() })
				replies := bufio.NewReader(stdout)
				for id := range 3 {
					fmt.Fprintf(client, `{"jsonrpc":"2.0","id":%d,"method":"ping"}`+"\n", id)
					reply, _ := replies.ReadString('\n')
					if !strings.Contains(reply, `"result"`) {
						t.Errorf("got %q", reply)
					}
				}
				wantBlocking(t, ends[0], "while the bridge runs")

				if signal == 0 {
					check(t, client.Close())
				} else {
					check(t, command.Process.Signal(signal))
				}
				_ = command.Wait()
				if !watchdog.Stop() {
					t.Error("the bridge did not end")
				}
				wantBlocking(t, ends[0], "after the bridge has ended")
			})
		}
	}
}

func wantBlocking(t *testing.T, fd int, when string) {
	t.Helper()
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	check(t, err)
	if flags&unix.O_NONBLOCK != 0 {
		t.Error("stdin is non-blocking", when)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
