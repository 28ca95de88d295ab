package present

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/clients"
)

// margin makes a second try fit, although characters differ in size.
const margin = 0.98

// fitRoom returns a result that the client passes on whole. Cuts are made in
// characters and clients count in other units, so a result that is too large for
// the room is cut again, shorter by as much as it was over.
func (o *outcome) fitRoom(room clients.Room) call.Result {
	limit := min(o.call.Caller.Limits.MaxChars, room.Chars())
	result := o.result(limit)
	if room == (clients.Room{}) {
		return result
	}
	text := allText(result)
	for {
		load := room.Load(text)
		if load <= 1 {
			return result
		}
		limit = min(limit, utf8.RuneCountInString(text))
		limit = max(1, int(float64(limit)*margin/load))
		result = o.result(limit)
		shorter := allText(result)
		if len(shorter) >= len(text) {
			return result // What is left cannot be cut, as a cursor cannot.
		}
		text = shorter
	}
}

func (o *outcome) result(limit int) call.Result {
	if o.failure != nil {
		return o.failed(limit)
	}
	return o.fit(limit)
}

// allText returns what a client counts of a result. Bytes that come beside a text
// may reach the model as base64.
func allText(result call.Result) string {
	blocks := append([]string{result.Text}, result.Notes...)
	if result.Text != "" && result.Data != nil {
		blocks = append(blocks, base64.StdEncoding.EncodeToString(result.Data))
	}
	return strings.Join(blocks, "\n")
}
