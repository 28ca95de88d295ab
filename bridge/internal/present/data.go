package present

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// Clients refuse images and audio past the first size. Past the second, other
// bytes cost a model more than they tell it.
const (
	maxMedia    = 3_750_000
	maxEmbedded = 16 << 10
)

// placeData decides what becomes of bytes that are not text. They are passed on,
// saved or held, and the answer says which.
func (o *outcome) placeData() {
	a := &o.answer
	if o.isFileToSave() {
		a.Data = []byte(a.Body)
	}
	if a.Data == nil || o.isViewable() {
		return
	}
	description := fmt.Sprintf("%s, %d bytes", a.MediaType, len(a.Data))
	path, err := o.save()
	switch {
	case err != nil:
		o.failure = call.Failed.Errorf("%s, could not be saved: %w", description, err)
		o.failure.Advice = strings.TrimSpace(o.writeIsDone() + o.holdData())
		a.Data = nil
		return
	case path != "":
		description += ", saved as " + path
		a.Data = nil
	case o.dataHoldsSecret():
		description += ", withheld because it holds a secret. " + strings.TrimSpace(o.Hints[catalog.SetFiles]+" "+o.writeIsDone())
		a.Data = nil
	case o.Held == nil && o.call.Role != call.AsPart: // The program ends with this call, and can use the bytes.
	case o.isEmbeddable():
		description += ". " + o.Hints[catalog.SetFiles]
	default:
		description += strings.TrimSpace(", not saved. "+o.Hints[catalog.SetFiles]) + o.holdData()
		a.Data = nil
	}
	description = strings.TrimSpace(description)
	if a.Form == call.Binary {
		a.Form, a.Body, a.File = call.Text, description, false
	} else {
		a.Notef("The file is %s", description)
	}
}

// isFileToSave reports a text file that is too long to be shown whole.
func (o *outcome) isFileToSave() bool {
	if !o.answer.File || o.Files == "" || o.view.Offset != 0 {
		return false
	}
	caller := o.call.Caller
	return !clip.Fits(o.answer.Body, caller.Limits.MaxChars) || caller.Client.Room.Load(o.answer.Body) > 1
}

// isViewable reports an image or audio that a model can take in as it is.
func (o *outcome) isViewable() bool {
	a := &o.answer
	isImage := slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, a.MediaType)
	isMedia := isImage || strings.HasPrefix(a.MediaType, "audio/")
	return isMedia && len(a.Data) <= maxMedia && o.call.Role != call.AsPart
}

func (o *outcome) isEmbeddable() bool {
	isSmall := len(o.answer.Data) <= min(maxEmbedded, o.call.Caller.Limits.MaxChars/2)
	return isSmall && o.call.Role != call.AsPart
}

// dataHoldsSecret is for bytes, which cannot be masked without spoiling them.
func (o *outcome) dataHoldsSecret() bool { return o.call.Caller.Secrets().In(string(o.answer.Data)) }

// holdData keeps bytes that would otherwise be lost, and returns a sentence that says so.
func (o *outcome) holdData() string {
	if !o.canHold() || o.dataHoldsSecret() {
		return ""
	}
	id := o.Held.Hold(o.call.Caller, &call.Answer{Form: call.Text, Body: base64.StdEncoding.EncodeToString(o.answer.Data)})
	return " As base64: " + o.Held.Spell(id, "", 0)
}

func (o *outcome) writeIsDone() string {
	if o.call.Tool.ReadOnly {
		return ""
	}
	return "The API reported success, so do not repeat the call without checking."
}

func (o *outcome) dataType() string {
	if o.answer.Data == nil {
		return ""
	}
	return o.answer.MediaType
}
