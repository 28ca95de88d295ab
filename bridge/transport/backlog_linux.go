package transport

import (
	"net"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// listenConfig turns off Multipath TCP, whose sockets refuse the filter below.
func listenConfig() *net.ListenConfig {
	config := new(net.ListenConfig)
	config.SetMultipathTCP(false)
	return config
}

// emptyBacklog prepares l for closing. Closing resets the connections that the
// kernel has completed and the server not yet accepted, and their requests are
// lost. So the kernel is told to ignore new ones while those are accepted. An
// ignored peer tries again in a second and is refused, having sent nothing.
func emptyBacklog(l net.Listener) {
	socket, ok := l.(syscall.Conn)
	if !ok {
		return
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return
	}
	const flagsOffset, synFlag = 13, 0x02 // in the TCP header
	dropSYN := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_B | unix.BPF_ABS, K: flagsOffset},
		{Code: unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K, K: synFlag, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: 0},
		{Code: unix.BPF_RET | unix.BPF_K, K: 1<<32 - 1},
	}
	_ = raw.Control(func(fd uintptr) {
		program := unix.SockFprog{Len: uint16(len(dropSYN)), Filter: &dropSYN[0]}
		if unix.SetsockoptSockFprog(int(fd), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &program) != nil {
			return
		}
		// A listening socket is readable while a connection waits.
		waiting := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		for range 100 {
			time.Sleep(20 * time.Millisecond) // lets handshakes under way complete
			if n, err := unix.Poll(waiting, 0); n == 0 && err == nil {
				return
			}
		}
	})
}
