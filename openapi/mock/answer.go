package mock

import (
	"cmp"
	"io"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/sample"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const eventStream = "text/event-stream"

// An answer is a response, ready to be written. It is never changed.
type answer struct {
	status    int
	header    http.Header
	mediaType string
	// chunks are a stream's events, or else the one body.
	chunks []string
}

func refusal(status int, detail string) answer {
	body := tree.NewObject().Set("detail", tree.Text(detail))
	return answer{status: status, mediaType: "application/json", chunks: []string{string(body.JSON())}}
}

func (a answer) write(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), a.header.Clone())
	if a.mediaType != "" {
		w.Header().Set("Content-Type", a.mediaType)
	}
	w.WriteHeader(a.status)
	for _, chunk := range a.chunks {
		if r.Method == http.MethodHead || r.Context().Err() != nil {
			return
		}
		_, _ = io.WriteString(w, chunk) // fails only once the client has gone
		if catalog.Essence(a.mediaType) == eventStream {
			_ = http.NewResponseController(w).Flush()
		}
	}
}

// An offer is one status and media type in which an operation can answer.
type offer struct {
	mediaType string
	rule      func() rule
	answer    func() answer
	// book is nil if the answer has no pages.
	book func() *book
}

// rank orders the offers among which Accept does not decide.
func (o offer) rank() int {
	return slices.Index([]bool{
		o.mediaType == "application/json",
		catalog.FormatOf(o.mediaType) == catalog.JSON,
		o.mediaType != "" && o.mediaType != eventStream,
		o.mediaType == eventStream,
		true,
	}, true)
}

func (a *api) offers(tool *catalog.Tool, source spec.Operation) []offer {
	var offers []offer
	for _, response := range a.responses(source) {
		status, err := strconv.Atoi(strings.NewReplacer("X", "0", "x", "0").Replace(response.Key))
		if err != nil || status < 200 || status > 399 {
			status = http.StatusOK
		}
		contents := response.Value.Get("content").Members()
		if contents == nil || slices.Contains([]int{http.StatusNoContent, http.StatusResetContent, http.StatusNotModified}, status) {
			contents = []tree.Member{{}}
		}
		for _, entry := range contents {
			m := media{a.doc, entry.Key, a.doc.Follow(entry.Value)}.concrete()
			build := func() answer {
				return answer{status: status, header: a.headers(response.Value, status), mediaType: m.name, chunks: m.chunks(tool.Detail().Stream)}
			}
			o := offer{mediaType: catalog.Essence(m.name), rule: sync.OnceValue(m.rule), answer: sync.OnceValue(build)}
			o.book = sync.OnceValue(func() *book { return newBook(tool, o.answer()) })
			offers = append(offers, o)
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return a.rank() - b.rank() })
	return offers
}

// responses returns the successes, else a redirect, else an empty success.
func (a *api) responses(source spec.Operation) []tree.Member {
	if successes := a.doc.Successes(source); successes != nil {
		return successes
	}
	for _, response := range a.doc.Follow(source.Node.Get("responses")).Members() {
		if strings.HasPrefix(response.Key, "3") {
			return []tree.Member{{Key: response.Key, Value: a.doc.Follow(response.Value)}}
		}
	}
	return []tree.Member{{Key: "200"}}
}

// choose returns the offer that Accept prefers. Where it allows none, the
// first is sent, since clients often ask for a type of their own.
func choose(offers []offer, accept string) offer {
	best, bestQuality, bestCloseness := offers[0], 0.0, 0
	for _, o := range offers {
		quality, closeness := 0.0, 0
		for entry := range strings.SplitSeq(accept, ",") {
			if c := covers(catalog.Essence(entry), o.mediaType); c > closeness {
				_, parameters, _ := mime.ParseMediaType(entry)
				quality, _ = strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64)
				closeness = c
			}
		}
		if quality > bestQuality || quality > 0 && quality == bestQuality && closeness > bestCloseness {
			best, bestQuality, bestCloseness = o, quality, closeness
		}
	}
	return best
}

// headers makes a response's declared headers. It leaves out those that frame
// the body, and those that would send a client to an example's host.
func (a *api) headers(response *tree.Node, status int) http.Header {
	header := http.Header{}
	for _, entry := range response.Get("headers").Members() {
		node := a.doc.Follow(entry.Value)
		switch strings.ToLower(entry.Key) {
		case "content-type", "content-length", "content-encoding", "content-range", "transfer-encoding", "connection", "trailer", "upgrade":
			continue
		case "location", "link", "refresh", "retry-after", "set-cookie":
			if !node.Get("required").True() || status > http.StatusCreated {
				continue
			}
		}
		value := sample.Make(a.doc, cmp.Or(node.Get("schema"), tree.Raw(`{"type":"string"}`)), examples(a.doc, node)...)
		text := cmp.Or(strings.Join(value.Strings(), ","), plain(value))
		header.Set(entry.Key, strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c <= ' ' || c == 0x7f }), " "))
	}
	return header
}
