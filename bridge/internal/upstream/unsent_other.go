//go:build !linux && !darwin

package upstream

import "syscall"

// limitUnsent has no socket option to set here.
func limitUnsent(_, _ string, _ syscall.RawConn) error { return nil }
