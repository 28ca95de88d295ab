package mock

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock/internal/sse"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// events returns a stream: an example's, else one that x-mcp reads as
// complete, else the schema's.
func (m media) events(stream *catalog.Stream) []string {
	value := m.value()
	if text := strings.ReplaceAll(value.Str(), "\r\n", "\n"); strings.Contains("\n"+text, "\ndata:") {
		var events []string
		for event := range strings.SplitSeq(text, "\n\n") {
			if event = strings.Trim(event, "\n"); event != "" {
				events = append(events, event+"\n\n")
			}
		}
		return events
	}
	if stream == nil {
		stream = &catalog.Stream{}
	}
	var events []string
	if stream.Text != nil {
		for _, chunk := range []string{"A sample answer, ", "in two parts."} {
			events = append(events, selected(*stream.Text, chunk, stream.Notes))
		}
	} else {
		for _, record := range records(value) {
			events = append(events, fromRecord(record))
		}
	}
	for _, label := range slices.Sorted(maps.Keys(stream.Notes)) {
		note := stream.Notes[label]
		if !carries(stream.Text, note) && !carries(stream.End, note) {
			events = append(events, selected(note, label, stream.Notes))
		}
	}
	if stream.End != nil {
		events = append(events, selected(*stream.End, "done", stream.Notes))
	}
	return events
}

// fromRecord takes an object with nothing but an event's fields for the event,
// as OpenAPI 3.2 describes one, and any other value for its data.
func fromRecord(record *tree.Node) string {
	foreign := func(m tree.Member) bool { return !slices.Contains([]string{"event", "data", "id", "retry"}, m.Key) }
	if record.Get("data") == nil || slices.ContainsFunc(record.Members(), foreign) {
		return sse.Frame("", plain(record))
	}
	return sse.Frame(record.Get("event").Str(), plain(record.Get("data")))
}

// carries reports whether the events made for a selector can hold a note too.
func carries(e *catalog.Event, note catalog.Event) bool {
	return e != nil && e.Data == "" && e.Name == note.Name
}

// selected returns an event in which the selector finds the text.
func selected(e catalog.Event, text string, notes map[string]catalog.Event) string {
	var data *tree.Node
	for _, label := range slices.Sorted(maps.Keys(notes)) {
		note := notes[label]
		if carries(&e, note) && note.Field != "" {
			data = data.Put(pathOf(note.Field), tree.Text(label))
		}
	}
	if e.Field != "" {
		data = data.Put(pathOf(e.Field), tree.Text(text))
	}
	return sse.Frame(e.Name, cmp.Or(e.Data, string(data.JSON()), text))
}
