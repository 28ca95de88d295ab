package transport

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// The SDK hands over params and results as compact JSON, so they are copied unread.

func appendRequest(b []byte, r *jsonrpc.Request) []byte {
	b = append(b, `{"jsonrpc":"2.0"`...)
	if r.IsCall() {
		b = appendID(append(b, `,"id":`...), r.ID)
	}
	b = appendString(append(b, `,"method":`...), r.Method)
	if len(r.Params) > 0 {
		b = append(append(b, `,"params":`...), r.Params...)
	}
	return append(b, '}')
}

func appendResponse(b []byte, r *jsonrpc.Response) []byte {
	b = appendID(append(b, `{"jsonrpc":"2.0","id":`...), r.ID)
	if r.Error == nil {
		return append(append(append(b, `,"result":`...), r.Result...), '}')
	}
	coded, ok := errors.AsType[*jsonrpc.Error](r.Error)
	if !ok {
		coded = &jsonrpc.Error{Code: jsonrpc.CodeInternalError}
	}
	b = strconv.AppendInt(append(b, `,"error":{"code":`...), coded.Code, 10)
	b = appendString(append(b, `,"message":`...), r.Error.Error())
	if data := jsontext.Value(bytes.Clone(coded.Data)); len(data) > 0 && data.Compact() == nil {
		b = append(append(b, `,"data":`...), data...)
	}
	return append(b, "}}"...)
}

func appendBatch(b []byte, replies []*jsonrpc.Response) []byte {
	separator := byte('[')
	for _, r := range replies {
		b = appendResponse(append(b, separator), r)
		separator = ','
	}
	return append(b, ']')
}

func appendID(b []byte, id jsonrpc.ID) []byte {
	switch v := id.Raw().(type) {
	case int64:
		return strconv.AppendInt(b, v, 10)
	case string:
		if raw, ok := strings.CutPrefix(v, aliasMark); ok {
			return append(b, raw...)
		}
		return appendString(b, v)
	}
	return append(b, "null"...)
}

func appendString(b []byte, s string) []byte {
	b, _ = jsontext.AppendQuote(b, s) // invalid UTF-8 becomes U+FFFD
	return b
}
