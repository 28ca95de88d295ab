package stream

import (
	"cmp"
	"errors"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// rules is x-mcp's stream, with its paths parsed and its defaults filled in.
type rules struct {
	// text is nil if every event is wanted.
	text, end, fault *selector
	separator        string
	notes            map[string]*selector
}

// A selector picks events, and a field of their data. A nil one picks nothing.
type selector struct {
	catalog.Event
	field tree.Path
}

func parseRules(given *catalog.Stream) (rules, error) {
	given = cmp.Or(given, &catalog.Stream{})
	var problems []error
	parse := func(e *catalog.Event) *selector {
		if e == nil {
			return nil
		}
		field, err := tree.ParsePath(e.Field)
		problems = append(problems, err)
		return &selector{Event: *e, field: field}
	}
	r := rules{
		text:      parse(given.Text),
		end:       parse(given.End),
		fault:     parse(cmp.Or(given.Error, &catalog.Event{Name: "error"})),
		separator: given.Separator,
		notes:     map[string]*selector{},
	}
	for label, e := range given.Notes {
		r.notes[label] = parse(&e)
	}
	if r.text == nil {
		r.separator = cmp.Or(r.separator, "\n")
	}
	return r, errors.Join(problems...)
}

// chunk returns the event's piece of the text, and whether it has one.
func (r *rules) chunk(e event) (string, bool) {
	if r.text == nil && e.name != unnamed {
		return e.named(), true
	}
	if r.text == nil {
		return e.data, e.data != ""
	}
	chunk, found := r.text.pick(e)
	if !found && r.text.matches(e) && tree.Read(e.data) == nil {
		chunk = e.data // Text where JSON was promised is still the answer.
	}
	// Between separators, an empty field is a blank line.
	isBlankLine := found && r.text.Field != "" && r.separator != ""
	return chunk, chunk != "" || isBlankLine
}

// named puts the event's name before each line of its data, so that a line cannot
// pass for another event.
func (e event) named() string {
	if e.data == "" {
		return e.name + ":"
	}
	return e.name + ": " + strings.ReplaceAll(e.data, "\n", "\n"+e.name+": ")
}

// failure returns the event's message, if it reports an error. A selector with
// no event name tells an error by its field alone.
func (r *rules) failure(e event) (string, bool) {
	message, found := r.fault.pick(e)
	failed := found && message != "" || r.fault.Name != "" && r.fault.matches(e)
	return cmp.Or(message, e.data), failed
}

func (s *selector) matches(e event) bool {
	return s != nil && (s.Name == "" || s.Name == e.name) && (s.Data == "" || s.Data == e.data)
}

// pick returns the selected data or field, and whether the event has it.
func (s *selector) pick(e event) (string, bool) {
	if !s.matches(e) {
		return "", false
	}
	if s.field == nil {
		return e.data, true
	}
	field := tree.Read(e.data).At(s.field)
	return field.Plain(), field.Kind() > tree.Null && field.String() != "false"
}
