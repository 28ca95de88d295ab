package search

import (
	"net/http"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An action is what a request asks for, or what a tool does.
type action uint8

const (
	unstated action = iota
	read
	list
	create
	update
	remove
	// act is any other write: merge, cancel, send.
	act
	// undo is asked for only: APIs undo with DELETE as often as with POST.
	undo
)

// affinity says how well a tool's action (column) serves a request's (row).
var affinity = [...][act + 1]float32{
	unstated: {read: .65, list: .65, create: .35, update: .15, remove: 0, act: .25},
	read:     {read: 1, list: 1},
	list:     {read: .85, list: 1},
	create:   {create: 1, update: .45, act: .65},
	update:   {create: .35, update: 1, remove: .1, act: .6},
	remove:   {create: .05, update: .3, remove: 1, act: .45},
	act:      {read: .1, list: .1, create: .9, update: .8, remove: .45, act: 1},
	undo:     {create: .4, update: .6, remove: 1, act: .9},
}

// actionOf reads a tool's action from its verb and its method. The verb leads,
// since many APIs use POST for everything.
func actionOf(t *catalog.Tool, verb action, many bool) action {
	switch {
	case t.Method == http.MethodDelete:
		return remove
	case t.ReadOnly || t.Method == http.MethodPost && (verb == read || verb == list):
		if verb == list || many {
			return list
		}
		return read
	case verb == undo:
		return act
	case verb >= create:
		return verb
	case t.Method == http.MethodPatch:
		return update
	case t.Method == http.MethodPost && many:
		return create
	}
	return act
}

// verbOf returns the action of the first word of a tool's summary, else of the
// first verb in its name.
func verbOf(summary, name []word) action {
	if len(summary) > 0 {
		if a := language().verbs[summary[0].text]; a != unstated {
			return a
		}
	}
	for _, w := range name {
		// A name made from the method says no more than the method.
		if a := language().verbs[w.text]; a != unstated && !is("nounlike", w.text) {
			return a
		}
	}
	return unstated
}

// isUpsert reports whether a summary opens like "Create or update", whose "or" is
// not among its words.
func isUpsert(summary []word) bool {
	if len(summary) < 2 || !summary[0].generic {
		return false
	}
	first, second := language().verbs[summary[0].text], language().verbs[summary[1].text]
	isVerb := !is("nounlike", summary[1].text) || summary[1].text == "update"
	return isVerb && (first == create && second == update || first == update && second == create)
}

// opening returns the length of the longest phrase that opens words and is in
// the set, and that phrase's value.
func opening[V any](words []string, set map[string]V) (int, V) {
	for n := min(len(words), maxPhrase); n > 0; n-- {
		if v, ok := set[strings.Join(words[:n], " ")]; ok {
			return n, v
		}
	}
	var none V
	return 0, none
}
