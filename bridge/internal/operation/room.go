package operation

import (
	"io"

	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
)

// reserve waits until the answer may take this many bytes in all. The API's clocks
// stand still meanwhile, since the silence is the bridge's own.
func (x *exchange) reserve(total int) error {
	if total <= admit.Small {
		return nil
	}
	resume := x.watchdog.pause()
	defer resume()
	return x.turn.Reserve(x.sent.Context(), total)
}

// endTurn keeps the room that the answer still takes.
func (x *exchange) endTurn() {
	size := 0
	if x.answer != nil {
		size = len(x.answer.Body) + len(x.answer.Data)
	}
	x.turn.End(size)
}

// A reservingReader reserves room for a stream a step ahead of its bytes.
type reservingReader struct {
	io.Reader
	reserve        func(total int) error
	read, reserved int
}

func (r *reservingReader) Read(p []byte) (int, error) {
	// A stream may be longer than any body, but no more of it is kept.
	if r.read >= r.reserved && r.reserved < response.MaxBody {
		r.reserved = r.read + admit.Small
		if err := r.reserve(r.reserved); err != nil {
			return 0, err
		}
	}
	n, err := r.Reader.Read(p)
	r.read += n
	return n, err
}
