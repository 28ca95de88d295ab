package present

import (
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
)

// viewOptions asks for the caller's view. What it leaves out of an answer that
// cannot be had again is held.
func (o *outcome) viewOptions() shape.Options {
	options := shape.Options{Fields: o.view.Fields, Offset: o.view.Offset}
	if o.canHold() && o.answer.HeldAs == "" {
		options.LeftOut = func() string { return "All fields: " + o.resume("", 0) }
	}
	return options
}

// chooseDefaults settles which fields are shown if the caller has named none.
func (o *outcome) chooseDefaults() {
	if o.view.Fields == "" && o.failure == nil {
		o.defaults = o.toolDefaults()
	}
}

// toolDefaults returns the tool's default fields, or else the API's. A compound
// has those of its parts instead.
func (o *outcome) toolDefaults() string {
	a := &o.answer
	if o.call.Tool == nil || a.Form != call.JSON || a.Parts != nil {
		return ""
	}
	own := o.call.Tool.Detail().Fields
	switch {
	case own == "*":
		return ""
	// A default for the whole API is about its records, and a file keeps its bytes.
	case own != "" || a.File:
		return own
	}
	return o.Fields
}

// applyDefaults does nothing where what they leave out would be lost for good.
func (o *outcome) applyDefaults(options *shape.Options) {
	if o.defaults == "" || o.mustBeWhole() {
		return
	}
	options.Fields = o.defaults
	options.IsDefault = true
	options.LeftOut = o.defaultsNote
}

func (o *outcome) defaultsNote() string {
	const lead = "Default fields shown; all: "
	if o.canHold() {
		return lead + o.resume("", 0)
	}
	if o.wholeParts != nil {
		return "Default fields shown; call " + strings.Join(o.wholeParts, " or ") + ` for the whole of that part, or pass _fields="*"`
	}
	return lead + `_fields="*"`
}
