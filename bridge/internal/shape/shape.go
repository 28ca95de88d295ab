// Package shape fits an API's answer into a size limit, and says what it left
// out and how to get it.
//
// An answer has at most one target: the array, map or string that _offset pages
// through. It depends only on the body after _fields, so paging needs no state.
// Anything else that is cut is reached by a _fields path that makes it the
// target. Only a number or key longer than the limit, an oversized value under a
// repeated key, and one nested more than 100 deep are out of reach; and a limit
// too tight to name every field that is cut leaves some only counted.
package shape

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// floor is the smallest limit that can be kept: `null`, a newline and "cut".
const floor = 8

// Options says how much of an answer is wanted, and which part.
type Options struct {
	// Limit is the most characters that Body and Notes have, joined by "\n".
	// Zero means no limit, and one below 8 counts as 8. As it shrinks towards
	// that floor, so do the notes, down to the word "cut".
	Limit int
	// Fields is the _fields argument, as tree.ParseSelectors reads it.
	Fields string
	// IsDefault says that the caller did not write Fields. Its paths that match
	// nothing are then ignored, without a note.
	IsDefault bool
	// LeftOut, if set, words the note for when Fields has left something out.
	LeftOut func() string
	// Suggest asks for a note that suggests _fields if the JSON is large.
	Suggest bool
	// Offset is the _offset argument: how much of the target to skip.
	Offset int
	// TextBytes, if set, also bounds the Body that Text shows.
	TextBytes int
	// Resume spells the call that gets more of an answer that the same call would
	// not give again. If it is nil, notes name the same call's arguments.
	Resume func(fields string, offset int) string
}

// A Result is what is shown of an answer.
type Result struct {
	Body  string
	Notes []string
}

// JSON fits body, which must be valid, compact JSON. The result is valid too,
// and is made of body's own bytes.
func JSON(body string, o Options) Result {
	if o.untouched(body) {
		return o.withSuggestion(Result{Body: body})
	}
	return newCutter(body, o).paged()
}

// Parts fits a compound's answer: an object whose members share the limit
// fairly. tools names, by key, the tool that fetches the rest of a member. With
// an Offset it is JSON.
func Parts(body string, tools map[string]string, o Options) Result {
	if o.Offset > 0 || o.untouched(body) || body[0] != '{' {
		return JSON(body, o)
	}
	return newCutter(body, o).shared(tools)
}

// Text fits body, which must be valid UTF-8. Offset counts characters.
func Text(body string, o Options) Result {
	if o.TextBytes == 0 {
		o.TextBytes = len(body)
	}
	if o.untouched(body) && len(body) <= o.TextBytes {
		return Result{Body: body}
	}
	r := &report{Options: o}
	r.Suggest = false
	if parseFields(o.Fields) != nil {
		r.Fields = ""
		r.remark("_fields applies to JSON only")
	}
	r.open(nil, "characters", utf8.RuneCountInString(body))
	rest := body[len(clip.Prefix(body, o.Offset)):]
	rest = clip.Bytes(rest, o.TextBytes)
	return r.settle(func(budget int) string {
		shown := clip.Prefix(rest, budget)
		r.page.show(utf8.RuneCountInString(shown))
		return strings.Clone(shown) // A part would keep all of the body in memory.
	})
}

func (o Options) limit() int {
	if o.Limit <= 0 {
		return math.MaxInt32
	}
	return max(o.Limit, floor)
}

func (o Options) untouched(body string) bool {
	return o.Offset <= 0 && clip.Fits(body, o.limit()) && parseFields(o.Fields) == nil
}
