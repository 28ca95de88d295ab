// Package audit appends a JSON Lines record of the requests that were made.
package audit

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"
)

// formatVersion changes only when a reader of the old lines would go wrong.
const formatVersion = 1

// A Log is an open audit file.
type Log struct {
	mu   sync.Mutex
	file *os.File
	// torn is set while the file ends in a partly written line.
	torn bool
}

// An Entry is one line. It holds no secret, query or body.
type Entry struct {
	Version       int       `json:"v"`
	Time          time.Time `json:"time"`
	Event         string    `json:"event"`
	ID            string    `json:"id"`
	Caller        string    `json:"caller"`
	Tool          string    `json:"tool"`
	Compound      string    `json:"compound,omitempty"`
	Method        string    `json:"method"`
	Path          string    `json:"path"`
	RequestBytes  int64     `json:"request_bytes"`
	Status        int       `json:"status,omitempty"`
	DurationMS    *float64  `json:"duration_ms,omitempty"`
	ResponseBytes *int      `json:"response_bytes,omitempty"`
}

// Open opens or creates the file, for its owner alone.
func Open(path string) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("the audit log: %w", err)
	}
	l := &Log{file: file}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		last := []byte{'\n'}
		_, _ = file.ReadAt(last, info.Size()-1)
		l.torn = last[0] != '\n'
		if err := file.Chmod(0o600); err != nil {
			_ = file.Close()
			return nil, fmt.Errorf("the audit log: %w", err)
		}
	}
	return l, nil
}

// Start records that a request is about to leave: on disk, if durable is set.
func (l *Log) Start(e *Entry, durable bool) error {
	e.Version, e.Time, e.Event, e.ID = formatVersion, time.Now().UTC(), "started", rand.Text()[:16]
	if err := l.write(e); err != nil || !durable {
		return err
	}
	return l.file.Sync()
}

// End records how a started request went.
func (l *Log) End(e *Entry, status, size int, failed bool) error {
	elapsed := float64(time.Since(e.Time).Microseconds()) / 1000
	e.Time, e.Event, e.Status, e.DurationMS, e.ResponseBytes = time.Now().UTC(), "completed", status, &elapsed, &size
	if failed {
		e.Event = "failed"
	}
	return l.write(e)
}

func (l *Log) write(e *Entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.torn {
		line = append([]byte{'\n'}, line...)
	}
	// One write, so that replicas can share the file.
	n, err := l.file.Write(append(line, '\n'))
	l.torn = err != nil && (l.torn || n > 0)
	return err
}

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }
