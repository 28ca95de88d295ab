package present

import (
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// maxMessage is how many characters of the API's own words an error carries.
const maxMessage = 2000

// minMessage is kept of a message, however long its advice is.
const minMessage = 40

const textSoFar = "\nText so far:\n"

// failed words the error, and keeps what had arrived before it.
func (o *outcome) failed(limit int) call.Result {
	// A long message must leave room for the remarks, and for the way to the rest.
	reserved := min(o.lengthOfNotes(isRemark), limit/3)
	if o.answer.Body != "" {
		reserved += min(minHeld, limit/3)
	}
	result := call.Result{Text: o.errorText(limit - reserved), IsError: true, Err: o.failure}
	if o.answer.Body == "" {
		result.Notes = o.notes(limit - utf8.RuneCountInString(result.Text))
		return result
	}
	if o.answer.Parts != nil {
		result.Text += ". Its parts:\n"
	} else {
		result.Text += textSoFar
	}
	rest := o.fit(max(1, limit-utf8.RuneCountInString(result.Text)))
	result.Text += rest.Text
	result.Notes = rest.Notes
	return result
}

// errorText gives up the message before the advice.
func (o *outcome) errorText(limit int) string {
	f := o.failure
	heading := f.Heading() + ": "
	advice := clip.Text(strings.TrimSpace(f.Advice+" "+o.Hints[f.Setting]), maxMessage)
	room := max(minMessage, limit-len(heading)-len(advice)-1)
	// A list of invalid arguments is the bridge's own, and each line of it helps.
	if f.Kind != call.Invalid {
		room = min(room, maxMessage)
	}
	text := strings.TrimSpace(heading + o.shorten(f.Error(), room) + "\n" + advice)
	if o.mustBeWhole() {
		return text
	}
	return clip.Text(text, limit)
}
