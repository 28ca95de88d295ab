//go:build !linux

package transport

import "net"

// emptyBacklog needs Linux's socket filters. Elsewhere a connection made in the
// instant before the listener closes is reset.
func emptyBacklog(net.Listener) {}
