package parse

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// unreadYAML matches valid YAML 1.2 that the parser refuses: the version line,
// and the escaped surrogate pairs that Java's writers make of emoji.
var unreadYAML = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^%YAML +1\.2|(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`)
})

func respell(match []byte) []byte {
	if match[0] == '%' {
		return []byte("%YAML 1.1")
	} else if match[1] == '\\' {
		return match
	}
	character, _ := jsontext.AppendUnquote(nil, `"`+string(match)+`"`)
	return character
}

// fromYAML respells only a document that fails as it is, since outside double
// quotes an escape is plain text.
func fromYAML(data []byte) ([]byte, error) {
	if len(data) > largeYAML {
		json, ok := convertInPieces(data, pieceSize)
		if ok {
			return json, nil
		}
	}
	json, err := convertYAML(data)
	if err == nil || !bytes.Contains(data, []byte("%YAML")) && !strings.Contains(err.Error(), "Unicode") {
		return json, err
	}
	return convertYAML(unreadYAML().ReplaceAllFunc(data, respell))
}

// convertYAML works on syntax nodes, because decoding would turn dates into times
// and 1.10 into 1.1.
func convertYAML(data []byte) ([]byte, error) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("the file is empty")
		case errors.Is(err, io.EOF):
			w := yamlWriter{room: Room(len(data))}
			err := w.value(root, 0)
			return w.out, err
		case err != nil:
			return nil, fmt.Errorf("not valid YAML: %s%s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "), likelyCause(data))
		case len(doc.Content) == 0 || doc.Content[0].ShortTag() == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d: a second YAML document; keep one to a file", doc.Content[0].Line)
		default:
			root = doc.Content[0]
		}
	}
}

// likelyCause names the slips that the parser's words do not.
func likelyCause(data []byte) string {
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("```")):
		return "; remove the Markdown fence"
	case bytes.Contains(data, []byte("\n\t")):
		return "; the file indents with tabs, and YAML needs spaces"
	case bytes.Contains(data, []byte(":\u00a0")), bytes.Contains(data, []byte("\n\u00a0")):
		return "; the file has no-break spaces where YAML needs plain ones"
	}
	return ""
}

type yamlWriter struct {
	out []byte
	// room and merged bound the work that aliases can ask for.
	room, merged int
}

func (w *yamlWriter) check(n *yaml.Node, depth int) error {
	if depth > MaxDepth {
		return fmt.Errorf("line %d: %w", n.Line, errTooDeep)
	}
	if len(w.out)+w.merged > w.room {
		return fmt.Errorf("line %d: YAML aliases expand the document past %d MiB", n.Line, w.room>>20)
	}
	return nil
}

func (w *yamlWriter) value(n *yaml.Node, depth int) error {
	if err := w.check(n, depth); err != nil {
		return err
	}
	switch n = unalias(n); n.Kind {
	case yaml.MappingNode:
		w.out = append(w.out, '{')
		if err := w.pairs(n, depth, nil); err != nil {
			return err
		}
		w.out = append(bytes.TrimSuffix(w.out, []byte(",")), '}')
	case yaml.SequenceNode:
		w.out = append(w.out, '[')
		for _, item := range n.Content {
			if err := w.value(item, depth+1); err != nil {
				return err
			}
			w.out = append(w.out, ',')
		}
		w.out = append(bytes.TrimSuffix(w.out, []byte(",")), ']')
	default:
		w.scalar(n)
	}
	return nil
}

// pairs writes a mapping's own entries, then those that "<<" merges in and
// that are not yet taken.
func (w *yamlWriter) pairs(n *yaml.Node, depth int, taken map[string]bool) error {
	var merges []*yaml.Node
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := unalias(n.Content[i]), n.Content[i+1]
		w.merged++
		switch {
		case key.ShortTag() == "!!merge" && unalias(value).Kind == yaml.SequenceNode:
			merges = append(merges, unalias(value).Content...)
		case key.ShortTag() == "!!merge":
			merges = append(merges, value)
		case !taken[key.Value]:
			w.out, _ = jsontext.AppendQuote(w.out, key.Value)
			w.out = append(w.out, ':')
			if err := w.value(value, depth+1); err != nil {
				return err
			}
			w.out = append(w.out, ',')
		}
	}
	if taken == nil && merges != nil {
		taken = map[string]bool{}
	}
	for i := 0; taken != nil && i < len(n.Content); i += 2 {
		taken[unalias(n.Content[i]).Value] = true
	}
	for _, merge := range merges {
		w.merged++
		if err := w.check(merge, depth+1); err != nil {
			return err
		}
		if err := w.pairs(unalias(merge), depth+1, taken); err != nil {
			return err
		}
	}
	return nil
}

func (w *yamlWriter) scalar(n *yaml.Node) {
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		w.out = append(w.out, "null"...)
	case tag == "!!bool" && (strings.EqualFold(n.Value, "true") || strings.EqualFold(n.Value, "false")):
		w.out = append(w.out, strings.ToLower(n.Value)...)
	case (tag == "!!int" || tag == "!!float") && tree.IsNumber(n.Value):
		w.out = append(w.out, n.Value...)
	default: // 007, 0x1F and 1_000 keep their spelling
		w.out, _ = jsontext.AppendQuote(w.out, n.Value)
	}
}

func unalias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}
