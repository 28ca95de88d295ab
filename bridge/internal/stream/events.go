package stream

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/r3labs/sse/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxEvent = 16 << 20

// unnamed is the name of an event that has none.
const unnamed = "message"

var errEventTooLarge = fmt.Errorf("an event is larger than the limit of %d MiB", maxEvent>>20)

type event struct {
	name, data string
	// unfinished marks a last event that stops in the middle of a line.
	unfinished bool
}

// events yields a text/event-stream's events that have data or a name.
func events(body io.Reader) iter.Seq2[event, error] {
	return func(yield func(event, error) bool) {
		source := &feed{in: transform.NewReader(body, unicode.BOMOverride(transform.Nop))}
		reader := sse.NewEventStreamReader(source, maxEvent)
		for {
			block, err := reader.ReadEvent()
			if errors.Is(err, bufio.ErrTooLong) {
				yield(event{}, errEventTooLarge)
				return
			}
			// The reader reads on only when it holds no whole event, so a block
			// that comes with the feed's end is an unfinished one.
			e, ok := parse(string(block))
			if source.err != nil && !errors.Is(source.err, io.EOF) {
				yield(event{}, source.err)
				return
			}
			e.unfinished = source.err != nil && !bytes.HasSuffix(block, []byte("\n"))
			if err != nil || ok && !yield(e, nil) {
				return
			}
		}
	}
}

func parse(block string) (e event, ok bool) {
	var data []string
	for line := range strings.SplitSeq(block, "\n") {
		switch field, value, _ := strings.Cut(line, ":"); field {
		case "event":
			e.name = strings.TrimPrefix(value, " ")
		case "data":
			data = append(data, strings.TrimPrefix(value, " "))
		}
	}
	return event{name: cmp.Or(e.name, unnamed), data: strings.Join(data, "\n")}, data != nil || e.name != ""
}

// A feed keeps the event reader linear and exact. The reader scans all that it
// holds after every read, so a read ends soon after an event does and not
// before. Every line ends in LF.
type feed struct {
	in       io.Reader
	afterCR  bool
	lineOpen bool
	// pending is an error that is reported with the next read, and then in err.
	pending, err error
}

func (f *feed) Read(p []byte) (int, error) {
	if f.err = f.pending; f.err != nil {
		return 0, f.err
	}
	n, ended := 0, false
	for n < len(p) && !ended && f.pending == nil {
		var read int
		read, f.pending = f.in.Read(p[n:min(len(p), n+4096)])
		for _, c := range p[n : n+read] {
			skip := c == '\n' && f.afterCR
			if f.afterCR = c == '\r'; skip {
				continue
			} else if f.afterCR {
				c = '\n'
			}
			ended = ended || c == '\n' && !f.lineOpen
			f.lineOpen = c != '\n'
			p[n] = c
			n++
		}
	}
	return n, nil
}

// lines yields each line of a JSON Lines body as an unnamed event.
func lines(body io.Reader) iter.Seq2[event, error] {
	return func(yield func(event, error) bool) {
		reader := bufio.NewReader(transform.NewReader(body, unicode.BOMOverride(transform.Nop)))
		for {
			line, err := readLine(reader)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(event{}, err)
				return
			}
			if line = strings.Trim(line, "\x1e \t\r\n"); line != "" && !yield(event{name: unnamed, data: line}, nil) || err != nil {
				return
			}
		}
	}
}

func readLine(reader *bufio.Reader) (string, error) {
	var line bytes.Buffer
	for {
		piece, err := reader.ReadSlice('\n')
		if line.Len()+len(piece) > maxEvent {
			return "", errEventTooLarge
		}
		if line.Write(piece); !errors.Is(err, bufio.ErrBufferFull) {
			return line.String(), err
		}
	}
}
