//go:build !windows

package setup

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lockFor returns the lock that guards a file. It is on the file's folder, which
// outlasts the rename and needs no lock file.
func lockFor(path string) *flock.Flock {
	return flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
}
