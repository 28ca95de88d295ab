package transport

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// The SDK hands over params and results as compact JSON, so they are copied
// unread. Its own encoder would scan them again, which BenchmarkEncode times, and
// it cannot write the null id of a parse error.

func appendRequest(b []byte, r *jsonrpc.Request) []byte {
	b = append(b, `{"jsonrpc":"2.0"`...)
	if r.IsCall() {
		b = append(b, `,"id":`...)
		b = appendID(b, r.ID)
	}
	b = append(b, `,"method":`+tree.Quote(r.Method)...)
	if len(r.Params) > 0 {
		b = append(b, `,"params":`...)
		b = append(b, r.Params...)
	}
	return append(b, '}')
}

func appendResponse(b []byte, r *jsonrpc.Response) []byte {
	b = append(b, `{"jsonrpc":"2.0","id":`...)
	b = appendID(b, r.ID)
	if r.Error != nil {
		b = append(b, `,"error":`...)
		b = appendError(b, r.Error)
	} else {
		b = append(b, `,"result":`...)
		b = append(b, r.Result...)
	}
	return append(b, '}')
}

func appendError(b []byte, err error) []byte {
	coded, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok {
		coded = &jsonrpc.Error{Code: jsonrpc.CodeInternalError}
	}
	b = fmt.Appendf(b, `{"code":%d,"message":%s`, coded.Code, tree.Quote(err.Error()))
	data := jsontext.Value(bytes.Clone(coded.Data))
	if len(data) > 0 && data.Compact() == nil {
		b = append(b, `,"data":`...)
		b = append(b, data...)
	}
	return append(b, '}')
}

func appendBatch(b []byte, replies []*jsonrpc.Response) []byte {
	separator := byte('[')
	for _, r := range replies {
		b = append(b, separator)
		b = appendResponse(b, r)
		separator = ','
	}
	return append(b, ']')
}
