package transport

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// aliasMark begins an alias: the string that stands, inside the SDK, for an id
// that the SDK would change. It keeps only an int64 or a string's text, so it
// answers 1.5 with 1, and 1e3 with 1000. The id follows the mark as it was
// written. No other id begins so, since JSON can write NUL only with an escape.
const aliasMark = "\x00"

func isID(value []byte) bool {
	kind := jsontext.Value(value).Kind()
	return kind == '0' || kind == '"' && utf8.Valid(value)
}

// makeID turns an id as written into one that appendID writes back exactly.
func makeID(raw []byte) jsonrpc.ID {
	if !isID(raw) {
		return jsonrpc.ID{}
	}
	written := string(raw)
	var id jsonrpc.ID // MakeID accepts every string, and every number that fits.
	switch {
	case isInt64(written):
		id, _ = jsonrpc.MakeID(json.Number(written))
	case written[0] == '"' && !strings.Contains(written, `\`):
		id, _ = jsonrpc.MakeID(tree.Unquote(written))
	default:
		id, _ = jsonrpc.MakeID(aliasMark + written)
	}
	return id
}

func isInt64(written string) bool {
	_, err := strconv.ParseInt(written, 10, 64)
	return err == nil && written != "-0"
}

func appendID(b []byte, id jsonrpc.ID) []byte {
	switch value := id.Raw().(type) {
	case int64:
		return strconv.AppendInt(b, value, 10)
	case string:
		written, isAlias := strings.CutPrefix(value, aliasMark)
		if isAlias {
			return append(b, written...)
		}
		return append(b, tree.Quote(value)...)
	}
	return append(b, "null"...)
}

// cancelledID returns the id that a cancellation names. If that has an alias,
// the cancellation is rewritten to name it as the SDK knows it.
func cancelledID(cancellation *jsonrpc.Request) jsonrpc.ID {
	id := makeID([]byte(gjson.GetBytes(cancellation.Params, "requestId").Raw))
	text, _ := id.Raw().(string)
	if strings.HasPrefix(text, aliasMark) {
		cancellation.Params = []byte(`{"requestId":` + tree.Quote(text) + `}`)
	}
	return id
}

// rewrittenID returns the id in a cancellation that has been through cancelledID.
func rewrittenID(cancellation *jsonrpc.Request) jsonrpc.ID {
	named := gjson.GetBytes(cancellation.Params, "requestId")
	if named.Type != gjson.String {
		return makeID([]byte(named.Raw))
	}
	id, _ := jsonrpc.MakeID(named.Str)
	return id
}

// restoreSubscriptionID puts the client's id back where the SDK has named a
// subscription by its alias.
func restoreSubscriptionID(value []byte) []byte {
	const key = `"` + mcp.MetaKeySubscriptionID + `":`
	at := bytes.Index(value, []byte(key+`"\u0000`))
	if at < 0 {
		return value
	}
	text := string(value)
	start := at + len(key)
	end := tree.StringEnd(text, start)
	written := strings.TrimPrefix(tree.Unquote(text[start:end]), aliasMark)
	return []byte(text[:start] + written + text[end:])
}
