package present

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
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

// maxBrief is the length up to which a remark, such as a job's id, does not give way
// to a longer one.
const maxBrief = 120

// notes shortens the answer's notes to share the room, the bridge's own first. A
// cursor stays whole even if it does not fit.
func (o *outcome) notes(room int) []string {
	slices.SortStableFunc(o.answer.Notes, func(a, b call.Note) int { return cmp.Compare(a.Kind, b.Kind) })
	// A long note leaves room for the brief ones after it, though not more than half.
	reserved := o.lengthOfNotes(isBrief)
	mostReserved := room / 2
	var lines []string
	for _, note := range o.answer.Notes {
		available := room - len("\n")
		if isBrief(note) {
			reserved -= 1 + utf8.RuneCountInString(note.Text)
		} else {
			available -= min(reserved, mostReserved)
		}
		var line string
		switch note.Kind {
		case call.Cursor:
			line = clip.Text(note.Text, maxCursor)
		case call.Aside:
			line = o.shorten(note.Text, min(available, maxAside))
		case call.Remark:
			line = o.shorten(note.Text, min(available, maxRemark))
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
	id := o.holdText(text)
	const joint = "… Rest: "
	shown := limit - len(joint) - len(o.Held.Spell(id, "", limit))
	return clip.Prefix(text, shown) + joint + o.Held.Spell(id, "", shown)
}

func (o *outcome) holdText(text string) string {
	if o.heldTexts == nil {
		o.heldTexts = map[string]string{}
	}
	if o.heldTexts[text] == "" {
		o.heldTexts[text] = o.Held.Hold(o.call.Caller, &call.Answer{Form: call.Text, Body: text})
	}
	return o.heldTexts[text]
}

// length counts the characters that lines add to a result.
func length(lines []string) int {
	total := 0
	for _, line := range lines {
		total += 1 + utf8.RuneCountInString(line)
	}
	return total
}

func isRemark(note call.Note) bool { return note.Kind == call.Remark }

func isBrief(note call.Note) bool { return isRemark(note) && clip.Fits(note.Text, maxBrief) }

// lengthOfNotes counts the characters that some of the notes add to a result, if whole.
func (o *outcome) lengthOfNotes(counts func(call.Note) bool) int {
	total := 0
	for _, note := range o.answer.Notes {
		if counts(note) {
			total += 1 + utf8.RuneCountInString(note.Text)
		}
	}
	return total
}
