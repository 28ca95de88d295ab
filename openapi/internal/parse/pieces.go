package parse

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"

	"go.yaml.in/yaml/v4"
	"golang.org/x/sync/errgroup"
)

// The parser's tree takes ten times the room of its text. So a large document is cut
// between the entries of its block mappings, and the pieces are parsed apart and at once.
// A cut in the wrong place, as inside quotes or between an anchor and its alias, leaves
// a piece that does not parse, and the document is then read whole.
const (
	largeYAML  = 1 << 20
	pieceSize  = 64 << 10
	maxWorkers = 8
)

var errWrongCut = errors.New("the piece is not some entries of a mapping")

// A piece is some entries of one mapping, or else only JSON that goes between such pieces.
type piece struct {
	yaml          []byte
	indent, depth int
	// json has no braces around the entries.
	json []byte
}

// convertInPieces returns false if the document has to be read whole.
func convertInPieces(data []byte, size int) ([]byte, bool) {
	if misleadsCutter(data) {
		return nil, false
	}
	c := cutter{size: size}
	c.addMapping(data, 0, 0)
	// Each piece gets its share of the room that aliases may fill.
	growth := Room(len(data)) / max(1, len(data))
	if err := convertAll(c.pieces, growth); err != nil {
		return nil, false
	}
	texts := make([][]byte, len(c.pieces))
	for i, p := range c.pieces {
		texts[i] = p.json
	}
	return bytes.Join(texts, nil), true
}

// misleadsCutter finds what means something else at the start of a piece: a document's
// end, a directive and a byte order mark.
func misleadsCutter(data []byte) bool {
	for _, mark := range []string{"\n...", "\n%", "\n\ufeff"} {
		if bytes.Contains(data, []byte(mark)) {
			return true
		}
	}
	return false
}

func convertAll(pieces []piece, growth int) error {
	workers, ctx := errgroup.WithContext(context.Background())
	workers.SetLimit(min(runtime.GOMAXPROCS(0), maxWorkers))
	for i := 0; i < len(pieces) && ctx.Err() == nil; i++ {
		if pieces[i].json == nil {
			workers.Go(func() error { return pieces[i].convert(growth) })
		}
	}
	return workers.Wait()
}

func (p *piece) convert(growth int) error {
	decoder := yaml.NewDecoder(bytes.NewReader(p.yaml))
	var doc, second yaml.Node
	if err := decoder.Decode(&doc); err != nil {
		return err
	}
	isAlone := errors.Is(decoder.Decode(&second), io.EOF)
	if !isAlone || len(doc.Content) == 0 || !isPlainMapping(doc.Content[0], p.indent) {
		return errWrongCut
	}
	w := yamlWriter{room: growth * len(p.yaml)}
	if err := w.value(doc.Content[0], p.depth); err != nil {
		return err
	}
	p.json = bytes.Clone(w.out[1 : len(w.out)-1])
	return nil
}

// isPlainMapping reports a block mapping that means the same beside further entries.
func isPlainMapping(n *yaml.Node, indent int) bool {
	if n.Kind != yaml.MappingNode || n.Style != 0 || n.Anchor != "" || n.Column != indent+1 {
		return false
	}
	for i := 0; i < len(n.Content); i += 2 {
		if unalias(n.Content[i]).ShortTag() == "!!merge" {
			return false
		}
	}
	return true
}
