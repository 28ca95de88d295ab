package request

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// This file keeps a DELETE from losing a part of its query, which may be all
// that narrows it or makes it a dry run.

func (in *inspection) isDeletesQuery(v Value) bool {
	return in.Method == http.MethodDelete && (v.In == catalog.Query || v.In == catalog.QueryString)
}

// checkDeleteFilter refuses a value that the API would take for no filter at all.
func (in *inspection) checkDeleteFilter(v Value) {
	// JSON is sent as it is, so nothing inside it is lost.
	if v.JSON.Type == gjson.JSON && catalog.FormatOf(v.MediaType) == catalog.JSON {
		return
	}
	// A flag such as "?tagging" has the empty string as its documented value.
	schema := (*jsonschema.Schema)(in.schema.Property(v.Name)).Resolve()
	isFlag := schema != nil && schema.Enum != nil && schema.Lists(v.JSON.Raw)
	switch {
	case holds(v.JSON, isNull):
		in.refuse(v.Name, "null would not narrow this delete; "+adviseOnFilter(v))
	case holds(v.JSON, isBlank) && !isFlag:
		in.report(v.Arg, v.Name, "an empty string would not narrow this delete; "+adviseOnFilter(v))
	}
}

func adviseOnFilter(v Value) string {
	if v.Required {
		return "give a value"
	}
	return "give a value, or leave it out if no filter is meant"
}

func isNull(v gjson.Result) bool { return v.Type == gjson.Null }

func isBlank(v gjson.Result) bool { return v.Type == gjson.String && strings.TrimSpace(v.Str) == "" }

// holds reports whether a value, or one at any depth inside it, fits.
func holds(v gjson.Result, fits func(gjson.Result) bool) bool {
	if v.Type != gjson.JSON {
		return fits(v)
	}
	for _, member := range v.ForEach {
		if holds(member, fits) {
			return true
		}
	}
	return false
}

// checkDeleteOptions refuses a query parameter that the body could hold too, but
// does not. A server that takes its options either way may read only the body
// once there is one, as Kubernetes does with dryRun.
func (in *inspection) checkDeleteOptions() {
	if in.Method != http.MethodDelete || in.Body == nil {
		return
	}
	given := slices.DeleteFunc(slices.Clone(in.values), isAbsent)
	body := bodyValue(given)
	if !body.Exists() && !in.Body.Required {
		return
	}
	for _, v := range given {
		field := in.bodyField(v.Wire)
		if v.In != catalog.Query || field == nil || isSameOption(v.JSON, body.Get(gjson.Escape(v.Wire))) {
			continue
		}
		const reason = "the API may ignore this once there is a body, which has a field of the same name; put %s:%s in %s too"
		whole := in.wholeBody()
		advice := fmt.Sprintf(reason, tree.Quote(v.Wire), asField(v.JSON, field), whole.Name)
		if !in.Body.Required && whole.Default == nil {
			advice += ", or send no body"
		}
		in.refuse(v.Name, advice)
	}
}

// isSameOption compares as a query does, where "All" is ["All"] and 7 is "7".
func isSameOption(parameter, field gjson.Result) bool {
	if parameter.IsObject() || field.IsObject() {
		return jsonschema.Equal(parameter.Raw, field.Raw)
	}
	return slices.EqualFunc(parameter.Array(), field.Array(), func(a, b gjson.Result) bool { return text(a) == text(b) })
}

// asField writes a parameter's value in the type that the body's field has.
func asField(v gjson.Result, field *jsonschema.Schema) string {
	if field.Resolve().Takes("array") && !v.IsArray() {
		v = gjson.Parse("[" + v.Raw + "]")
	}
	schema := (*validate.Schema)(field)
	mended, problems := schema.Mend(v.Raw, "")
	quoted := asStrings(v)
	if problems != nil && schema.Check(quoted, "") == nil {
		return quoted
	}
	return mended
}
