//go:build linux || darwin

package upstream

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// maxUnsent is how much of an upload may wait in the kernel.
const maxUnsent = 128 << 10

// limitUnsent keeps an upload's progress visible. The kernel would otherwise take
// megabytes at once, and sending those slowly would look like silence.
func limitUnsent(_, _ string, socket syscall.RawConn) error {
	return socket.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, maxUnsent)
	})
}
