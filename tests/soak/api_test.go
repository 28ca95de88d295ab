//go:build linux

package soak

import (
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

const secret = "api-key-7f3a9c41d2e8b605"

// dice returns the same rolls for the same seed and key, whatever the timing.
func dice(key ...any) *rand.Rand {
	h := fnv.New64a()
	fmt.Fprintln(h, key...)
	return rand.New(rand.NewPCG(*seed, h.Sum64()))
}

// content is the text that belongs to one call. A third of them echo the key.
func content(id, key string) string {
	roll := dice("content", id)
	if roll.IntN(3) > 0 {
		key = "none"
	}
	size := []int{10, 100, 1000, 20_000}[roll.IntN(4)]
	return id + "," + strings.Repeat("x", size) + "," + key + "," + id
}

func item(id, key string) string { return fmt.Sprintf(`{"id":%q,"text":%q}`, id, content(id, key)) }

// A reply is an answer on its way to being spoilt.
type reply struct {
	http.ResponseWriter
	request *http.Request
	body    string
	cut     int // inside the body
}

// raw writes past net/http, which would mend the answer, and hangs up.
func (r reply) raw(header, body string) {
	conn, _, _ := http.NewResponseController(r.ResponseWriter).Hijack()
	if body != "" {
		fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\nContent-Type: %s\r\n%s\r\n\r\n%s", r.Header().Get("Content-Type"), header, body)
	} else if header == "reset" {
		_ = conn.(*net.TCPConn).SetLinger(0)
	}
	_ = conn.Close()
}

func (r reply) send(text string) {
	_, _ = io.WriteString(r, text)
	_ = http.NewResponseController(r.ResponseWriter).Flush()
}

func (r reply) as(name, value, body string) {
	r.Header().Set(name, value)
	r.send(body)
}

func status(code int) func(reply) {
	return func(r reply) {
		r.Header().Set("Retry-After", "0")
		http.Error(r, "refused "+r.request.Header.Get("Authorization"), code)
	}
}

var faults = []struct {
	name string
	// silent faults leave no trace in plain text, for any client.
	silent bool
	spoil  func(reply)
}{
	{"reset", false, func(r reply) { r.raw("reset", "") }},
	{"hang up", false, func(r reply) { r.raw("", "") }},
	{"stall", false, func(r reply) {
		if r.cut%2 == 0 {
			r.send(r.body[:r.cut])
		}
		<-r.request.Context().Done()
	}},
	{"drip", false, func(r reply) {
		for rest := r.body; rest != ""; time.Sleep(5 * time.Millisecond) {
			n := min(len(rest), len(r.body)/7+1)
			r.send(rest[:n])
			rest = rest[n:]
		}
	}},
	{"cut chunks", false, func(r reply) { r.raw("Transfer-Encoding: chunked", fmt.Sprintf("%x\r\n%s\r\n", r.cut, r.body[:r.cut])) }},
	{"cut, no length", true, func(r reply) { r.raw("Connection: close", r.body[:r.cut]) }},
	{"length too great", false, func(r reply) { r.raw(fmt.Sprint("Content-Length: ", len(r.body)), r.body[:r.cut]) }},
	{"length too small", true, func(r reply) { r.raw(fmt.Sprint("Content-Length: ", r.cut), r.body) }},
	{"false gzip", false, func(r reply) { r.as("Content-Encoding", "gzip", r.body) }},
	{"false type", false, func(r reply) {
		if r.Header().Get("Content-Type") != "text/event-stream" {
			r.Header().Set("Content-Type", "application/octet-stream")
		}
		r.send(r.body)
	}},
	{"web page", true, func(r reply) {
		r.as("Content-Type", []string{"text/html", "application/json"}[r.cut%2], "<html>Sign in, "+r.request.Header.Get("Authorization")+"</html>")
	}},
	{"429", false, status(429)},
	{"500", false, status(500)},
	{"502", false, status(502)},
	{"503", false, status(503)},
}

// A faultyAPI spoils about one answer in five, and counts what it sees.
type faultyAPI struct {
	t *testing.T
	// accepts tells the keys that the bridge may send, each after its mount's name.
	// With expiring set, it meets a 401 now and then.
	accepts  func(key string) bool
	expiring bool

	mu       sync.Mutex
	requests map[string]int
	spoilt   map[string]bool // by call
	faults   map[string]int
}

func (a *faultyAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	kind, id, _ := strings.Cut(r.URL.Path[1:], "/")
	key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	mediaType, body := "application/json", item(id, key)
	switch text := content(id, key); {
	case kind == "texts":
		mediaType, body = "text/plain", text
	case kind == "streams":
		split := len(text) - len(id) - 1 - len(key)/2 // inside the key
		mediaType, body = "text/event-stream", "data: "+text[:max(1, split)]+"\n\n: ping\n\ndata: "+text[max(1, split):]+"\n\nevent: done\ndata: {}\n\n"
	case kind == "jobs" && r.Method == http.MethodPost:
		body = fmt.Sprintf(`{"id":%q,"status":"running"}`, id)
	case kind == "jobs":
		body = fmt.Sprintf(`{"status":"done","text":%q}`, text)
	}
	w.Header().Set("Content-Type", mediaType)

	request := r.Method + " " + r.URL.Path
	a.mu.Lock()
	a.requests[request]++
	attempt := a.requests[request]
	roll := dice(request, attempt)
	fault := faults[roll.IntN(len(faults))]
	spoil := roll.IntN(5) == 0 && (!fault.silent || kind != "texts")
	if a.expiring && roll.IntN(expiryEvery) == 0 {
		spoil, fault.name, fault.spoil = true, "401", status(http.StatusUnauthorized)
	}
	if spoil {
		a.spoilt[id] = true
		a.faults[fault.name]++
	}
	a.mu.Unlock()

	if attempt > 1 && r.Method != http.MethodGet {
		a.t.Errorf("%s was sent twice", request)
	} else if !a.accepts(r.Header.Get("X-Mount") + key) {
		a.t.Errorf("%s came with the key %q", request, key)
	}
	if spoil {
		fault.spoil(reply{w, r, body, 1 + roll.IntN(len(body)-1)})
	} else {
		_, _ = io.WriteString(w, body)
	}
}

func (a *faultyAPI) saw(id string) (spoilt, read bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.spoilt[id], a.requests["GET /items/"+id] > 0
}
