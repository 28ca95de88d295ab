package request

import (
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// checkWrite records the harm that a write would do with a value.
func (in *inspection) checkWrite(v Value) {
	if secret.HoldsMask(v.JSON.Raw) {
		in.object(v.Name, "it holds "+secret.Masked+", which stands for a secret in an answer and would overwrite it; leave that field out")
	}
	switch {
	case v.In.IsParameter() && isEmptyFilter(v):
		in.reportEmptyFilter(v)
	case in.isDeletesQuery(v):
		in.checkDeleteFilter(v)
	}
}

func (in *inspection) reportEmptyFilter(v Value) {
	reason := "an empty list or object would not narrow this write; give a value, or leave it out if no filter is meant"
	if v.Required {
		reason = "an empty list or object would not narrow this write; give at least one value"
	}
	if isSentEmpty(v) {
		in.report(v.Arg, v.Name, reason)
	} else {
		in.refuse(v.Name, reason)
	}
}

// isSentEmpty reports an empty filter that reaches the API, which can then judge it.
func isSentEmpty(v Value) bool {
	if catalog.FormatOf(v.MediaType) == catalog.JSON {
		return true
	}
	if v.Style == "" || v.Style == "deepObject" || isUndefined(v) {
		return false
	}
	// A list's items are written as JSON, while an exploded object drops an empty list.
	return v.JSON.IsArray() || flatten(v.JSON) == nil
}

// isEmptyFilter reports a parameter, or a part of one, that says nothing.
func isEmptyFilter(v Value) bool {
	if catalog.FormatOf(v.MediaType) == catalog.JSON {
		// JSON is sent as it is, and a required one has no other way to say "all".
		return !v.Required && (v.JSON.Raw == "[]" || v.JSON.Raw == "{}")
	}
	return holdsEmpty(v.JSON)
}

// holdsEmpty looks for an array or object that a style would write as nothing.
func holdsEmpty(v gjson.Result) bool {
	if v.Type != gjson.JSON {
		return false
	}
	empty := true
	for _, member := range v.ForEach {
		if holdsEmpty(member) {
			return true
		}
		empty = empty && member.Type == gjson.Null
	}
	return empty
}
