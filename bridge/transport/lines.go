package transport

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"
	"sync/atomic"
)

// readLine returns the next line in memory of its own, without the white space
// and byte order mark around it. Of a line over maxMessage it keeps only the
// beginning. The last line comes with the error that ended the input.
func readLine(r *bufio.Reader) (line []byte, tooLong bool, err error) {
	var parts [][]byte
	size := 0
	for {
		line, err = r.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		if size += len(line); size <= maxMessage {
			parts = append(parts, bytes.Clone(line))
		}
	}
	if tooLong = size+len(bytes.TrimRight(line, "\r\n")) > maxMessage; tooLong {
		line = parts[0]
	} else {
		line = bytes.Join(append(parts, line), nil)
	}
	return bytes.Trim(bytes.TrimPrefix(line, []byte("\ufeff")), " \t\r\n"), tooLong, err
}

// maxSpare is the largest buffer that a lineWriter keeps for reuse.
const maxSpare = 1 << 20

// A lineWriter gathers the lines that become ready during one write into the next.
type lineWriter struct {
	mu      sync.Mutex
	pending []byte
	// unwritten counts the bytes that are pending or being written.
	unwritten atomic.Int64

	writing sync.Mutex // guards the fields below
	out     io.Writer
	spare   []byte
	err     error
}

// add queues the line that encode appends to its argument.
func (w *lineWriter) add(encode func([]byte) []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := len(w.pending)
	w.pending = append(encode(w.pending), '\n')
	w.unwritten.Add(int64(len(w.pending) - before))
}

// flush returns once every line queued before it is written, by whichever caller.
func (w *lineWriter) flush() error {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.mu.Lock()
	lines := w.pending
	w.pending = w.spare[:0]
	w.mu.Unlock()

	if len(lines) > 0 && w.err == nil {
		_, w.err = w.out.Write(lines)
	}
	w.unwritten.Add(-int64(len(lines)))
	if w.spare = lines; cap(lines) > maxSpare {
		w.spare = nil
	}
	return w.err
}
