// Package present is the pipeline's one way out. Every answer and error is masked,
// reduced to the fields that were asked for, and cut to the caller's limit.
package present

import (
	"errors"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/held"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Presenter makes results.
type Presenter struct {
	// Held keeps what is cut and cannot be fetched again. If it is nil, such an
	// answer is not cut.
	Held *held.Reader
	// Files is the folder in which binary answers are saved, if any.
	Files string
	Hints catalog.Hints
	// Fields is the API's default for _fields, for tools that have none of their own.
	Fields string
}

// An outcome is how one call ended, on its way out. It owns its answer and failure.
type outcome struct {
	Presenter
	call    *call.Call
	view    call.View
	answer  call.Answer
	failure *call.Error
	// refetch names, by a compound's key, the tool that gets that part again.
	refetch map[string]string
	// wholeParts names the tools that show all of a part that the compound shortens.
	wholeParts []string
	// defaults holds the fields that are shown because the view names none.
	defaults string
	// heldTexts has the id of each long note or message, so that a second cut does
	// not hold it again.
	heldTexts map[string]string
}

// Result returns what the model is given for a call.
func (p Presenter) Result(c *call.Call, answer *call.Answer, err error) call.Result {
	o := p.prepare(c, answer, err)
	return o.fitRoom(c.Caller.Client.RoomFor(o.failure != nil))
}

func (p Presenter) newOutcome(c *call.Call, answer *call.Answer, err error) *outcome {
	o := &outcome{Presenter: p, call: c, view: c.View}
	if answer != nil {
		o.answer = *answer
		o.answer.Notes = slices.Clone(answer.Notes)
	}
	if err != nil {
		o.failure = call.Classify(err)
	}
	return o
}

// prepare does all but cut, for a whole result or for a part of one.
func (p Presenter) prepare(c *call.Call, answer *call.Answer, err error) *outcome {
	o := p.newOutcome(c, answer, err)
	o.settleView()
	o.placeData()
	o.mask()
	o.chooseDefaults()
	o.joinParts()
	return o
}

// mask comes before anything is shortened, since a cut could leave half a secret.
func (o *outcome) mask() {
	secrets := o.call.Caller.Secrets()
	changed := false
	mask := func(text string) string {
		masked := secrets.Mask(text)
		changed = changed || masked != text
		return masked
	}
	o.answer.Body = mask(o.answer.Body)
	if o.answer.Partial && o.answer.Form != call.JSON {
		o.answer.Body = secrets.MaskEnd(o.answer.Body)
	}
	for i := range o.answer.Notes {
		o.answer.Notes[i].Text = mask(o.answer.Notes[i].Text)
	}
	if changed {
		o.answer.File = false
		o.answer.Notef("A secret that the API sent back is masked.")
	}
	if o.failure != nil {
		// An error may end with what had arrived of a body or an event.
		o.failure.Err = errors.New(secrets.MaskEnd(mask(o.failure.Error())))
		o.failure.Advice = mask(o.failure.Advice)
	}
}

// settleView makes sure that _fields and _offset are either applied or remarked on.
func (o *outcome) settleView() {
	a := &o.answer
	if !o.hasText() {
		if o.view != (call.View{}) && o.failure == nil {
			a.Notef("_fields and _offset were not applied: the answer has no JSON or text.")
		}
		o.view = call.View{}
		return
	}
	if a.Form == call.JSON || o.view.Fields == "" {
		return
	}
	// Whoever asks for fields of a file or of a job's text wants it as JSON.
	if parsed := tree.Read(strings.TrimPrefix(a.Body, "\uFEFF")); parsed.Kind() >= tree.Array {
		a.Form, a.Body, a.File = call.JSON, string(parsed.JSON()), false
	}
}

func (o *outcome) hasText() bool { return o.answer.Form != call.Empty && o.answer.Form != call.Binary }

// isUnrepeatable reports an answer that is lost unless it is shown or held.
func (o *outcome) isUnrepeatable() bool {
	wasSent := o.answer.Status != 0 || o.answer.Parts != nil
	return o.answer.Fleeting || wasSent && !o.call.Tool.ReadOnly
}
