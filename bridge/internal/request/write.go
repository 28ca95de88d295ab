package request

import (
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// unfitForWrite says why a write would do harm with a value.
func unfitForWrite(v Value) string {
	if secret.HoldsMask(v.JSON.Raw) {
		return "it holds " + secret.Masked + ", which stands for a secret in an answer and would overwrite it; leave that field out"
	}
	if !v.In.IsParameter() || !isEmptyFilter(v) {
		return ""
	}
	if v.Required {
		return "an empty list or object would not narrow this write; give at least one value"
	}
	return "an empty list or object would not narrow this write; give a value, or leave it out if no filter is meant"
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
