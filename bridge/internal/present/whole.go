package present

import (
	"encoding/base64"
	"errors"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Whole returns an answer for a script: masked, but not cut, and as JSON or text.
// Its error has the usual message as its text.
func (p Presenter) Whole(c *call.Call, answer *call.Answer, err error) (*call.Answer, error) {
	p.Held = nil // Nothing is cut, and a script could not read what was held.
	o := p.newOutcome(c, answer, err)
	if o.answer.Form == call.Binary && o.failure == nil {
		o.encodeData()
	}
	o.mask()
	o.joinParts()
	if o.failure != nil {
		text := o.errorText(unlimited)
		if o.answer.Parts != nil {
			text += ". Its parts: " + o.answer.Body
		}
		o.failure.Err, o.failure.Advice = errors.New(text), ""
		return nil, o.failure
	}
	if o.answer.Form == call.Empty {
		o.answer.Form, o.answer.Body = call.JSON, "null"
		return &o.answer, nil
	}
	// A file is text until fields are asked of it.
	if o.view != (call.View{}) {
		o.settleView()
		shown := o.cut(shape.Options{Fields: o.view.Fields, Offset: o.view.Offset})
		o.answer.Body = shown.Body
		for _, note := range shown.Notes {
			o.answer.Notef("%s", note)
		}
	}
	return &o.answer, nil
}

// encodeData gives bytes the form in which a file argument takes them.
func (o *outcome) encodeData() {
	if o.dataHoldsSecret() {
		o.failure = &call.Error{Kind: call.Failed, MayBeDone: true, Err: errWithheld}
		return
	}
	file := tree.NewObject()
	file.Set("base64", tree.Text(base64.StdEncoding.EncodeToString(o.answer.Data)))
	file.Set("content_type", tree.Text(o.answer.MediaType))
	o.answer.Form, o.answer.Body = call.JSON, file.String()
}

var errWithheld = errors.New("the answer is withheld, because it holds a secret and is not text")
