package response

import (
	"bufio"
	"bytes"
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

// maxBody is the limit on a body after decompression.
const maxBody = 32 << 20

// ErrTooLarge ends the reading of a body.
var ErrTooLarge = fmt.Errorf("the API's answer is larger than the limit of %d MiB; ask for less, with its paging or filter arguments", maxBody>>20)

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

// buffers hold a body until it has become text.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func release(buffer *bytes.Buffer) {
	if buffer.Reset(); buffer.Cap() <= 1<<20 {
		buffers.Put(buffer)
	}
}

func readBody(r *http.Response, into *bytes.Buffer, progress io.Writer) error {
	if r.Request.Method == http.MethodHead || r.Body == http.NoBody {
		return nil
	} else if r.ContentLength > maxBody {
		return ErrTooLarge
	}
	body, err := Open(r)
	if err != nil {
		return fmt.Errorf("the answer cannot be decompressed: %w", err)
	}
	if progress != nil {
		body = io.TeeReader(body, progress)
	}
	into.Grow(int(max(r.ContentLength, 0)) + bytes.MinRead)
	if _, err := into.ReadFrom(io.LimitReader(body, maxBody+1)); err != nil {
		return call.Connection.Errorf("the answer (HTTP %d) broke off: %w", r.StatusCode, err)
	}
	if into.Len() > maxBody {
		return ErrTooLarge
	}
	return nil
}
