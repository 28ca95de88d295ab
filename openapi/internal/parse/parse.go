// Package parse reads a JSON or YAML document into a tree.
package parse

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Limits on a document.
const (
	MaxSize  = 128 << 20
	MaxDepth = 256
)

// Room returns how far aliases or copies may grow a document of this size.
func Room(size int) int { return min(MaxSize, 20*size+8<<20) }

var errTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)

// Tree reads UTF-8 JSON or YAML, and keeps the bytes, which must not change.
// It also returns the JSON text behind the tree.
func Tree(data []byte) (*tree.Node, string, error) {
	if !utf8.Valid(data) {
		return nil, "", fmt.Errorf("line %d: not UTF-8 text; save the file as UTF-8", lineAt(data, firstInvalid(data)))
	}
	var err error
	if looksLikeJSON(data) {
		err = checkJSON(data)
	} else {
		data, err = fromYAML(data)
	}
	if err != nil {
		return nil, "", err
	}
	// A copy would double the memory that a large document takes.
	text := strings.TrimSpace(unsafe.String(unsafe.SliceData(data), len(data)))
	return tree.Raw(text), text, nil
}

// looksLikeJSON tells JSON, even with comments, from YAML's flow style. YAML
// would take a comment for part of a key.
func looksLikeJSON(data []byte) bool {
	rest, _ := bytes.CutPrefix(bytes.TrimSpace(data), []byte("{"))
	opened := len(rest) < len(bytes.TrimSpace(data))
	rest = bytes.TrimSpace(rest)
	return bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("/*")) || opened && bytes.HasPrefix(rest, []byte(`"`))
}

func checkJSON(data []byte) error {
	d := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var err error
	for err == nil {
		if _, err = d.ReadToken(); d.StackDepth() > MaxDepth {
			err = errTooDeep
		} else if d.StackDepth() == 0 {
			break
		}
	}
	offset := int(d.InputOffset())
	if err == nil {
		rest := bytes.TrimSpace(data[offset:])
		if len(rest) == 0 {
			return nil
		}
		offset, err = offset+bytes.Index(data[offset:], rest[:1]), errors.New("text after the end of the document")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = int(syntax.ByteOffset), syntax.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends too early")
	}
	return fmt.Errorf("line %d: not valid JSON: %w", lineAt(data, offset), err)
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

func firstInvalid(data []byte) int {
	for i := 0; ; {
		r, size := utf8.DecodeRune(data[i:])
		if r == utf8.RuneError && size <= 1 {
			return i
		}
		i += size
	}
}
