//go:build !linux

package cli

import (
	"io"
	"os"
)

// polledStdin needs Linux's epoll. Elsewhere a read blocks its thread.
func polledStdin() (stdin io.Reader, isPolled bool) { return os.Stdin, false }
