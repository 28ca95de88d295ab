package response

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
)

// maxBody is the limit on a body after decompression.
const maxBody = 32 << 20

var errTooLarge = fmt.Errorf("the API's answer is larger than the limit of %d MiB; ask for less, with its paging or filter arguments", maxBody>>20)

// Open returns the body, decompressed. net/http has seen to the gzip that it
// asked for; some servers compress unasked.
func Open(r *http.Response) (io.Reader, error) {
	switch encoding := strings.ToLower(r.Header.Get("Content-Encoding")); {
	case r.ContentLength == 0 || r.Body == http.NoBody:
	case encoding == "gzip" || encoding == "x-gzip":
		return gzip.NewReader(r.Body)
	case encoding == "deflate":
		// The name means zlib, yet many send its bare contents.
		body := bufio.NewReader(r.Body)
		if head, _ := body.Peek(1); len(head) == 1 && head[0]&0x0f == 8 {
			return zlib.NewReader(body)
		}
		return flate.NewReader(body), nil
	case encoding == "br" || encoding == "zstd" || encoding == "compress":
		return nil, fmt.Errorf("the API sent a %s body, though only gzip was offered", encoding)
	}
	return r.Body, nil
}

func readBody(r *http.Response) ([]byte, error) {
	size := max(r.ContentLength, 0)
	if r.Request.Method == http.MethodHead {
		return nil, nil
	} else if size > maxBody {
		return nil, errTooLarge
	}
	body, err := Open(r)
	if err != nil {
		return nil, fmt.Errorf("the answer cannot be decompressed: %w", err)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(body, maxBody+1)); err != nil {
		return nil, &upstream.ConnectionError{Err: fmt.Errorf("the answer (HTTP %d) broke off: %w", r.StatusCode, err)}
	}
	if data.Len() > maxBody {
		return nil, errTooLarge
	}
	return data.Bytes(), nil
}
