//go:build unix

package cli

import (
	"io"
	"os"
	"syscall"
)

// pollableStdin lets the runtime's poller wait for a client's pipe or socket.
// A blocking read would hand each call over to another thread.
func pollableStdin() (stdin io.Reader, restore func()) {
	in, err := os.Stdin.Stat()
	shared := func(f *os.File) bool {
		out, err := f.Stat()
		return err == nil && os.SameFile(in, out)
	}
	// Output on the same socket would turn non-blocking too, and then fail.
	if err != nil || in.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 || shared(os.Stdout) || shared(os.Stderr) || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return os.Stdin, func() {}
	}
	return os.NewFile(uintptr(syscall.Stdin), "stdin"), func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
}
