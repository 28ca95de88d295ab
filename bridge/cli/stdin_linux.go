package cli

import (
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// polledStdin returns standard input as a reader that waits in the runtime's
// poller. A blocking read holds on to a thread, so that each call is handed to
// another; BenchmarkServe shows the cost.
//
// The poller takes only non-blocking files. Standard input must not become one,
// since the mode is shared with every process that has it open, and outlives
// this one. So the poller waits on an epoll file of our own, which watches it.
func polledStdin() (stdin io.Reader, isPolled bool) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return os.Stdin, false
	}
	// This refuses a regular file, whose reads never wait.
	err = unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, unix.Stdin, &unix.EpollEvent{Events: unix.EPOLLIN})
	if err != nil || unix.SetNonblock(epoll, true) != nil {
		_ = unix.Close(epoll)
		return os.Stdin, false
	}
	watcher, err := os.NewFile(uintptr(epoll), "epoll").SyscallConn()
	if err != nil {
		return os.Stdin, false
	}
	return stdinReader{watcher: watcher}, true
}

type stdinReader struct {
	watcher syscall.RawConn
}

func (r stdinReader) Read(p []byte) (int, error) {
	if err := r.watcher.Read(hasEvent); err != nil {
		return 0, err
	}
	return os.Stdin.Read(p)
}

// hasEvent takes an error as an event, since the read that follows can wait too.
func hasEvent(epoll uintptr) bool {
	var events [1]unix.EpollEvent
	n, _ := unix.EpollWait(int(epoll), events[:], 0)
	return n != 0
}
