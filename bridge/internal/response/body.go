package response

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// MaxBody is the limit on a body after decompression.
const MaxBody = 32 << 20

// ErrTooLarge ends the reading of a body.
var ErrTooLarge = fmt.Errorf("the API's answer is larger than the limit of %d MiB; ask for less, with its paging or filter arguments", MaxBody>>20)

// Open returns the body, decompressed. net/http has seen to the gzip that it
// asked for; some servers compress unasked.
func Open(r *http.Response) (io.Reader, error) {
	encoding := strings.ToLower(r.Header.Get("Content-Encoding"))
	if encoding == "" {
		return r.Body, nil
	}
	body := bufio.NewReader(r.Body)
	switch head, err := body.Peek(1); {
	case errors.Is(err, io.EOF):
	case err != nil:
		return nil, err
	case encoding == "gzip" || encoding == "x-gzip":
		return gzip.NewReader(body)
	case encoding == "deflate" && head[0]&0x0f == 8:
		return zlib.NewReader(body)
	case encoding == "deflate": // the name means zlib, yet many send its bare contents
		return flate.NewReader(body), nil
	case encoding == "br" || encoding == "zstd" || encoding == "compress":
		return nil, fmt.Errorf("the API sent a %s body, though only gzip was offered", encoding)
	}
	return body, nil
}

// A buffer holds a body until it has become text.
type buffer struct{ data []byte }

const (
	// firstRoom is what a body of no stated length gets at first. It is multiplied
	// by growth, which is steep so that the buffers left behind stay small.
	firstRoom = 32 << 10
	growth    = 4
	maxPooled = 1 << 20
)

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func release(b *buffer) {
	if cap(b.data) <= maxPooled {
		b.data = b.data[:0]
		buffers.Put(b)
	}
}

func readBody(r *http.Response, into *buffer, expected Expected) error {
	if r.Request.Method == http.MethodHead || r.Body == http.NoBody {
		return nil
	}
	if r.ContentLength > MaxBody {
		return ErrTooLarge
	}
	body, err := Open(r)
	if err != nil {
		return fmt.Errorf("the answer cannot be decompressed: %w", err)
	}
	if expected.Progress != nil {
		body = io.TeeReader(body, expected.Progress)
	}
	room := firstRoom
	if r.ContentLength > 0 {
		room = int(r.ContentLength)
	}
	for len(into.data) <= MaxBody {
		if err := expected.reserve(room); err != nil {
			return err
		}
		// One byte more tells a body that fills its room from one that goes on.
		err := into.fill(body, room+1)
		if err == io.EOF { //nolint:errorlint // A wrapped one is a connection that broke.
			break
		}
		if err != nil {
			return call.Connection.Errorf("the answer (HTTP %d) broke off: %w", r.StatusCode, err)
		}
		room = min(room*growth, MaxBody)
	}
	if len(into.data) > MaxBody {
		return ErrTooLarge
	}
	return nil
}

// fill reads until the buffer has this size, or the body fails or ends.
func (b *buffer) fill(body io.Reader, size int) error {
	if cap(b.data) < size {
		b.data = append(make([]byte, 0, size), b.data...)
	}
	for len(b.data) < size {
		n, err := body.Read(b.data[len(b.data):size])
		b.data = b.data[:len(b.data)+n]
		if err != nil {
			return err
		}
	}
	return nil
}
