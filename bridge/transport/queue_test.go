package transport

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// fillSeats starts as many calls as may run, which wait to be released.
func (d *dialogue) fillSeats(count int) {
	for i := range count {
		d.say(callLine(fmt.Sprint(1000+i), "wait"))
		await(d.t, d.started)
	}
}

func heavyLine(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"echo","arguments":{"text":%q}}}`, id, strings.Repeat("x", 1<<20))
}

func TestPingsAndCancellationsPassQueuedCalls(t *testing.T) {
	d := newDialogue(t)
	d.fillSeats(maxRunning)
	d.say(callLine("1.5", "echo"))
	d.say(callLine("2", "echo"))
	d.say(ping("3"))
	contains(t, d.hear(), `"id":3`)

	d.say("[" + ping("4") + "," + callLine("5", "echo") + "]")
	d.say(cancelLine("5"))
	contains(t, d.hear(), `[{"jsonrpc":"2.0","id":4,"result":{}}]`)

	d.say(cancelLine("1.5"))
	d.say(cancelLine("1000"))
	contains(t, d.hear(), `"id":2`)
	close(d.release)
	for range maxRunning - 1 {
		contains(t, d.hear(), "released")
	}
	if rest := d.end(); rest != "" {
		t.Errorf("a cancelled call was answered: %s", rest)
	}
}

func TestAClientThatStopsReadingStopsBeingRead(t *testing.T) {
	d := newDialogue(t)
	var unsent string
	sent := 0
	for unsent == "" {
		sent++
		if sent > 200 {
			t.Fatal("200 MiB were read while no reply was")
		}
		line := heavyLine(sent) + "\n"
		check(t, d.in.SetWriteDeadline(time.Now().Add(time.Second)))
		n, err := io.WriteString(d.in, line)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			unsent = line[n:]
		}
	}
	check(t, d.in.SetWriteDeadline(time.Time{}))
	go func() { _, _ = io.WriteString(d.in, unsent) }()
	for range sent {
		contains(t, d.hear(), `"result"`)
	}
}

func TestAnAnswerIsReadThroughAFullQueue(t *testing.T) {
	d := newDialogue(t)
	d.fillSeats(maxRunning - 1)
	d.say(callLine("1", "ask"))
	question := gjson.Get(d.hear(), "id").Raw
	const queued = maxQueuedBytes >> 20
	for i := range queued {
		d.say(heavyLine(100 + i))
	}
	d.say(callLine("2", "echo"))
	contains(t, d.hear(), `"id":2`, "was not run")
	d.say(`{"jsonrpc":"2.0","id":` + question + `,"result":{}}`)
	contains(t, d.hear(), "answered")
	close(d.release)
	for range maxRunning - 1 + queued {
		contains(t, d.hear(), `"result"`)
	}
}
