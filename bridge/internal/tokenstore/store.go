// Package tokenstore keeps OAuth tokens in a private file that many processes share.
package tokenstore

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// A Key says whose tokens an entry holds.
type Key struct {
	// API is an origin.
	API      string `json:"api"`
	TokenURL string `json:"token_url"`
	ClientID string `json:"client_id"`
	// Seed is the SHA-256 of a refresh token that the user has supplied, and from
	// which the entry's own descends. It is empty for a plain login.
	Seed string `json:"seed,omitempty"`
}

// An Entry is one login.
type Entry struct {
	Key
	AccessToken string `json:"access_token"`
	// Expiry is zero if the server named none.
	Expiry       time.Time `json:"expiry,omitzero"`
	RefreshToken string    `json:"refresh_token,omitempty"`
}

// A Store holds entries. It touches no file until it is used.
type Store struct {
	// path is empty for a store in memory, which uses the other fields.
	path string

	mu      sync.Mutex
	entries []Entry
	turn    chan struct{}
}

// New returns the store in a file or, given no path, one in memory.
func New(path string) *Store { return &Store{path: path, turn: make(chan struct{}, 1)} }

// DefaultPath returns a file under the user's config folder, or "" if there is none.
func DefaultPath() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "logos-mcp", "tokens.json")
}

// Path returns the store's file, or "".
func (s *Store) Path() string { return s.path }

// Entries returns what the store holds. It needs no lock, since the file is only
// ever replaced whole.
func (s *Store) Entries() ([]Entry, error) {
	if s.path != "" {
		return readFile(s.path)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.entries), nil
}

// Put adds an entry, in place of any with its key.
func (s *Store) Put(ctx context.Context, entry Entry) error {
	return s.update(ctx, func(entries []Entry) []Entry {
		return append(without(entries, entry.Key), entry)
	})
}

// Remove deletes an entry, after any refresh that would put it back.
func (s *Store) Remove(ctx context.Context, key Key) error {
	release, err := s.Hold(ctx, key)
	if err != nil {
		return err
	}
	defer release()
	return s.update(ctx, func(entries []Entry) []Entry { return without(entries, key) })
}

// CheckWritable fails if an entry could not be saved.
func (s *Store) CheckWritable(ctx context.Context) error {
	if s.path == "" {
		return nil
	}
	unchanged := func(entries []Entry) []Entry { return entries }
	return s.withDraft(ctx, unchanged, os.Remove)
}

func without(entries []Entry, key Key) []Entry {
	return slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Key == key })
}

func (s *Store) update(ctx context.Context, change func([]Entry) []Entry) error {
	if s.path == "" {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.entries = change(s.entries)
		return nil
	}
	return s.withDraft(ctx, change, func(draft string) error { return os.Rename(draft, s.path) })
}

// withDraft writes the changed entries beside the file, and holds its lock until finish
// has dealt with that draft.
func (s *Store) withDraft(ctx context.Context, change func([]Entry) []Entry, finish func(draft string) error) error {
	release, err := lockFile(ctx, s.path+".lock")
	if err != nil {
		return err
	}
	defer release()
	entries, err := readFile(s.path)
	if err != nil {
		return err
	}
	draft, err := writeDraft(s.path, change(entries))
	if err != nil {
		return err
	}
	return finish(draft)
}

// Watch returns a function that reports whether the file has changed since now.
func (s *Store) Watch() (hasChanged func() bool) {
	if s.path == "" {
		return func() bool { return false }
	}
	before, _ := os.Stat(s.path)
	return func() bool {
		now, _ := os.Stat(s.path)
		if before == nil || now == nil {
			return before != now
		}
		return !os.SameFile(before, now) || !before.ModTime().Equal(now.ModTime()) || before.Size() != now.Size()
	}
}
