//go:build unix

package audit

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lockPatience bounds the wait, so that a suspended replica cannot stop the others.
const lockPatience = 250 * time.Millisecond

// lock keeps other replicas from writing until unlock is called. If the lock cannot
// be had, the line is written without it.
func lock(file *os.File) (unlock func()) {
	descriptor := int(file.Fd())
	deadline := time.Now().Add(lockPatience)
	for {
		err := unix.Flock(descriptor, unix.LOCK_EX|unix.LOCK_NB)
		if !errors.Is(err, unix.EWOULDBLOCK) || time.Now().After(deadline) {
			return func() { _ = unix.Flock(descriptor, unix.LOCK_UN) }
		}
		time.Sleep(100 * time.Microsecond)
	}
}
