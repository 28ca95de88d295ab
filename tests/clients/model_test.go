//go:build clients && linux

package clients

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A toolCall is what the model asks for. Its arguments are JSON.
type toolCall struct {
	id, tool, arguments string
}

// A model makes each task's call, and reads on for as long as a note says how.
type model struct {
	program program
	tasks   []task

	mu sync.Mutex
	// firstRequest holds the tools as the model was shown them.
	firstRequest string
	// pages holds, for each task that has begun, the results that were shown.
	pages [][]string
	// pending is the call whose result comes next. It is nil before the first.
	pending *toolCall
	calls   int
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := tree.Read(string(body))
	if request == nil || strings.Contains(strings.ToLower(r.URL.Path), "count") {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range m.program.reply(m.next(request)) {
		name := tree.Read(event).Get("type").Str()
		if name != "" {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

// next records the last result, and returns the call to make. It returns nil at the
// end, and for a request on the side, such as one for a title.
func (m *model) next(request *tree.Node) *toolCall {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.program.isTurn(request) {
		return nil
	}
	if m.pending == nil {
		m.firstRequest = request.String()
		return m.beginTask()
	}
	shown := m.program.lastResult(request)
	current := len(m.pages) - 1
	m.pages[current] = append(m.pages[current], shown)

	// A client may show the note inside a JSON string.
	way := wayOn.FindStringSubmatch(strings.ReplaceAll(shown, `\"`, `"`))
	switch {
	case way == nil:
		return m.beginTask()
	case way[1] != "":
		return m.call("read_answer", way[1])
	}
	return m.call(m.pending.tool, `{"_offset":`+way[2]+`}`)
}

var wayOn = regexp.MustCompile(`next: (?:read_answer (\{.*?\})|_offset=(\d+))`)

func (m *model) beginTask() *toolCall {
	if len(m.pages) == len(m.tasks) {
		return nil
	}
	next := m.tasks[len(m.pages)]
	m.pages = append(m.pages, nil)
	return m.call(next.tool, next.arguments)
}

func (m *model) call(tool, arguments string) *toolCall {
	m.calls++
	m.pending = &toolCall{id: fmt.Sprint("call_", m.calls), tool: tool, arguments: arguments}
	return m.pending
}
