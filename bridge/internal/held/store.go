// Package held keeps answers that were cut and cannot be fetched again, and has
// the tool that reads the rest of them.
package held

import (
	"container/list"
	"crypto/rand"
	"crypto/sha256"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// Bounds on what is held.
const (
	maxBytes = 64 << 20
	lifetime = 10 * time.Minute
	// overhead is charged for each answer, which bounds their number too.
	overhead = 1 << 10
)

// An id begins with a tag for its store, so that another replica's can be told
// from one that has expired.
const (
	tagLength    = 4
	randomLength = 10
)

// A Store holds answers in memory, each for the caller that got it.
type Store struct {
	tag string
	// onFirstUse is called once, when the first answer is held.
	onFirstUse func()
	used       atomic.Bool

	mu      sync.Mutex
	entries map[string]*list.Element
	// oldestFirst holds each *entry.
	oldestFirst list.List
	bytes       int
}

type entry struct {
	// owner is hashed, since an identity holds the caller's credentials.
	owner  [sha256.Size]byte
	answer call.Answer
	expiry *time.Timer
}

// NewStore returns an empty store.
func NewStore(onFirstUse func()) *Store {
	return &Store{tag: rand.Text()[:tagLength], onFirstUse: onFirstUse, entries: map[string]*list.Element{}}
}

// Used reports whether an answer has ever been held.
func (s *Store) Used() bool { return s.used.Load() }

// Hold keeps an answer's body, which must be masked, and returns its id. The
// oldest answers make room for it.
func (s *Store) Hold(caller *call.Caller, answer *call.Answer) string {
	id := s.tag + rand.Text()[:randomLength]
	s.add(&entry{
		owner:  ownerOf(caller),
		answer: call.Answer{Form: answer.Form, Body: answer.Body, Partial: answer.Partial, Fleeting: true, HeldAs: id},
	})
	if !s.used.Swap(true) {
		s.onFirstUse()
	}
	return id
}

func (s *Store) add(e *entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bytes += e.size()
	for s.bytes > maxBytes && s.oldestFirst.Len() > 0 {
		s.remove(s.oldestFirst.Front().Value.(*entry).answer.HeldAs)
	}
	id := e.answer.HeldAs
	s.entries[id] = s.oldestFirst.PushBack(e)
	e.expiry = time.AfterFunc(lifetime, func() { s.expire(id) })
}

func (s *Store) expire(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(id)
}

func (s *Store) remove(id string) {
	element := s.entries[id]
	if element == nil {
		return
	}
	e := s.oldestFirst.Remove(element).(*entry)
	e.expiry.Stop()
	s.bytes -= e.size()
	delete(s.entries, id)
}

// Clear drops every answer.
func (s *Store) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id := range s.entries {
		s.remove(id)
	}
}

// get treats another caller's answer as one that is not there.
func (s *Store) get(caller *call.Caller, id string) *call.Answer {
	s.mu.Lock()
	defer s.mu.Unlock()
	element := s.entries[id]
	if element == nil {
		return nil
	}
	e := element.Value.(*entry)
	if e.owner != ownerOf(caller) {
		return nil
	}
	answer := e.answer
	return &answer
}

func (e *entry) size() int { return len(e.answer.Body) + overhead }

func ownerOf(caller *call.Caller) [sha256.Size]byte { return sha256.Sum256([]byte(caller.Identity())) }
