package transport

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// maxBatch keeps a line of tiny invalid elements from drawing a huge reply.
const maxBatch = 1000

var errBatchTooLong = fmt.Errorf("a batch may hold at most %d messages", maxBatch)

// An envelope is one JSON value and, if it is an object, its JSON-RPC members
// as they were written.
type envelope struct {
	whole, version, id, method, params, result, failure []byte
}

// A decoder splits lines into envelopes, checking their syntax in the same scan.
type decoder struct {
	line      []byte
	source    bytes.Buffer
	json      jsontext.Decoder
	envelopes []envelope
}

// decode returns the envelopes of a line, valid until the next call, and
// whether they form a batch. On an error it returns what it has read so far.
func (d *decoder) decode(line []byte) (_ []envelope, isBatch bool, err error) {
	clear(d.envelopes)
	d.line, d.source, d.envelopes = line, *bytes.NewBuffer(line), d.envelopes[:0]
	// Duplicate names and lone surrogates in arguments are for the tool to judge.
	d.json.Reset(&d.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

	if isBatch = d.json.PeekKind() == '['; isBatch {
		err = d.each(func() error {
			if len(d.envelopes) == maxBatch {
				return errBatchTooLong
			}
			return d.envelope()
		})
	} else {
		err = d.envelope()
	}
	if err == nil && int(d.json.InputOffset()) < len(line) {
		err = errors.New("text after the message: send one message a line")
	}
	return d.envelopes, isBatch, err
}

// each calls next until the object or array at hand is used up.
func (d *decoder) each(next func() error) error {
	_, err := d.json.ReadToken()
	for err == nil && d.json.PeekKind() != '}' && d.json.PeekKind() != ']' {
		err = next()
	}
	if err == nil {
		_, err = d.json.ReadToken()
	}
	return err
}

func (d *decoder) envelope() error {
	d.envelopes = append(d.envelopes, envelope{})
	e := &d.envelopes[len(d.envelopes)-1]
	if d.json.PeekKind() != '{' {
		_, err := d.value()
		return err
	}
	start := d.json.InputOffset()
	err := d.each(func() error {
		name, err := d.value()
		if err != nil {
			return err
		}
		value, err := d.value()
		switch textOf(name) {
		case "jsonrpc":
			e.version = value
		case "id":
			e.id = value
		case "method":
			e.method = value
		case "params":
			e.params = value
		case "result":
			e.result = value
		case "error":
			e.failure = value
		}
		return err
	})
	e.whole = d.line[start:d.json.InputOffset()]
	return err
}

// value returns the next value as a part of the line, which outlives the decoder's buffer.
func (d *decoder) value() ([]byte, error) {
	v, err := d.json.ReadValue()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, err
	}
	end := int(d.json.InputOffset())
	return d.line[end-len(v) : end : end], nil
}

// message returns the request or response that e stands for, or why it is neither.
func (e *envelope) message() (jsonrpc.Message, error) {
	switch {
	case e.whole == nil:
		return nil, errors.New("a message must be a JSON object")
	case !utf8.Valid(e.whole):
		return nil, errors.New("the message is not valid UTF-8")
	case e.method == nil && (e.result != nil || e.failure != nil):
		return e.response(), nil
	case textOf(e.version) != "2.0":
		return nil, errors.New(`"jsonrpc" must be "2.0"`)
	case jsontext.Value(e.method).Kind() != '"':
		return nil, errors.New(`"method" must be a string`)
	case e.id != nil && !isID(e.id):
		return nil, errors.New(`"id" must be a string or a number`)
	}
	return &jsonrpc.Request{ID: makeID(e.id), Method: textOf(e.method), Params: e.params}, nil
}

// response never fails: to answer a bad response could start an endless exchange.
func (e *envelope) response() *jsonrpc.Response {
	r := &jsonrpc.Response{ID: makeID(e.id), Result: e.result}
	if e.failure != nil && string(e.failure) != "null" {
		failure := new(jsonrpc.Error)
		if r.Error = failure; json.Unmarshal(e.failure, failure) != nil {
			r.Error = fmt.Errorf("the client sent a malformed error: %.200s", e.failure)
		}
	}
	return r
}

// textOf returns the text of a JSON string, and "" for any other value.
func textOf(value []byte) string {
	if jsontext.Value(value).Kind() != '"' {
		return ""
	}
	return tree.Unquote(string(value))
}
