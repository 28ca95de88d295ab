package present

import (
	"cmp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// joinParts makes a compound's answer one object, with each part's result or
// error under its key.
func (o *outcome) joinParts() {
	if o.answer.Parts == nil {
		return
	}
	joined := tree.NewObject()
	o.refetch = map[string]string{}
	var defaults shape.PartDefaults
	for i, part := range o.answer.Parts {
		c := cmp.Or(part.Call, &call.Call{Caller: o.call.Caller})
		inner := o.prepare(c, part.Answer, part.Err)
		if inner.failure != nil && part.Err == nil && o.failure == nil {
			o.failure = call.Failed.Errorf("%s failed", o.call.Name)
		}
		member := inner.asMember()
		joined.Set(part.Key, member)
		own := o.partFields(i, inner)
		isShortened := o.view.Fields == "" && defaults.Add(part.Key, member.String(), cmp.Or(own, inner.defaults))
		for _, note := range inner.answer.Notes {
			o.answer.Notes = append(o.answer.Notes, call.Note{Text: part.Key + ": " + note.Text, Kind: note.Kind})
		}
		o.answer.Partial = o.answer.Partial || inner.answer.Partial
		o.answer.Fleeting = o.answer.Fleeting || inner.answer.Fleeting
		// The model could not repeat a part that has arguments, and a tool with
		// default fields may show other items than the compound does.
		isRepeatable := string(c.Arguments) == "{}" && inner.toolDefaults() == ""
		switch {
		case isRepeatable && isShortened:
			o.wholeParts = append(o.wholeParts, c.Name)
		case isRepeatable:
			o.refetch[part.Key] = c.Name
		}
	}
	o.answer.Body = joined.String()
	o.defaults = defaults.String()
	if o.isUnrepeatable() {
		o.refetch = nil
	}
}

// partFields returns the default fields that the compound gives a part. An error is
// always shown whole.
func (o *outcome) partFields(i int, part *outcome) string {
	if part.failure != nil || part.answer.Form != call.JSON || o.call.Tool == nil {
		return ""
	}
	return o.call.Tool.Parts[i].Fields
}

// asMember returns a part's value, uncut and without default fields, which are
// applied to the whole. What is to be said of it joins its notes.
func (o *outcome) asMember() *tree.Node {
	if o.failure != nil {
		text := o.errorText(unlimited)
		if o.answer.Body != "" {
			text += textSoFar + o.answer.Body
		}
		return tree.NewObject().Set("error", tree.Text(text))
	}
	shown := o.cut(o.viewOptions())
	for _, note := range shown.Notes {
		o.answer.Notef("%s", note)
	}
	if o.answer.Form == call.JSON {
		return tree.Raw(shown.Body)
	}
	return tree.Text(shown.Body)
}
