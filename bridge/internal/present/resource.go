package present

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Resource returns an answer as the contents of its tool's resource. A resource has
// no notes, so it is whole or an error.
func (p Presenter) Resource(c *call.Call, answer *call.Answer, err error) call.Result {
	o := p.newOutcome(c, answer, err)
	o.mask()
	if o.failure != nil {
		return o.failedBriefly(o.failure)
	}
	contents, err := o.contents(c.Tool.Resource)
	if err != nil {
		return o.failedBriefly(call.Classify(err))
	}
	return contents
}

func (o *outcome) failedBriefly(failure *call.Error) call.Result {
	o.failure = failure
	return call.Result{Text: o.errorText(o.call.Caller.Limits.MaxChars), IsError: true, Err: failure}
}

func (o *outcome) contents(resource *catalog.Resource) (call.Result, error) {
	a := &o.answer
	contents := call.Result{MediaType: cmp.Or(resource.MIMEType, a.MediaType)}
	switch {
	case a.Partial:
		return contents, errors.New("the resource is incomplete: the API sent only a part, or did not end it within the limits")
	case a.Status == http.StatusAccepted:
		return contents, errors.New("the resource is not ready: the API has only accepted the request (HTTP 202)")
	case a.Data != nil && o.dataHoldsSecret():
		return contents, errors.New("the answer is withheld, because it holds a secret and is not text")
	case a.Data != nil:
		contents.Data = a.Data
		return contents, nil
	}
	contents.Text = a.Body
	if o.view != (call.View{}) && o.hasText() {
		o.settleView()
		contents.Text = o.cut(shape.Options{Fields: o.view.Fields, Offset: o.view.Offset}).Body
	}
	if resource.Field == "" || a.Form != call.JSON && tree.Read(contents.Text).Kind() < tree.Array {
		return contents, nil
	}
	path, err := tree.ParsePath(resource.Field)
	if err != nil {
		return contents, err
	}
	field := tree.Read(contents.Text).At(path)
	if field == nil {
		return contents, fmt.Errorf("the API's answer has no %q: %s", resource.Field, contents.Text)
	}
	contents.Text = field.Plain()
	return contents, nil
}
