// Package audit appends a JSON Lines record of the requests that were made.
package audit

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

// formatVersion changes only when a reader of the old lines would go wrong.
const formatVersion = 1

// A Log appends to whichever file has its path, so that it can be rotated.
type Log struct {
	path string

	mu   sync.Mutex
	file *os.File
	info os.FileInfo
	// torn is set while a pipe or terminal has had only a part of the last line.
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

	began time.Time // with its monotonic reading, which UTC drops
}

// Open opens or creates the file, for its owner alone.
func Open(path string) (*Log, error) {
	l := &Log{path: path}
	if err := l.open(); err != nil {
		return nil, fmt.Errorf("the audit log: %w", err)
	}
	return l, nil
}

func (l *Log) open() error {
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		err = file.Chmod(0o600)
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	if l.file != nil {
		_, _ = l.file.Sync(), l.file.Close()
	}
	l.file, l.info, l.torn = file, info, false
	return nil
}

// Start records that a request is about to leave: on disk, if durable is set.
func (l *Log) Start(e *Entry, durable bool) error {
	e.began = time.Now()
	e.Version, e.Time, e.Event, e.ID = formatVersion, e.began.UTC(), "started", rand.Text()[:16]
	file, err := l.write(e)
	if err != nil || !durable || file == nil {
		return err
	}
	// Outside the lock, so that one flush can serve many calls. A file that a
	// rotation has closed meanwhile was flushed then.
	if err := file.Sync(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}

// End records how a started request went.
func (l *Log) End(e *Entry, status, size int, failed bool) error {
	elapsed := float64(time.Since(e.began).Microseconds()) / 1000
	e.Time, e.Event, e.Status, e.DurationMS, e.ResponseBytes = time.Now().UTC(), "completed", status, &elapsed, &size
	if failed {
		e.Event = "failed"
	}
	_, err := l.write(e)
	return err
}

// write returns the file to sync, which is nil for a pipe or terminal.
func (l *Log) write(e *Entry) (*os.File, error) {
	line, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if now, err := os.Stat(l.path); err != nil || !os.SameFile(now, l.info) {
		if err := l.open(); err != nil {
			return nil, err
		}
	}
	line = append(line, '\n')
	if !l.info.Mode().IsRegular() {
		return nil, l.appendToStream(line)
	}
	return l.file, l.appendToFile(line)
}

// appendToFile looks at the file's end each time, since any replica may have left a
// line unfinished. Without the lock, one that is being written would look the same.
func (l *Log) appendToFile(line []byte) error {
	unlock := lock(l.file)
	defer unlock()
	if endsMidLine(l.file) {
		line = append([]byte{'\n'}, line...)
	}
	_, err := l.file.Write(line)
	return err
}

func endsMidLine(file *os.File) bool {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil || size == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], size-1)
	return err == nil && last[0] != '\n'
}

func (l *Log) appendToStream(line []byte) error {
	if l.torn {
		line = append([]byte{'\n'}, line...)
	}
	written, err := l.file.Write(line)
	l.torn = err != nil && (l.torn || written > 0)
	return err
}

// Close closes the file. A nil Log has none.
func (l *Log) Close() error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.file.Close()
}
