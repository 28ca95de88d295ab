package present

import (
	"cmp"
	"math"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
)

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
	if !o.mustBeWhole() {
		o.bound(&options, max(1, limit-length(notes)))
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

// bound sets the limits that apply to the answer's form.
func (o *outcome) bound(options *shape.Options, limit int) {
	caller := o.call.Caller
	isStreamed := o.answer.Form == call.Streamed
	if isStreamed {
		options.TextBytes = min(cmp.Or(o.answer.Opening, unlimited), caller.Limits.StreamMaxBytes)
	}
	if !isStreamed || caller.CutsStreams {
		options.Limit = limit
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
