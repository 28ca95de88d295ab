package present

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// How many characters of each kind of note are shown.
const (
	maxRemark = 2000
	maxAside  = 300
	// No server would take a longer cursor back.
	maxCursor = 16 << 10
)

// minHeld is the least room in which a text and the call that continues it both fit.
const minHeld = 200

// unlimited stands for no limit on a result.
const unlimited = math.MaxInt32

// fit cuts the answer so that it and its notes keep to the limit.
func (o *outcome) fit(limit int) call.Result {
	a := &o.answer
	options := o.viewOptions()
	o.applyDefaults(&options)
	options.Suggest = o.view == call.View{} && !a.File && a.HeldAs == ""
	if o.canHold() {
		options.Resume = o.resume
	}
	notes := o.notes(limit / 2)
	switch {
	case o.mustBeWhole():
	case a.Form == call.Streamed:
		options.TextBytes = min(cmp.Or(a.Opening, unlimited), o.call.Caller.Limits.StreamMaxBytes)
	default:
		options.Limit = max(1, limit-length(notes))
	}
	shown := o.cut(options)
	return call.Result{
		Text:      shown.Body,
		File:      a.File && shown.Body == a.Body,
		Data:      a.Data,
		MediaType: o.dataType(),
		Notes:     append(shown.Notes, notes...),
	}
}

func (o *outcome) cut(options shape.Options) shape.Result {
	a := &o.answer
	switch {
	case a.Parts != nil:
		return shape.Parts(a.Body, o.refetch, options)
	case a.Form == call.JSON:
		return shape.JSON(a.Body, options)
	case a.Form == call.Empty, a.Form == call.Streamed && a.Body == "":
		return shape.Text(a.StatusLine(), options)
	}
	return shape.Text(a.Body, options)
}

func (o *outcome) canHold() bool { return o.Held != nil && o.isUnrepeatable() }

// mustBeWhole reports an answer whose rest could be neither fetched nor held.
func (o *outcome) mustBeWhole() bool { return o.Held == nil && o.isUnrepeatable() }

// resume holds the answer the first time that a note needs to point to it.
func (o *outcome) resume(fields string, offset int) string {
	if o.answer.HeldAs == "" {
		o.answer.HeldAs = o.Held.Hold(o.call.Caller, &o.answer)
	}
	return o.Held.Spell(o.answer.HeldAs, fields, offset)
}

// notes shortens the answer's notes to share the room, the bridge's own first. A
// cursor stays whole even if it does not fit.
func (o *outcome) notes(room int) []string {
	slices.SortStableFunc(o.answer.Notes, func(a, b call.Note) int { return cmp.Compare(a.Kind, b.Kind) })
	var lines []string
	for _, note := range o.answer.Notes {
		var line string
		switch note.Kind {
		case call.Cursor:
			line = clip.Text(note.Text, maxCursor)
		case call.Aside:
			line = o.shorten(note.Text, min(room, maxAside))
		case call.Remark:
			line = o.shorten(note.Text, min(room, maxRemark))
		}
		if line != "" {
			lines = append(lines, line)
			room -= utf8.RuneCountInString(line) + 1
		}
	}
	return lines
}

// shorten clips a note or an error's message. If that cannot be had again, its
// rest is held.
func (o *outcome) shorten(text string, limit int) string {
	if clip.Fits(text, limit) || o.mustBeWhole() {
		return text
	}
	if !o.canHold() || limit < minHeld {
		return clip.Text(text, limit)
	}
	id := o.Held.Hold(o.call.Caller, &call.Answer{Form: call.Text, Body: text})
	const joint = "… Rest: "
	shown := limit - len(joint) - len(o.Held.Spell(id, "", limit))
	return clip.Prefix(text, shown) + joint + o.Held.Spell(id, "", shown)
}

// length counts the characters that lines add to a result.
func length(lines []string) int {
	total := 0
	for _, line := range lines {
		total += 1 + utf8.RuneCountInString(line)
	}
	return total
}
