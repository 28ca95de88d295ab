package parse

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// Read returns a document's text, given its size if that is known. JSON loses its
// indentation, which is half of GitHub's document and which every later scan would
// cross. No string can span lines, so the values and the line numbers stay.
func Read(in io.Reader, size int) ([]byte, error) {
	lines := bufio.NewReaderSize(in, 64<<10)
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	head, err := lines.Peek(bytes.MinRead)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !looksLikeJSON(head) {
		_, err := text.ReadFrom(lines)
		return text.Bytes(), err
	}
	for startsLine := true; ; {
		piece, err := lines.ReadSlice('\n')
		if startsLine {
			piece = bytes.TrimLeft(piece, " ")
		}
		text.Write(piece)
		startsLine = err == nil
		switch {
		case errors.Is(err, io.EOF):
			return text.Bytes(), nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		}
	}
}
