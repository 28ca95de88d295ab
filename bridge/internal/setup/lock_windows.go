package setup

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lockFor returns the lock that guards a file. Windows cannot lock a folder, so
// one file among the user's temporary ones guards them all.
func lockFor(string) *flock.Flock {
	return flock.New(filepath.Join(os.TempDir(), "logos-mcp-setup.lock"))
}
