package tokenstore

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 5 * time.Millisecond

// Hold keeps every other process from spending an entry's refresh token. Each entry
// has its own lock, so that one slow server does not hold up the other APIs.
func (s *Store) Hold(ctx context.Context, key Key) (release func(), err error) {
	if s.path != "" {
		name := sha256.Sum256(fmt.Appendf(nil, "%q", key))
		return lockFile(ctx, fmt.Sprintf("%s.%x.lock", s.path, name[:8]))
	}
	select {
	case s.turn <- struct{}{}:
		return func() { <-s.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// lockFile takes a lock that the system releases if this process dies.
func lockFile(ctx context.Context, path string) (release func(), err error) {
	err = os.MkdirAll(filepath.Dir(path), 0o700)
	if err != nil {
		return nil, unusable(err)
	}
	lock := flock.New(path)
	_, err = lock.TryLockContext(ctx, lockRetry)
	if err != nil {
		return nil, unusable(fmt.Errorf("waiting for its lock: %w", err))
	}
	return func() { _ = lock.Unlock() }, nil
}
