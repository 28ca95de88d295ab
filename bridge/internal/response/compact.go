package response

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// largeJSON is the size from which compact is worth its second pass.
const largeJSON = 1 << 20

// compact returns valid JSON as Value.Format would write it, with one copy. Format
// grows a buffer and copies that twice, which the load section of make bench shows as memory.
func compact(valid []byte) string {
	var text strings.Builder
	text.Grow(len(valid))
	var scratch []byte
	copied := 0
	for i := 0; i < len(valid); i++ {
		switch valid[i] {
		case ' ', '\t', '\r', '\n':
			text.Write(valid[copied:i])
			copied = i + 1
		case '"':
			end, mayChange := scanString(valid, i)
			if mayChange {
				scratch, _ = jsontext.AppendFormat(scratch[:0], valid[i:end])
				text.Write(valid[copied:i])
				text.Write(scratch)
				copied = end
			}
			i = end - 1
		}
	}
	text.Write(valid[copied:])
	return text.String()
}

// scanString returns the position after the string that begins at start, and whether
// it has an escape that may have a plainer spelling.
func scanString(valid []byte, start int) (end int, mayChange bool) {
	for i := start + 1; ; i++ {
		switch valid[i] {
		case '"':
			return i + 1, mayChange
		case '\\':
			i++
			mayChange = mayChange || valid[i] == 'u' || valid[i] == '/'
		}
	}
}
