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
	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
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
	// gate counts what is held against the server's budget.
	gate *admit.Gate
	// onFirstUse is called once, when the first answer is held.
	onFirstUse func()
	used       atomic.Bool

	mu      sync.Mutex
	entries map[string]*list.Element
	shelves map[owner]*shelf
	bytes   int
}

// An owner is hashed, since an identity holds the caller's credentials.
type owner [sha256.Size]byte

// A shelf holds one owner's entries, oldest first.
type shelf struct {
	list.List
	bytes int
}

type entry struct {
	owner  owner
	answer call.Answer
	expiry *time.Timer
}

// NewStore returns an empty store.
func NewStore(gate *admit.Gate, onFirstUse func()) *Store {
	return &Store{tag: rand.Text()[:tagLength], gate: gate, onFirstUse: onFirstUse, entries: map[string]*list.Element{}, shelves: map[owner]*shelf{}}
}

// Used reports whether an answer has ever been held.
func (s *Store) Used() bool { return s.used.Load() }

// Hold keeps an answer's body, which must be masked, and returns its id.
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
	for s.bytes+e.size() > maxBytes && len(s.entries) > 0 {
		s.remove(s.fullestShelf().Front().Value.(*entry).answer.HeldAs)
	}
	own := s.shelves[e.owner]
	if own == nil {
		own = &shelf{}
		s.shelves[e.owner] = own
	}
	own.bytes += e.size()
	s.bytes += e.size()
	s.gate.Keep(e.size())
	id := e.answer.HeldAs
	s.entries[id] = own.PushBack(e)
	e.expiry = time.AfterFunc(lifetime, func() { s.expire(id) })
}

// fullestShelf is the one that makes room, so that no caller can crowd out the others.
func (s *Store) fullestShelf() *shelf {
	fullest := &shelf{}
	for _, candidate := range s.shelves {
		if candidate.bytes > fullest.bytes {
			fullest = candidate
		}
	}
	return fullest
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
	e := element.Value.(*entry)
	e.expiry.Stop()
	own := s.shelves[e.owner]
	own.Remove(element)
	own.bytes -= e.size()
	s.bytes -= e.size()
	s.gate.Free(e.size())
	if own.Len() == 0 {
		delete(s.shelves, e.owner)
	}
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

func ownerOf(caller *call.Caller) owner { return sha256.Sum256([]byte(caller.Identity())) }
