package parse

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// maxCutDepth bounds how often the same text is scanned.
const maxCutDepth = 4

// A cutter cuts YAML into pieces by its indentation alone.
type cutter struct {
	size   int
	pieces []piece
}

func (c *cutter) addJSON(text string) { c.pieces = append(c.pieces, piece{json: []byte(text)}) }

func (c *cutter) addMapping(text []byte, indent, depth int) {
	separator := "{"
	for _, run := range runsOfEntries(text, indent, c.size) {
		c.addJSON(separator)
		separator = ","
		key, body := openEntry(run, indent)
		if len(run) <= c.size || body == nil || depth == maxCutDepth {
			c.pieces = append(c.pieces, piece{yaml: run, indent: indent, depth: depth})
			continue
		}
		c.addJSON(`"` + key + `":`)
		c.addMapping(body, indentOf(body), depth+1)
	}
	c.addJSON("}")
}

// runsOfEntries cuts a mapping into runs of up to size bytes. A longer entry is a run by itself.
func runsOfEntries(text []byte, indent, size int) [][]byte {
	var runs [][]byte
	runStart, entryStart := 0, 0
	for _, entryEnd := range entryEnds(text, indent) {
		if entryEnd-runStart > size && entryStart > runStart {
			runs = append(runs, text[runStart:entryStart])
			runStart = entryStart
		}
		entryStart = entryEnd
	}
	return append(runs, text[runStart:])
}

// entryEnds counts whatever comes before the first key as a part of its entry.
func entryEnds(text []byte, indent int) []int {
	var starts []int
	offset := 0
	for line := range bytes.Lines(text) {
		if startsEntry(line, indent) {
			starts = append(starts, offset)
		}
		offset += len(line)
	}
	return append(starts[min(1, len(starts)):], len(text))
}

// startsEntry is false for a comment, and for an item or value that belongs to the key above.
func startsEntry(line []byte, indent int) bool {
	if len(line) <= indent || strings.IndexByte(" \t\r\n#-:", line[indent]) >= 0 {
		return false
	}
	return indentOf(line) == indent
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }

// loneKey matches a line that has only a simple key.
var loneKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^ *([A-Za-z][\w-]*): *\r?\n`)
})

// openEntry returns a nil body unless the run begins with a simple key, and a mapping
// seems to follow below it.
func openEntry(run []byte, indent int) (key string, body []byte) {
	header := loneKey().FindSubmatch(run)
	if header == nil || indentOf(run) != indent {
		return "", nil
	}
	body = run[len(header[0]):]
	if indentOf(body) <= indent || !startsEntry(body, indentOf(body)) {
		return "", nil
	}
	return string(header[1]), body
}
