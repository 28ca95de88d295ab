//go:build real && linux

package servers

import (
	"net"
	"strconv"
)

// ports are the free loopback ports that the servers will listen on.
type ports struct {
	gitea, etcd, etcdPeer, kubernetes string
}

// freePorts holds each port until it has them all, so that no two are the same.
func freePorts() (ports, error) {
	var free ports
	for _, port := range []*string{&free.gitea, &free.etcd, &free.etcdPeer, &free.kubernetes} {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return ports{}, err
		}
		defer listener.Close()
		*port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	}
	return free, nil
}
