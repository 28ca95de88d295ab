//go:build !linux

package transport

import "net"

func listenConfig() *net.ListenConfig { return new(net.ListenConfig) }

// emptyBacklog needs Linux's socket filters. Elsewhere a connection made in the
// instant before the listener closes is reset.
func emptyBacklog(net.Listener) {}
