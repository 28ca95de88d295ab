//go:build external

package corpus

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A reason explains the validator's objections that match its pattern, where
// the tool is of the kind that it applies to.
type reason struct {
	text    string
	pattern *regexp.Regexp
	applies func(*catalog.Tool) bool
}

func because(text, pattern string, applies func(*catalog.Tool) bool) reason {
	return reason{text, regexp.MustCompile(pattern), applies}
}

func always(*catalog.Tool) bool { return true }

func oddPath(t *catalog.Tool) bool {
	return strings.ContainsAny(t.Path, "?#") || regexp.MustCompile(`\}[^/]*\{`).MatchString(t.Path)
}

func notJSON(t *catalog.Tool) bool {
	return t.Detail().Body != nil && t.Detail().Body.Format != catalog.JSON
}

func hasUpload(t *catalog.Tool) bool {
	return t.Detail().Body.OfType("multipart/form-data") != nil
}

func summarised(t *catalog.Tool) bool {
	return strings.Contains(string(t.Detail().Input), "Keys: ") || len(t.Shapes().Input) > 8<<10
}

// structured reports a parameter that is an object or a union, or a list of anything but scalars.
func structured(t *catalog.Tool) bool {
	properties := gjson.GetBytes(t.Detail().Input, "properties").Map()
	for _, a := range t.Detail().Args {
		s := properties[a.Name]
		if s.Get("items").Exists() {
			s = s.Get("items")
		}
		if kind := s.Get("type").String(); a.In != catalog.BodyField && a.In != catalog.WholeBody && (kind == "" || kind == "object" || kind == "array") {
			return true
		}
	}
	return false
}

var reasons = []reason{
	because("the bridge sets this header itself", `(?i)parameter "(authorization|accept|content-type|content-length|host|accept-encoding)" in header`, always),
	because("the validator cannot compile a pattern", `error parsing regexp|regular expression "/`, always),
	because("the validator does not read this style or media type",
		`invalid serialization method|unsupported content type|unsupported schema of request body|non primitive type|not implemented|validator panicked`, always),
	because("the validator reads a form, file or text body otherwise", `request body has an error`, notJSON),
	because("left to the API: which of a body's fields go together, or how many", `part \S+: undefined|property ".*" is missing`, hasUpload),
	because("a write's filter is empty, and would not be sent", `would not narrow`, always),
	because("a DELETE's query and body give different values for one filter", `may ignore this once there is a body`, always),
	because("the validator reads a structured parameter otherwise, or it is empty", `^parameter |a path value cannot be empty`, structured),
	because("the path holds a query, a # or adjoining variables", `in path has an error|does not fit`, oddPath),
	because("left to the API: oneOf, not and discriminators", `more than one oneOf|oneOf failed|'oneOf' failed|discriminator|Doesn't match schema "not"|'not' failed`, always),
	because("left to the API: formats", `match the format|is not valid '?[\w-]+'?: `, always),
	because("left to the API: summarised levels", `request body has an error: doesn't match schema`, summarised),
	because("left to the API: which of a body's fields go together, or how many", `at least \d+ properties|any schema from "anyOf"|missing property|(?s)is missing.*Or `, always),
	because("left to the API: patterns that are very long or not Go's", `regular expression "(?:[^"]{400}|.*\\u[0-9a-f]{4})`, always),
	because("an enum contradicts its type, or is marked as open", `not one of the allowed values`, always),
	because("a schema closes an object to the fields of its own allOf or union", `property ".*" is unsupported`, always),
	because("the document is invalid", `security scheme .* is not declared|Content-Type has unexpected value|does not know the operation`, always),
}

var quotedSchema = regexp.MustCompile(`(?s)\nSchema:\n.*?\nValue:`)

// contradictory lists the documents whose remaining objections come from a
// schema such as maxLength 0, an allOf of two types, or "" as a path's value.
var contradictory = []string{
	"brex.io.json", "influxdata.com.json", "mastercard.com/MDES.json", "shipengine.com.json", "spoonacular.com.json",
	"vercel.com.json", "windows.net/graphrbac.json", "json/schema-types.json",
}

func explain(document string, tool *catalog.Tool, objection error) string {
	// The schemas that the validator quotes could match anything.
	text := quotedSchema.ReplaceAllString(objection.Error(), "")
	for _, r := range reasons {
		if r.pattern.MatchString(text) && r.applies(tool) {
			return r.text
		}
	}
	if slices.ContainsFunc(contradictory, func(name string) bool { return strings.HasSuffix(document, name) }) {
		return "other flaws of the documents listed as contradictory"
	}
	return ""
}
